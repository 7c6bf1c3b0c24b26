package allele.harness;

import allele.runtime.Json;
import java.util.ArrayList;
import java.util.List;
import org.testng.IConfigurationListener;
import org.testng.IInvokedMethod;
import org.testng.IInvokedMethodListener;
import org.testng.IMethodInstance;
import org.testng.IMethodInterceptor;
import org.testng.ITestContext;
import org.testng.ITestListener;
import org.testng.ITestNGListener;
import org.testng.ITestNGMethod;
import org.testng.ITestResult;
import org.testng.SkipException;
import org.testng.TestNG;

/** TestNG 7. It was tested with 7.12. */
public final class TestNg implements Framework, IMethodInterceptor, IInvokedMethodListener, ITestListener, IConfigurationListener {
  private static final String DRY_RUN = "testng.mode.dryrun";

  private final Object suite;
  private Events events;
  private List<String> chosen;
  private String current;

  public TestNg(Object suite) {
    this.suite = suite;
  }

  /** Only a run shows the order, since tests can depend on each other. */
  @Override
  public void list(List<String> classes, Events listener) throws ClassNotFoundException {
    System.setProperty(DRY_RUN, "true");
    try {
      run(classes, null, listener);
    } finally {
      System.clearProperty(DRY_RUN);
    }
  }

  @Override
  public void run(List<String> classes, List<String> ids, Events listener) throws ClassNotFoundException {
    events = listener;
    chosen = ids;
    current = null;
    TestNG testng = new TestNG(false);
    testng.setVerbose(0);
    testng.addListener((ITestNGListener) this);
    if (!listed("groups").isEmpty()) testng.setGroups(String.join(",", listed("groups")));
    if (!listed("excludedGroups").isEmpty()) testng.setExcludedGroups(String.join(",", listed("excludedGroups")));
    if (listed("suiteFiles").isEmpty()) testng.setTestClasses(load(classes));
    else testng.setTestSuites(listed("suiteFiles"));
    testng.run();
    end();
  }

  private List<String> listed(String key) {
    return Json.get(suite, key);
  }

  private Class<?>[] load(List<String> names) throws ClassNotFoundException {
    List<Class<?>> classes = new ArrayList<>();
    for (String name : names) {
      boolean isNeeded = chosen == null || String.join("", chosen).contains("\n" + name + "\n");
      if (isNeeded) classes.add(Class.forName(name, false, Thread.currentThread().getContextClassLoader()));
    }
    return classes.toArray(new Class<?>[0]);
  }

  private static String idOf(ITestNGMethod method) {
    return method.getXmlTest().getName() + "\n" + method.getTestClass().getName() + "\n" + method.getMethodName();
  }

  @Override
  public List<IMethodInstance> intercept(List<IMethodInstance> methods, ITestContext context) {
    List<IMethodInstance> kept = new ArrayList<>();
    for (IMethodInstance each : methods) if (chosen == null || chosen.contains(idOf(each.getMethod()))) kept.add(each);
    return kept;
  }

  /** A test lasts from its first set-up to whatever comes next and is not its own. */
  private synchronized void enter(ITestNGMethod method) {
    String id = idOf(method);
    if (id.equals(current)) return;
    end();
    Class<?> type = method.getTestClass().getRealClass();
    events.found(id, type.getName(), type.getSimpleName() + " " + method.getMethodName());
    events.began(current = id, false);
  }

  private synchronized void end() {
    if (current != null) events.ended(current);
    current = null;
  }

  @Override
  public void beforeConfiguration(ITestResult hook, ITestNGMethod test) {
    if (test != null) enter(test);
    else if (!hook.getMethod().isAfterMethodConfiguration()) end();
  }

  @Override
  public void onTestStart(ITestResult result) {
    enter(result.getMethod());
  }

  @Override
  public void beforeInvocation(IInvokedMethod method, ITestResult result) {
    if (method.isTestMethod() && events.isDecided()) throw new SkipException("decided");
  }

  @Override
  public void onTestFailure(ITestResult result) {
    events.failed(idOf(result.getMethod()), result.getName(), result.getThrowable());
  }

  @Override
  public void onConfigurationFailure(ITestResult result) {
    events.failed(current, result.getName(), result.getThrowable());
  }
}
