package allele.runtime;

import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicInteger;

/** The worker's switchboard. It counts what each test reaches, and stops a test that computes for too long. */
public final class Meter {
  private static final int STEPS_BETWEEN_CHECKS = 1024;
  /** A slot that one test has hit this often gets as many hits on credit. */
  private static final int HOT = 256;

  private static final boolean[] ON = new boolean[Variables.slots()];

  static final Counts RUNNING = new Counts(ON.length);
  /** What was hit while code was being loaded, in whichever test that happened. */
  static final Counts LOADING = new Counts(ON.length);

  /** See {@link Switchboard#SAMES}. These are not yet in either count. */
  static final int[] SAMES = new int[ON.length];

  private static final AtomicInteger LOADS = new AtomicInteger();
  /** For each thread: the span of its first check, and its CPU time then. */
  private static final ThreadLocal<long[]> FIRST_CHECK = new ThreadLocal<>();

  private static Counts counts = RUNNING;
  private static int fuel = STEPS_BETWEEN_CHECKS;
  private static long checks;
  private static long stepLimit = Long.MAX_VALUE;
  private static Thread testThread;

  static volatile long span;
  static volatile long spanBegan;
  static volatile double limitMs;
  static volatile String hang;
  static volatile boolean sawOtherThreads;

  private Meter() {}

  static boolean hit(int slot) {
    if (counts.add(slot) && Thread.currentThread() != testThread) sawOtherThreads = true;
    if (--fuel <= 0) check();
    return ON[slot];
  }

  static boolean hitWithoutCredit(int slot) {
    if (hit(slot)) return true;
    if (counts == RUNNING && RUNNING.hits[slot] >= HOT) {
      RUNNING.grant(slot, HOT);
      fuel -= HOT;
    }
    return false;
  }

  static void collectSames() {
    counts.collect(SAMES);
  }

  static void turn() {
    if (--fuel <= 0) check();
  }

  /** From here to {@link #endLoading}, hits count as outside the tests, since they happen only once for all. */
  public static void beginLoading() {
    LOADS.incrementAndGet();
    RUNNING.revoke();
    collectSames();
    counts = LOADING;
  }

  public static void endLoading() {
    collectSames();
    if (LOADS.decrementAndGet() <= 0) counts = RUNNING;
  }

  private static void check() {
    if (hang != null) stop(hang);
    fuel = STEPS_BETWEEN_CHECKS;
    if (++checks * STEPS_BETWEEN_CHECKS <= stepLimit) return;
    long[] first = FIRST_CHECK.get();
    if (first == null || first[0] != span) FIRST_CHECK.set(new long[] {span, cpuNanos()});
    else if (System.nanoTime() - spanBegan > limitMs * 1e6 && cpuNanos() - first[1] > limitMs * 1e6) {
      stop("it computed for over " + Math.round(limitMs) + " ms");
    }
  }

  /** A virtual thread has no CPU clock of its own. */
  private static long cpuNanos() {
    long nanos = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
    return nanos < 0 ? System.nanoTime() : nanos + Threads.collectingMs() * 1_000_000;
  }

  /** From here on every step throws, so that no {@code catch} can keep the code going. */
  static void stop(String reason) {
    stopSoon(reason);
    throw new Stop(reason);
  }

  /** The same from another thread. */
  static void stopSoon(String reason) {
    hang = reason;
    fuel = 0;
  }

  static void start(Trial trial) {
    if (trial.record) Arrays.fill(SAMES, 0);
    RUNNING.take();
    LOADING.take();
    for (int slot : trial.on) ON[slot] = true;
    stepLimit = trial.stepLimit();
    Sightings.begin(trial.record);
    testThread = Thread.currentThread();
    sawOtherThreads = false;
    hang = null;
  }

  static void finish(Trial trial) {
    for (int slot : trial.on) ON[slot] = false;
    stepLimit = Long.MAX_VALUE;
    hang = null;
    Sightings.begin(false);
  }

  /** Begins a span for one of {@code allele suggest}'s calls, whatever the one before did. */
  static void beginCall(long steps) {
    stepLimit = steps;
    hang = null;
    beginSpan(0);
  }

  static boolean isOn(int slot) {
    return ON[slot];
  }

  static void beginSpan(double limit) {
    // A load that throws never says that it has ended.
    LOADS.set(0);
    counts = RUNNING;
    checks = 0;
    fuel = hang == null ? STEPS_BETWEEN_CHECKS : 0;
    limitMs = limit;
    spanBegan = System.nanoTime();
    span++;
  }

  static long steps() {
    return (checks + 1) * STEPS_BETWEEN_CHECKS - fuel;
  }

  private static final class Stop extends Error {
    private static final long serialVersionUID = 1;

    Stop(String reason) {
      super("Allele stopped this test: " + reason + ".", null, false, false);
    }
  }
}
