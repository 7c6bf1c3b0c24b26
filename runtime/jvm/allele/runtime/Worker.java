package allele.runtime;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.Proxy;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.charset.StandardCharsets;

/** Turns a JVM into one that runs trial after trial for the engine. A framework's main method calls {@link #serve}. */
public final class Worker {
  /** The system property that names the engine's port. Unlike a variable, it is not passed on to child processes. */
  static final String PORT = "allele.port";

  /** Pools of classes that were forgotten stay behind, and keep those classes in memory. */
  private static final int MOST_THREADS = 300;

  private static OutputStream out;
  private static volatile TrialRun current;
  private static volatile boolean isSpent;

  private Worker() {}

  /** Never returns. The engine ends the process when it has no more use for it. */
  public static void serve(Harness harness) throws IOException, InterruptedException {
    Socket socket = new Socket(Proxy.NO_PROXY);
    socket.setTcpNoDelay(true);
    socket.connect(new InetSocketAddress(InetAddress.getByName("127.0.0.1"), Integer.getInteger(PORT)));
    out = socket.getOutputStream();
    BufferedReader in = new BufferedReader(new InputStreamReader(socket.getInputStream(), StandardCharsets.UTF_8));
    sendLine(Variables.get(Variables.WORKER));
    sendLine(in.readLine());

    Switchboard.turn();
    Runtime.getRuntime().addShutdownHook(new Thread(new ExitGuard()));
    Globals globals = new Globals();
    Threads threads = new Threads();
    try {
      for (String line; (line = in.readLine()) != null; ) {
        Object result = Json.object("outcome", "spent");
        if (!isSpent) {
          TrialRun run = current = new TrialRun(new Trial(Json.parse(line)), harness, globals, threads);
          result = run.perform(new Beat());
          if (run.spoilsWorker || Thread.activeCount() > MOST_THREADS) isSpent = true;
        }
        sendLine(Json.write(Json.object("result", result)));
      }
    } finally {
      Runtime.getRuntime().halt(1);
    }
  }

  private static void sendLine(String line) {
    try {
      out.write((line + "\n").getBytes(StandardCharsets.UTF_8));
    } catch (IOException gone) {
      Runtime.getRuntime().halt(1);
    }
  }

  private static final class Beat implements Runnable {
    @Override
    public void run() {
      sendLine("{\"beat\":true}");
    }
  }

  /** The JVM does not end while a shutdown hook runs, so the worker can still report the trial. */
  private static final class ExitGuard implements Runnable {
    @Override
    public void run() {
      isSpent = true;
      if (current != null) current.onExit();
      while (true) java.util.concurrent.locks.LockSupport.park();
    }
  }
}
