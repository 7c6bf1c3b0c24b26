package allele.harness;

import allele.runtime.Json;
import java.lang.reflect.Method;
import java.net.URL;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.platform.engine.ConfigurationParameters;
import org.junit.platform.engine.DiscoverySelector;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.TestSource;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.engine.support.descriptor.ClassSource;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.EngineFilter;
import org.junit.platform.launcher.Launcher;
import org.junit.platform.launcher.LauncherDiscoveryRequest;
import org.junit.platform.launcher.TagFilter;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.TestPlan;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/** The JUnit Platform, through its launcher. It was tested with JUnit 5.11, 5.14 and 6.1. */
public final class Platform implements Framework, TestExecutionListener {
  private static final String EXTENSIONS = "META-INF/services/org.junit.jupiter.api.extension.Extension";
  private static final String DETECTS_EXTENSIONS = "junit.jupiter.extensions.autodetection.enabled";
  private static final String SEED = "junit.jupiter.execution.order.random.seed";

  /** For the extension, which Jupiter makes by itself. */
  public static volatile Events events;

  private final Object suite;
  private final Map<String, String> parameters;
  private ClassLoader launchersLoader;
  private AutoCloseable session;
  private Launcher launcher;
  private TestPlan plan;
  private String current;

  public Platform(Object suite) throws Exception {
    this.suite = suite;
    parameters = new HashMap<>(Json.<Map<String, String>>get(suite, "parameters"));
    ConfigurationParameters own = request(List.of()).getConfigurationParameters();
    parameters.put("junit.jupiter.execution.parallel.enabled", "false");
    // All workers must agree on the order.
    parameters.put(SEED, own.get(SEED).orElse("1"));
    // Allele's extension comes first on the class path. Those of other jars are not switched on with it.
    URL extension = ClassLoader.getSystemResource(EXTENSIONS);
    if (Json.<Boolean>get(suite, "hasExtension") && !own.getBoolean(DETECTS_EXTENSIONS).orElse(false)) {
      ProjectLoader.showOnly(EXTENSIONS, extension);
      parameters.put(DETECTS_EXTENSIONS, "true");
    }
  }

  /** One session lasts as long as the project's classes. Without it, each run would look for engines and listeners. */
  private Launcher launcher() throws Exception {
    ClassLoader loader = Thread.currentThread().getContextClassLoader();
    if (loader == launchersLoader) return launcher;
    launchersLoader = loader;
    if (session != null) session.close();
    try {
      Method open = LauncherFactory.class.getMethod("openSession");
      session = (AutoCloseable) open.invoke(null);
      return launcher = (Launcher) open.getReturnType().getMethod("getLauncher").invoke(session);
    } catch (NoSuchMethodException beforeVersion18) {
      return launcher = LauncherFactory.create();
    }
  }

  private LauncherDiscoveryRequest request(List<DiscoverySelector> selectors) {
    LauncherDiscoveryRequestBuilder request = LauncherDiscoveryRequestBuilder.request();
    if (!listed("groups").isEmpty()) request.filters(TagFilter.includeTags(listed("groups")));
    if (!listed("excludedGroups").isEmpty()) request.filters(TagFilter.excludeTags(listed("excludedGroups")));
    if (!listed("engines").isEmpty()) request.filters(EngineFilter.includeEngines(listed("engines")));
    if (!listed("excludedEngines").isEmpty()) request.filters(EngineFilter.excludeEngines(listed("excludedEngines")));
    return request.selectors(selectors).configurationParameters(parameters).build();
  }

  private List<String> listed(String key) {
    return Json.get(suite, key);
  }

  private LauncherDiscoveryRequest request(List<String> classes, List<String> ids) {
    List<DiscoverySelector> selectors = new ArrayList<>();
    if (ids == null) for (String name : classes) selectors.add(DiscoverySelectors.selectClass(name));
    else for (String id : ids) selectors.add(DiscoverySelectors.selectUniqueId(id));
    return request(selectors);
  }

  @Override
  public void list(List<String> classes, Events listener) throws Exception {
    events = listener;
    plan = launcher().discover(request(classes, null));
    for (TestIdentifier engine : plan.getRoots()) listBelow(engine);
  }

  private void listBelow(TestIdentifier container) {
    for (TestIdentifier node : plan.getChildren(container)) if (!isTest(node)) listBelow(node);
  }

  /** A template or a factory has no children until it runs, and counts as one test. Reports each that it finds. */
  private boolean isTest(TestIdentifier node) {
    if (!node.getParentId().isPresent() || !plan.getChildren(node).isEmpty()) return false;
    String name = node.getDisplayName();
    String className = null;
    for (TestIdentifier at = node; at.getParentId().isPresent(); at = plan.getParent(at).get()) {
      if (at != node) name = at.getDisplayName() + " " + name;
      TestSource source = at.getSource().orElse(null);
      if (source instanceof MethodSource) className = ((MethodSource) source).getClassName();
      if (source instanceof ClassSource) className = ((ClassSource) source).getClassName();
    }
    events.found(node.getUniqueId(), className == null ? name : className, name);
    return true;
  }

  @Override
  public void run(List<String> classes, List<String> ids, Events listener) throws Exception {
    events = listener;
    current = null;
    launcher().execute(request(classes, ids), this);
  }

  @Override
  public void testPlanExecutionStarted(TestPlan started) {
    plan = started;
  }

  @Override
  public void executionStarted(TestIdentifier node) {
    if (current != null) return;
    if (isTest(node)) current = node.getUniqueId();
    // Jupiter makes a test's instance before it says that the test starts.
    if (current != null) events.began(current, Json.<Boolean>get(suite, "hasExtension") && current.contains("[engine:junit-jupiter]"));
    else events.paused();
  }

  @Override
  public void executionSkipped(TestIdentifier node, String reason) {
    if (current == null && !events.isDecided()) events.paused();
  }

  @Override
  public void executionFinished(TestIdentifier node, TestExecutionResult result) {
    if (result.getStatus() == TestExecutionResult.Status.FAILED) {
      events.failed(current, node.getDisplayName(), result.getThrowable().orElse(new AssertionError("it failed")));
    }
    if (current == null) events.paused();
    else if (current.equals(node.getUniqueId())) {
      events.ended(current);
      current = null;
    }
  }
}
