package allele.clojure;

import allele.runtime.Agent;
import allele.runtime.Worker;
import java.io.OutputStream;
import java.io.PrintStream;

/** Starts a worker for a Clojure project. The arguments are those that the test command gives to clojure.main. */
public final class Main {
  private Main() {}

  public static void main(String[] args) throws Exception {
    Agent.instrumentation().addTransformer(new Patches());
    PrintStream errors = System.err;
    // Clojure takes hold of the streams as it starts.
    System.setOut(new PrintStream(new Nowhere()));
    System.setErr(System.out);
    try {
      Worker.serve(new ClojureHarness(args));
    } catch (Throwable error) {
      errors.println(Hooks.rootOf(error));
      Runtime.getRuntime().halt(1);
    }
  }

  private static final class Nowhere extends OutputStream {
    @Override
    public void write(int value) {}

    @Override
    public void write(byte[] bytes, int from, int length) {}
  }
}
