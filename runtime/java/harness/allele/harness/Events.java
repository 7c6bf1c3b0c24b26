package allele.harness;

/** What a framework reports. A test is a method, with all of its invocations. */
public interface Events {
  /** Does nothing for a test that is known already. */
  default void found(String id, String className, String name) {}

  /** With {@code isSetUp}, all that has run since the last event was the test's own set-up. */
  default void began(String id, boolean isSetUp) {}

  default void ended(String id) {}

  /** What has run since the last event belongs to no test. */
  default void paused() {}

  /** The id is null for what is no test, such as a class's set-up. */
  default void failed(String id, String name, Throwable error) {}

  /** Whether no further test need run. */
  default boolean isDecided() {
    return false;
  }
}
