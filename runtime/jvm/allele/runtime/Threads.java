package allele.runtime;

import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;

/** Looks at the threads that the tests run on, and those that they have started. */
final class Threads {
  private static final List<String> POOL_WAITS =
      Arrays.asList("java.util.concurrent.ForkJoinPool.runWorker", "java.util.concurrent.ThreadPoolExecutor.getTask");
  /** What such a wait is made of. A scheduler's queue is not among them, since it waits for a task's time. */
  private static final Pattern WAITING =
      Pattern.compile(".*\\.park\\w*|java\\.util\\.concurrent\\.(locks\\.|ForkJoinPool\\.|Synchronous|Linked|ArrayBlocking).*");

  private final Thread own = Thread.currentThread();
  private final ThreadGroup group = own.getThreadGroup();

  /** Virtual threads and child processes are served from the groups above, so those count too. */
  private final List<Thread> ofTheJvm = everyThread();

  private List<Thread> everyThread() {
    ThreadGroup top = group;
    while (top.getParent() != null) top = top.getParent();
    Thread[] threads = new Thread[top.activeCount() * 2 + 8];
    return new ArrayList<>(Arrays.asList(threads).subList(0, top.enumerate(threads)));
  }

  List<Thread> ofTheTests() {
    List<Thread> threads = everyThread();
    threads.removeAll(ofTheJvm);
    // A mocking library starts this one, by attaching itself to the JVM.
    for (Thread thread : new ArrayList<>(threads)) if (thread.getName().equals("Attach Listener")) threads.remove(thread);
    return threads;
  }

  /** Whether each waits for another, with no time limit. */
  boolean areAllWaiting() {
    for (Thread thread : ofTheTests()) {
      Thread.State state = thread.getState();
      if (state != Thread.State.WAITING && state != Thread.State.BLOCKED && !isIdleInPool(thread)) return false;
    }
    return true;
  }

  /** Such a thread waits only for the time at which it may end. */
  private static boolean isIdleInPool(Thread thread) {
    if (thread.getState() != Thread.State.TIMED_WAITING) return false;
    for (StackTraceElement frame : thread.getStackTrace()) {
      String method = frame.getClassName() + "." + frame.getMethodName();
      if (POOL_WAITS.contains(method)) return true;
      if (!WAITING.matcher(method).matches()) return false;
    }
    return false;
  }

  /** The collector works for the tests, on threads of its own. */
  static long collectingMs() {
    long ms = 0;
    for (GarbageCollectorMXBean collector : ManagementFactory.getGarbageCollectorMXBeans()) ms += Math.max(0, collector.getCollectionTime());
    return ms;
  }

  double cpuMs() {
    ThreadMXBean clocks = ManagementFactory.getThreadMXBean();
    long nanos = 0;
    for (Thread thread : ofTheTests()) nanos += Math.max(0, clocks.getThreadCpuTime(thread.getId()));
    return nanos / 1e6;
  }

  boolean isAnyRunnable() {
    for (Thread thread : ofTheTests()) if (thread.getState() == Thread.State.RUNNABLE) return true;
    return false;
  }
}
