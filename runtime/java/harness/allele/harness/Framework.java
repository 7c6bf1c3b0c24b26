package allele.harness;

import java.util.List;

/**
 * A test framework. Its constructor takes the suite's settings. The project's classes are those of the thread's
 * context class loader.
 */
public interface Framework {
  /** Tells {@link Events#found} of each test, in the order in which they would run. */
  void list(List<String> classes, Events events) throws Exception;

  /** Runs the tests with these ids, or all if that is null. */
  void run(List<String> classes, List<String> ids, Events events) throws Exception;
}
