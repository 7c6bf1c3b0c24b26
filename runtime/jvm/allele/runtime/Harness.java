package allele.runtime;

/** What the worker needs from a test framework. Each trial calls it on a new thread, which is named "main". */
public interface Harness {
  /**
   * Forgets at least as much as the trial asks, with no mutant on. Gives the reset that it did, which in a new worker
   * is {@code ALL}, or null if only a new worker can do it.
   */
  Reset reset(Trial trial) throws Throwable;

  /** Loads what the reset forgot, and runs the chosen tests until the tally is decided. What it throws is a failure. */
  void run(Trial trial, Tally tally) throws Throwable;

  /** Whether libraries are loaded that only a reset of {@code ALL} forgets. */
  boolean holdsDependencies();

  /** Called when a trial was stopped, so that the project's state may have been left in the middle of a change. */
  void distrustProject();

  /** For one trial of {@code allele suggest}. */
  default Calls.Subject subject() {
    throw new UnsupportedOperationException("this harness takes no calls");
  }

  /** Whether the plain command fails when the tests end the JVM, whatever the status. If not, a fresh process judges. */
  default boolean failsOnExit() {
    return false;
  }
}
