package allele.maven;

import static allele.maven.Reflection.call;

import allele.runtime.Json;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.maven.eventspy.EventSpy;

/**
 * Writes a line of JSON for each goal that Maven runs, with the settings of those that compile and test, and has those
 * skipped. See src/builds/maven-model.ts. It was tested with Maven 3.8 to 3.10.
 */
public final class Spy implements EventSpy {
  /** The goals of interest, each with the parameter that skips it. */
  private static final Map<String, String> GOALS =
      Map.of("maven-compiler-plugin:compile", "skipMain", "maven-compiler-plugin:testCompile", "skip", "maven-surefire-plugin:test", "skipTests");

  private Object container;

  @Override
  public void init(Context context) {
    container = context.getData().get("plexus");
  }

  @Override
  public void close() {}

  /** Takes no lock: the resolver's threads send events too, while {@link #describe} waits for them. */
  @Override
  public void onEvent(Object event) throws Exception {
    if (!event.getClass().getName().endsWith("ExecutionEvent") || !call(event, "getType").toString().equals("MojoStarted")) return;
    Object execution = call(event, "getMojoExecution");
    String goal = call(execution, "getArtifactId") + ":" + call(execution, "getGoal");
    Map<String, Object> line = Json.object("goal", goal, "phase", call(execution, "getLifecyclePhase"));
    try {
      if (GOALS.containsKey(goal)) describe(event, execution, line);
    } catch (Exception error) {
      line.put("error", error.getCause() == null ? error : error.getCause().getMessage());
    }
    write(line);
    if (GOALS.containsKey(goal) && (goal.endsWith(":test") || !Boolean.getBoolean("allele.compiles"))) {
      call(call(call(execution, "getConfiguration"), "getChild", GOALS.get(goal)), "setValue", "true");
    }
  }

  private synchronized void write(Object line) throws Exception {
    Files.writeString(Path.of(System.getProperty("allele.model")), Json.write(line) + "\n", StandardOpenOption.APPEND);
  }

  private void describe(Object event, Object execution, Map<String, Object> line) throws Exception {
    Object session = call(event, "getSession");
    Object project = call(event, "getProject");
    Object evaluator = Reflection.make("org.apache.maven.plugin.PluginParameterExpressionEvaluator", session, execution);
    Object settings = call(execution, "getConfiguration");
    Object pit = call(project, "getPlugin", "org.pitest:pitest-maven");
    boolean isMain = call(execution, "getGoal").equals("compile");
    line.putAll(
        Json.object(
            "execution", call(execution, "getExecutionId"),
            "version", call(execution, "getVersion"),
            "folder", call(project, "getBasedir"),
            "buildFolder", call(call(project, "getBuild"), "getDirectory"),
            "javaHome", System.getProperty("java.home"),
            "properties", call(project, "getProperties"),
            "userProperties", call(session, "getUserProperties"),
            "classPath", call(project, isMain ? "getCompileClasspathElements" : "getTestClasspathElements"),
            "settings", valueOf(settings, evaluator),
            "pit", pit == null || call(pit, "getConfiguration") == null ? null : valueOf(call(pit, "getConfiguration"), evaluator)));
    List<Object> resources = new ArrayList<>();
    for (Object each : (List<?>) call(project, isMain ? "getResources" : "getTestResources")) resources.add(call(each, "getDirectory"));
    line.put("resources", resources);

    Resolver resolver = new Resolver(container, session, project);
    if (call(execution, "getGoal").equals("test")) line.put("added", resolver.addedForTests(call(execution, "getPlugin")));
    else line.put("processorPath", resolver.processorPath(call(settings, "getChild", "annotationProcessorPaths")));
  }

  /** A text, a list of texts, or a list of names with their values. */
  private static Object valueOf(Object element, Object evaluator) throws Exception {
    List<Object> pairs = new ArrayList<>();
    for (Object child : (Object[]) call(element, "getChildren")) {
      pairs.add(Json.object("name", call(child, "getName"), "value", valueOf(child, evaluator)));
    }
    if (!pairs.isEmpty()) return pairs;
    Object value = call(evaluator, "evaluate", call(element, "getValue"));
    if (value == null) value = call(evaluator, "evaluate", call(element, "getAttribute", "default-value"));
    boolean isTexts = value instanceof List && !((List<?>) value).isEmpty() && ((List<?>) value).get(0) instanceof String;
    return isTexts || value instanceof String || value instanceof File ? value : null;
  }
}
