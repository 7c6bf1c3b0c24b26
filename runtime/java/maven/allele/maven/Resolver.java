package allele.maven;

import static allele.maven.Reflection.call;
import static allele.maven.Reflection.make;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Fetches the jars that the compiler's plugin and Surefire would fetch for themselves, had they not been skipped. */
final class Resolver {
  private static final String AETHER = "org.eclipse.aether.";

  private final Object container;
  private final Object session;
  private final Object project;

  Resolver(Object container, Object session, Object project) {
    this.container = container;
    this.session = session;
    this.project = project;
  }

  List<Object> processorPath(Object paths) throws Exception {
    List<Object> jars = new ArrayList<>();
    for (Object path : paths == null ? new Object[0] : (Object[]) call(paths, "getChildren")) {
      String name = textOf(path, "groupId") + ":" + textOf(path, "artifactId");
      Object version = textOf(path, "version");
      if (version == null) version = call(((Map<?, ?>) call(project, "getManagedVersionMap")).get(name + ":jar"), "getVersion");
      Object classifier = textOf(path, "classifier");
      jars.addAll(resolve(name + (classifier == null ? ":" : ":jar:" + classifier + ":") + version));
    }
    return jars;
  }

  List<Object> addedForTests(Object surefire) throws Exception {
    List<Object> jars = new ArrayList<>();
    for (Object each : (List<?>) call(surefire, "getDependencies")) {
      if (call(each, "getGroupId").equals("org.apache.maven.surefire")) continue;
      jars.addAll(resolve(call(each, "getGroupId") + ":" + call(each, "getArtifactId") + ":" + call(each, "getVersion")));
    }
    jars.addAll(match("org.junit.jupiter:junit-jupiter-engine", "org.junit.jupiter:junit-jupiter-api"));
    jars.addAll(match("org.junit.platform:junit-platform-launcher", "org.junit.platform:junit-platform-commons"));
    if (!versionOf("junit:junit").isEmpty() && !String.valueOf(call(surefire, "getVersion")).startsWith("2.")) {
      jars.addAll(match("org.junit.vintage:junit-vintage-engine", "org.junit.jupiter:junit-jupiter-api"));
    }
    // JUnit 4 runs the tests of JUnit 3.
    if (versionOf("junit:junit").startsWith("3.")) jars.addAll(resolve("junit:junit:4.13.2"));
    return jars;
  }

  /** The wanted library, if the project lacks it, in the version of one that it has. */
  private List<Object> match(String wanted, String present) throws Exception {
    return versionOf(present).isEmpty() || !versionOf(wanted).isEmpty() ? List.of() : resolve(wanted + ":" + versionOf(present));
  }

  private String versionOf(String name) throws Exception {
    Object artifact = ((Map<?, ?>) call(project, "getArtifactMap")).get(name);
    return artifact == null ? "" : (String) call(artifact, "getBaseVersion");
  }

  private List<Object> resolve(String coordinates) throws Exception {
    Object dependency = make(AETHER + "graph.Dependency", make(AETHER + "artifact.DefaultArtifact", coordinates), "runtime");
    Object wanted = make(AETHER + "collection.CollectRequest");
    call(wanted, "addDependency", dependency);
    call(wanted, "setRepositories", call(project, "getRemoteProjectRepositories"));
    Object request = call(make(AETHER + "resolution.DependencyRequest"), "setCollectRequest", wanted);
    Object system = call(container, "lookup", AETHER + "RepositorySystem");
    Object result = call(system, "resolveDependencies", call(session, "getRepositorySession"), request);
    List<Object> jars = new ArrayList<>();
    for (Object each : (List<?>) call(result, "getArtifactResults")) jars.add(call(call(each, "getArtifact"), "getFile"));
    return jars;
  }

  private static Object textOf(Object element, String name) throws Exception {
    Object child = call(element, "getChild", name);
    return child == null ? null : call(child, "getValue");
  }
}
