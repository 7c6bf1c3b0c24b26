package allele.compiler;

import allele.runtime.Json;
import java.io.BufferedReader;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.util.Map;

/** Keeps javac warm. It answers each line of JSON with another, and ends with its input. See src/jvm/javac.ts. */
public final class Server implements Runnable {
  /** javac recurses once for each operand of a long expression. */
  private static final long STACK_BYTES = 256L << 20;

  private static final PrintStream OUT = new PrintStream(new FileOutputStream(FileDescriptor.out));

  private final Object request;

  private Server(Object request) {
    this.request = request;
  }

  public static void main(String[] args) throws IOException {
    // Annotation processors print.
    System.setOut(System.err);
    BufferedReader in = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    for (String line; (line = in.readLine()) != null; ) {
      new Thread(null, new Server(Json.parse(line)), "javac", STACK_BYTES).start();
    }
    System.exit(0);
  }

  @Override
  public void run() {
    Map<String, Object> answer;
    try {
      answer = new Compilation(request).perform();
    } catch (Throwable error) {
      StringWriter trace = new StringWriter();
      error.printStackTrace(new PrintWriter(trace));
      answer = Json.object("crash", error instanceof IllegalArgumentException ? error.getMessage() : trace);
    }
    answer.put("id", Json.get(request, "id"));
    OUT.println("\n" + Json.write(answer));
  }
}
