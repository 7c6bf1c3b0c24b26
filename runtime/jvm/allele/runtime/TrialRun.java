package allele.runtime;

import java.lang.management.ManagementFactory;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** One trial, from the reset to the result. The tests have a thread of their own, and the worker's watches them. */
final class TrialRun implements Runnable {
  private static final int TICK_MS = 50;
  /** For so many ticks, all threads must wait and none compute before that counts as for ever. */
  private static final int STILL_TICKS = 10;
  /** So many ticks after the meter has stopped the tests, they are given up. */
  private static final int STOPPING_TICKS = 20;

  private final Trial trial;
  private final Harness harness;
  private final Globals globals;
  private final Threads threads;
  private final long began = System.nanoTime();
  private final CountDownLatch over = new CountDownLatch(1);
  private volatile Reset reset;
  private volatile Tally tally;
  private volatile Calls calls;
  private volatile String broken;
  private volatile boolean exited;
  private double idleMs;

  /** Whether the worker is of no use after this trial. */
  volatile boolean spoilsWorker;

  TrialRun(Trial trial, Harness harness, Globals globals, Threads threads) {
    this.trial = trial;
    this.harness = harness;
    this.globals = globals;
    this.threads = threads;
  }

  @Override
  public void run() {
    try {
      Usage.unseal();
      globals.resetStreams();
      Switchboard.live = trial.liveSlots();
      reset = harness.reset(trial);
      if (reset == null) return;
      if (reset != Reset.TESTS) globals.restore();
      Usage.begin(trial);
      Meter.start(trial);
      tally = new Tally(trial);
      if (trial.listen != null || trial.calls != null) calls = new Calls(trial, harness.subject(), tally);
      harness.run(trial, tally);
      if (calls != null && calls.finish()) harness.distrustProject();
    } catch (Throwable error) {
      spoilsWorker |= error instanceof OutOfMemoryError;
      if (tally == null) broken = Tally.messageOf(error);
      else tally.failCurrent(Tally.messageOf(error));
    } finally {
      over.countDown();
    }
  }

  /** The thread that asked for the exit never comes back. */
  void onExit() {
    exited = true;
    over.countDown();
  }

  Map<String, Object> perform(Runnable beat) throws InterruptedException {
    Thread thread = new Thread(this, "main");
    thread.start();
    String stuck = watch(beat);
    if (stuck == null && !exited) thread.join();
    else spoilsWorker = true;
    try {
      return result(stuck);
    } finally {
      Usage.end();
      Meter.finish(trial);
    }
  }

  /** Gives the reason if the tests will not end. */
  private String watch(Runnable beat) throws InterruptedException {
    long span = -1;
    double cpuAtSpan = 0;
    double lastCpu = 0;
    int still = 0;
    int stopping = 0;
    long lastClasses = 0;
    double warmMs = 0;
    while (!over.await(TICK_MS, TimeUnit.MILLISECONDS)) {
      double cpu = threads.cpuMs();
      boolean isNewSpan = span != Meter.span;
      if (isNewSpan) cpuAtSpan = cpu;
      span = Meter.span;
      // Silence tells the engine that one test computes for long.
      if (isNewSpan || cpu - cpuAtSpan < Meter.limitMs || tally == null) beat.run();
      else if (trial.watched) return "it computed for over " + Math.round(Meter.limitMs) + " ms";
      // Steps can grow ever slower, as with numbers of any size. Time in which classes load may be a start, and is left out.
      long classes = ManagementFactory.getClassLoadingMXBean().getTotalLoadedClassCount();
      warmMs = isNewSpan ? 0 : warmMs + (classes == lastClasses ? Math.min(cpu - lastCpu, TICK_MS) : 0);
      lastClasses = classes;
      if (warmMs > Math.max(Meter.limitMs, trial.longestMs())) Meter.stopSoon("it computed for over " + Math.round(Meter.limitMs) + " ms");
      if (cpu == lastCpu) idleMs += TICK_MS;
      still = cpu == lastCpu && threads.areAllWaiting() ? still + 1 : 0;
      lastCpu = cpu;
      if (still >= STILL_TICKS) return "it waits for something that can never happen";
      if (Meter.hang != null && ++stopping >= STOPPING_TICKS) return Meter.hang;
    }
    return null;
  }

  private Map<String, Object> result(String stuck) throws InterruptedException {
    if (tally == null) {
      if (broken == null && stuck == null && !exited) return Json.object("outcome", "spent");
      return Json.object("outcome", "lost", "reason", broken != null ? broken : "the worker could not be reset");
    }
    String hang = Meter.hang != null ? Meter.hang : stuck;
    if (exited && harness.failsOnExit()) tally.failCurrent("System.exit was called");
    else if (exited) tally.lose("the tests end the process");
    if (hang != null || Usage.wasRefused()) harness.distrustProject();
    if (Usage.wasRefused()) return Json.object("outcome", "needs", "resources", Usage.refused());

    Map<String, Object> result = tally.result(hang);
    result.put("ms", (System.nanoTime() - began) / 1e6);
    result.put("idleMs", idleMs);
    result.put("dependencies", reset != Reset.TESTS && harness.holdsDependencies());
    result.put("pristine", reset == Reset.ALL);
    if (calls != null) calls.describe(result);
    if (trial.record) result.put("environment", System.getenv().values());
    Usage.describe(result, Meter.sawOtherThreads);
    spoilsWorker |= Meter.sawOtherThreads && leftBusyThreads();
    return result;
  }

  /** A thread that goes on computing would have a hand in later trials. */
  private boolean leftBusyThreads() throws InterruptedException {
    for (int round = 0; round < 10; round++) {
      if (!threads.isAnyRunnable()) return false;
      double before = threads.cpuMs();
      Thread.sleep(5);
      if (threads.cpuMs() == before) return false;
    }
    return true;
  }
}
