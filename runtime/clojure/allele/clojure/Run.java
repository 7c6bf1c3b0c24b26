package allele.clojure;

import allele.runtime.Tally;
import clojure.lang.Associative;
import clojure.lang.Var;
import java.util.ArrayList;
import java.util.List;

/** One trial's way through the tests. A framework hands it the tests in batches, as the project's runner comes to them. */
final class Run {
  /** Tests that share their set-up: a namespace of clojure.test, or a top-level description of Speclj. */
  abstract static class Batch {
    private final Associative bindings = Var.getThreadBindings();

    /** Call first in each trial. */
    abstract void register(Run run);

    abstract void runChosen(Run run);
  }

  static volatile Run current;

  final Tally tally;
  final List<Batch> batches = new ArrayList<>();
  /** Whether every test is chosen. */
  final boolean isWhole;
  /** Whether the framework has been told of a failure, so that the runner should end with an error. */
  boolean hasFailed;
  /** Whether an error was caught that would have ended the runner. */
  boolean hasThrown;

  private final Thread thread = Thread.currentThread();
  private volatile Batch batch;
  private volatile int test = Tally.OUTSIDE;

  Run(Tally tally, boolean isWhole) {
    this.tally = tally;
    this.isWhole = isWhole;
  }

  /** The run, if the caller is the project's runner itself, and not a test or another thread. */
  static Run ofRunner() {
    Run run = current;
    return run != null && run.batch == null && run.isOnItsThread() ? run : null;
  }

  /** The batch that is running, if any. */
  static Batch batch() {
    Run run = current;
    return run == null ? null : run.batch;
  }

  boolean isOnItsThread() {
    return Thread.currentThread() == thread;
  }

  boolean isInTest() {
    return test != Tally.OUTSIDE;
  }

  boolean wants(int position) {
    return tally.isChosen(position) && !tally.isDecided();
  }

  int add(String namespace, String name) {
    String file = Loader.fileOf(namespace);
    return tally.add(file != null ? file : namespace, name);
  }

  /** Runs a batch again without the runner around it. */
  void repeat(Batch again) {
    Var.pushThreadBindings(again.bindings);
    try {
      perform(again);
    } finally {
      Var.popThreadBindings();
    }
  }

  /** Once the trial is decided, the runner still goes on, so that all tests are registered. */
  void perform(Batch next) {
    batches.add(next);
    next.register(this);
    if (tally.isDecided()) return;
    Functions.beforeTests();
    batch = next;
    try {
      next.runChosen(this);
    } catch (Throwable error) {
      threw(error);
    } finally {
      batch = null;
      Hooks.isMetered = !tally.isDecided();
    }
  }

  void begin(int position) {
    tally.begin(test = position);
  }

  void end() {
    tally.end(test);
    test = Tally.OUTSIDE;
  }

  void fail(String message) {
    hasFailed = true;
    if (isInTest()) tally.fail(test, message);
    else tally.failOutside(null, "the tests' set-up", message);
  }

  void threw(Throwable error) {
    hasThrown = true;
    if (!tally.isDecided()) fail(Tally.messageOf(error));
  }
}
