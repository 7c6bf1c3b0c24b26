package allele.harness;

import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.Enumeration;
import java.util.HashSet;
import java.util.Set;

/** One load of the libraries that are no test framework. */
final class LibraryLoader extends URLClassLoader {
  /** Old jars hold copies of some of these, which the JDK's own hide. */
  private static final Set<String> JDK_PACKAGES = new HashSet<>();

  static {
    registerAsParallelCapable();
    for (Module module : ModuleLayer.boot().modules()) JDK_PACKAGES.addAll(module.getPackages());
  }

  volatile ProjectLoader project;
  volatile boolean hasLoaded;
  /** Whether a library has asked for one of the project's classes by name. The JVM remembers the answer for good. */
  volatile boolean knowsProject;

  LibraryLoader(URL[] jars) {
    super(jars, getSystemClassLoader());
  }

  @Override
  protected Class<?> loadClass(String name, boolean resolves) throws ClassNotFoundException {
    if (!project.has(name)) return loadLibrary(name);
    knowsProject = true;
    return project.loadClass(name);
  }

  Class<?> loadLibrary(String name) throws ClassNotFoundException {
    if (JDK_PACKAGES.contains(name.substring(0, Math.max(0, name.lastIndexOf('.'))))) return getParent().loadClass(name);
    synchronized (getClassLoadingLock(name)) {
      Class<?> loaded = findLoadedClass(name);
      if (loaded != null) return loaded;
      URL resource = findResource(name.replace('.', '/').concat(".class"));
      if (resource != null) {
        hasLoaded = true;
        return Spring.patches(name) ? patched(name, resource) : findClass(name);
      }
    }
    return getParent().loadClass(name);
  }

  private Class<?> patched(String name, URL resource) throws ClassNotFoundException {
    try (InputStream in = resource.openStream()) {
      byte[] bytes = Spring.patched(in.readAllBytes());
      return defineClass(name, bytes, 0, bytes.length);
    } catch (IOException error) {
      throw new ClassNotFoundException(name, error);
    }
  }

  /** Gives null for a class that nothing has asked for. */
  Class<?> loaded(String name) {
    return findLoadedClass(name);
  }

  @Override
  public Enumeration<URL> getResources(String name) throws IOException {
    return getParent().getResources(name);
  }
}
