package allele.harness;

import allele.runtime.Agent;
import allele.runtime.Json;
import allele.runtime.Reset;
import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.util.ArrayList;
import java.util.List;

/**
 * The class path in three layers. The test frameworks stay in the system class loader, a reset of all replaces the
 * other libraries, and a reset of the project replaces its classes and those of its tests.
 */
final class Layers {
  /** Libraries keep some of the classes that they have met, so a worker does not reload for ever. */
  private static final int MOST_RELOADS = 500;

  private final ProjectClasses classes;
  private final URL[] jars;
  /** Whether the tests run in the system class loader alone, as in a plain run. Only a new worker then resets them. */
  private final boolean isFlat;

  private LibraryLoader libraries;
  private ProjectLoader project;
  private boolean isUsed;
  private int reloads;

  Layers(Object suite) throws IOException {
    classes = new ProjectClasses(Json.get(suite, "project"));
    List<URL> urls = new ArrayList<>();
    for (String jar : Json.<List<String>>get(suite, "libraries")) urls.add(new File(jar).toURI().toURL());
    jars = urls.toArray(new URL[0]);
    isFlat = Json.get(suite, "isFlat");
  }

  /** Gives the reset that it did, or null if only a new worker can do it. */
  Reset reset(Reset wanted) throws IOException {
    if (wanted == Reset.TESTS) return wanted;
    if (project != null && !isUsed) return Reset.ALL;
    if (isUsed && (isFlat || isProjectHeldBySystem() || ++reloads > MOST_RELOADS)) return null;
    isUsed = false;
    return reload(wanted);
  }

  private Reset reload(Reset wanted) throws IOException {
    if (libraries != null) Spring.closeContexts(libraries);
    if (libraries == null || libraries.knowsProject || (wanted == Reset.ALL && libraries.hasLoaded)) {
      if (libraries != null) libraries.close();
      libraries = new LibraryLoader(jars);
    }
    libraries.project = project = new ProjectLoader(classes, libraries);
    return libraries.hasLoaded ? Reset.PROJECT : Reset.ALL;
  }

  private boolean isProjectHeldBySystem() {
    for (URL folder : classes.folders) if (Agent.isHeldBySystem(folder.toString())) return true;
    return false;
  }

  ClassLoader forListing() {
    return project;
  }

  /** Finding the tests can run the project's code, which a mutant must get its chance to change. */
  void afterListing() throws IOException {
    reload(Reset.PROJECT);
  }

  ClassLoader forTests() {
    isUsed = true;
    return isFlat ? ClassLoader.getSystemClassLoader() : project;
  }

  boolean holdsLibraries() {
    return !isFlat && libraries.hasLoaded;
  }
}
