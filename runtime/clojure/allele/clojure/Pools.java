package allele.clojure;

import clojure.lang.Agent;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** The thread pools of futures and agents, which a runner shuts down when it is done. */
final class Pools {
  private static ExecutorService solo;

  private Pools() {}

  static void open() {
    if (Agent.pooledExecutor.isShutdown()) {
      Agent.pooledExecutor = Executors.newFixedThreadPool(2 + Runtime.getRuntime().availableProcessors());
    }
    // An idle thread would wait with a time limit, and so hide that the tests wait for what can never come.
    if (solo == null || Agent.soloExecutor.isShutdown()) {
      solo = new ThreadPoolExecutor(0, Integer.MAX_VALUE, 0, TimeUnit.SECONDS, new SynchronousQueue<Runnable>());
      Agent.soloExecutor = solo;
    }
  }
}
