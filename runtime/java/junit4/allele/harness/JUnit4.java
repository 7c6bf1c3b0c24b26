package allele.harness;

import allele.runtime.Json;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.Test;
import org.junit.experimental.categories.Category;
import org.junit.runner.Description;
import org.junit.runner.Request;
import org.junit.runner.RunWith;
import org.junit.runner.Runner;
import org.junit.runner.manipulation.Filter;
import org.junit.runner.manipulation.NoTestsRemainException;
import org.junit.runner.notification.Failure;
import org.junit.runner.notification.RunListener;
import org.junit.runner.notification.RunNotifier;
import org.junit.runner.notification.StoppedByUserException;

/** JUnit 4, which runs JUnit 3's tests too. It was tested with 4.13. A test's id starts with the class that ran it. */
public final class JUnit4 extends RunListener implements Framework {
  private final List<String> groups;
  private final List<String> excludedGroups;
  private Events events;
  private RunNotifier notifier;
  private String prefix;

  public JUnit4(Object suite) {
    groups = Json.get(suite, "groups");
    excludedGroups = Json.get(suite, "excludedGroups");
  }

  @Override
  public void list(List<String> classes, Events listener) throws ClassNotFoundException {
    events = listener;
    for (String name : classes) {
      Runner runner = runnerOf(name, null);
      if (runner != null) listBelow(runner.getDescription());
    }
  }

  private void listBelow(Description node) {
    if (node.isTest()) found(node);
    for (Description child : node.getChildren()) listBelow(child);
  }

  private String found(Description test) {
    String className = test.getClassName();
    String name = className.substring(className.lastIndexOf('.') + 1) + " " + test.getMethodName();
    events.found(idOf(test), className, name);
    return idOf(test);
  }

  private String idOf(Description test) {
    return prefix + test.getDisplayName();
  }

  @Override
  public void run(List<String> classes, List<String> ids, Events listener) throws ClassNotFoundException {
    events = listener;
    Set<String> chosen = ids == null ? null : new HashSet<>(ids);
    Set<String> needed = new HashSet<>(ids == null ? classes : List.of());
    if (ids != null) for (String id : ids) needed.add(id.substring(0, id.indexOf(' ')));
    notifier = new RunNotifier();
    notifier.addListener(this);
    try {
      for (String name : classes) {
        Runner runner = needed.contains(name) && !events.isDecided() ? runnerOf(name, chosen) : null;
        if (runner != null) runner.run(notifier);
      }
    } catch (StoppedByUserException decided) {
      // As asked.
    }
  }

  /** Gives null for a class with no test to run. */
  private Runner runnerOf(String name, Set<String> chosen) throws ClassNotFoundException {
    Class<?> type = Class.forName(name, false, Thread.currentThread().getContextClassLoader());
    if (!hasTests(type)) return null;
    prefix = name + " ";
    Runner runner = Request.aClass(type).getRunner();
    try {
      if (chosen != null || !groups.isEmpty() || !excludedGroups.isEmpty()) new Choice(chosen).apply(runner);
      return runner;
    } catch (NoTestsRemainException none) {
      return null;
    }
  }

  private static boolean hasTests(Class<?> type) {
    if (Modifier.isAbstract(type.getModifiers())) return false;
    if (type.isAnnotationPresent(RunWith.class) || junit.framework.Test.class.isAssignableFrom(type)) return true;
    for (Class<?> at = type; at != null; at = at.getSuperclass()) {
      for (Method method : at.getDeclaredMethods()) {
        boolean isSuite = method.getName().equals("suite") && Modifier.isStatic(method.getModifiers());
        if (isSuite || method.isAnnotationPresent(Test.class)) return true;
      }
    }
    return false;
  }

  @Override
  public void testStarted(Description test) {
    events.began(found(test), false);
  }

  @Override
  public void testFailure(Failure failure) {
    events.failed(idOf(failure.getDescription()), failure.getTestHeader(), failure.getException());
  }

  @Override
  public void testFinished(Description test) {
    events.ended(idOf(test));
    if (events.isDecided()) notifier.pleaseStop();
  }

  private final class Choice extends Filter {
    private final Set<String> chosen;

    Choice(Set<String> chosen) {
      this.chosen = chosen;
    }

    @Override
    public boolean shouldRun(Description node) {
      for (Description child : node.getChildren()) if (shouldRun(child)) return true;
      if (!node.isTest() || (chosen != null && !chosen.contains(idOf(node)))) return false;
      return (groups.isEmpty() || isIn(node, groups)) && (excludedGroups.isEmpty() || !isIn(node, excludedGroups));
    }

    private boolean isIn(Description test, Collection<String> names) {
      List<Class<?>> types = new ArrayList<>();
      Category ofClass = test.getTestClass() == null ? null : test.getTestClass().getAnnotation(Category.class);
      for (Category each : new Category[] {test.getAnnotation(Category.class), ofClass}) {
        if (each != null) types.addAll(List.of(each.value()));
      }
      // A category is in those that it extends.
      for (int index = 0; index < types.size(); index++) {
        Class<?> type = types.get(index);
        if (names.contains(type.getName())) return true;
        types.addAll(List.of(type.getInterfaces()));
        if (type.getSuperclass() != null) types.add(type.getSuperclass());
      }
      return false;
    }

    @Override
    public String describe() {
      return "the chosen tests";
    }
  }
}
