package allele.clojure;

import allele.runtime.Agent;
import allele.runtime.Calls;
import allele.runtime.Harness;
import allele.runtime.Reset;
import allele.runtime.Tally;
import allele.runtime.Trial;
import clojure.lang.Symbol;
import java.util.List;
import java.util.function.IntConsumer;

/**
 * After a reset, runs the project's own test runner, which loads the project again and hands over the tests. With no
 * reset, runs the chosen ones of those tests directly.
 */
final class ClojureHarness implements Harness, IntConsumer {
  private final CommandLine commandLine;
  private boolean isNew = true;
  /** The tests of what is now loaded. Null where nothing is, or where it cannot be trusted. */
  private List<Run.Batch> batches;
  private Integer exitStatus;

  ClojureHarness(String[] args) {
    for (String name : new String[] {"clojure.core.server", "clojure.main", "clojure.test"}) {
      Internals.core("require").invoke(Symbol.intern(name));
    }
    commandLine = new CommandLine(args);
    ClojureTest.install();
    CoreReferrals.install();
    Loader.install();
    Libraries.install();
    Agent.onExit(this);
    Hooks.isReady = true;
  }

  @Override
  public Reset reset(Trial trial) {
    if (isNew) {
      isNew = false;
      return Reset.ALL;
    }
    if (trial.reset == Reset.ALL && holdsDependencies()) return null;
    boolean canKeep = trial.reset == Reset.TESTS && batches != null && !Loader.isSpoilt;
    for (int slot : trial.on) canKeep &= !MutatedForm.EDITED.get(slot);
    if (canKeep) return Reset.TESTS;

    batches = null;
    Namespaces.removeAll();
    Libraries.restore();
    Premises.forgetClasses();
    Loader.forget();
    Switches.sawMutant = false;
    return holdsDependencies() ? Reset.PROJECT : Reset.ALL;
  }

  @Override
  public void run(Trial trial, Tally tally) {
    Pools.open();
    Switches.on = trial.on;
    Run run = Run.current = new Run(tally, trial.tests == null);
    Hooks.isMetered = true;
    try {
      if (batches == null) runRunner(run);
      else for (Run.Batch batch : batches) run.repeat(batch);
    } finally {
      Hooks.isMetered = false;
      Run.current = null;
    }
    if (trial.record) Loader.hitUncompilable();
  }

  private void runRunner(Run run) {
    exitStatus = null;
    Loader.failure = null;
    Throwable error = null;
    try {
      commandLine.perform();
    } catch (Throwable thrown) {
      if (exitStatus == null) error = Hooks.rootOf(thrown);
    }
    boolean isGreen = error == null && (exitStatus == null || exitStatus == 0);
    if (isGreen && run.hasFailed && !run.hasThrown) run.tally.lose("the runner ends well although a test fails");
    if (isGreen || (run.hasFailed && Loader.failure == null)) batches = run.batches;
    else if (!run.tally.isDecided()) blame(run.tally, error);
  }

  /** Speclj catches the error of a load, and only its exit status tells. */
  private void blame(Tally tally, Throwable error) {
    Throwable failure = Loader.failure;
    if (failure != null && (error == null || error == failure)) {
      String name = Loader.failedAt + " does not load";
      if (failure == MutatedForm.editError) tally.failToCompile(name, Tally.messageOf(failure));
      else tally.failOutside(null, name, Tally.messageOf(failure));
    } else tally.failOutside(null, "the test runner", error != null ? Tally.messageOf(error) : "exit status " + exitStatus);
  }

  /** The runner ends the process when it is done. */
  @Override
  public void accept(int status) {
    if (Run.ofRunner() == null) return;
    if (exitStatus == null) exitStatus = status & 0xff;
    throw new Exit();
  }

  @Override
  public boolean holdsDependencies() {
    return Patches.sawJavaLibrary || Libraries.holdProject;
  }

  @Override
  public Calls.Subject subject() {
    return new Functions();
  }

  @Override
  public void distrustProject() {
    batches = null;
  }

  static final class Exit extends Error {
    Exit() {
      super(null, null, false, false);
    }
  }
}
