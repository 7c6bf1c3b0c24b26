package allele.harness;

import java.io.IOException;
import java.net.URL;
import java.security.SecureClassLoader;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** One load of the project's classes and its tests'. Resources come from the system class loader, which has them all. */
public final class ProjectLoader extends SecureClassLoader {
  /** Frameworks look for their settings in every jar, on every run. */
  private static final Map<String, List<URL>> SETTINGS = new ConcurrentHashMap<>();

  static {
    registerAsParallelCapable();
  }

  private final ProjectClasses classes;
  private final LibraryLoader libraries;

  ProjectLoader(ProjectClasses classes, LibraryLoader libraries) {
    super(libraries);
    this.classes = classes;
    this.libraries = libraries;
  }

  /** From here on, the name stands for this resource alone. */
  public static void showOnly(String name, URL resource) {
    SETTINGS.put(name, List.of(resource));
  }

  boolean has(String name) {
    return classes.get(name) != null;
  }

  @Override
  protected Class<?> loadClass(String name, boolean resolves) throws ClassNotFoundException {
    ProjectClasses.Compiled compiled = classes.get(name);
    if (compiled == null) {
      // Libraries define proxies here.
      Class<?> defined = findLoadedClass(name);
      return defined != null ? defined : libraries.loadLibrary(name);
    }
    synchronized (getClassLoadingLock(name)) {
      Class<?> loaded = findLoadedClass(name);
      if (loaded != null) return loaded;
      byte[] bytes = Listener.patched(name, compiled.bytes());
      return defineClass(name, bytes, 0, bytes.length, compiled.source);
    }
  }

  @Override
  public Enumeration<URL> getResources(String name) throws IOException {
    if (!name.contains("junit")) return libraries.getResources(name);
    if (!SETTINGS.containsKey(name)) SETTINGS.put(name, Collections.list(libraries.getResources(name)));
    return Collections.enumeration(SETTINGS.get(name));
  }
}
