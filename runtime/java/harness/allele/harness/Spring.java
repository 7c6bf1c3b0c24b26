package allele.harness;

import allele.runtime.ClassFile;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Map;

/**
 * Spring's tests share application contexts, which live as long as the project's classes do. This is the one file that
 * knows their cache. It was tested with Spring Boot 3.5.
 */
final class Spring implements ClassFile.Patch {
  private static final String LOADER = "org.springframework.test.context.cache.DefaultCacheAwareContextLoaderDelegate";
  private static final String CACHE = "org.springframework.test.context.cache.DefaultContextCache";

  private Spring() {}

  static boolean patches(String className) {
    return className.equals(LOADER) || className.equals(CACHE);
  }

  /** What a context's start reaches is then reached once for all tests, as a static initialiser's code is. */
  static byte[] patched(byte[] bytes) {
    return new ClassFile(bytes).patched(new Spring());
  }

  @Override
  public byte[] before(ClassFile file, String name, String descriptor) {
    if (name.equals("loadContextInternal")) return file.call("allele/runtime/Meter", "beginLoading", "()V");
    // Each test asks for the statistics once it has its context.
    return name.equals("logStatistics") ? file.call("allele/runtime/Meter", "endLoading", "()V") : null;
  }

  /** They would keep their ports, threads and databases. */
  static void closeContexts(LibraryLoader libraries) {
    Class<?> loader = libraries.loaded(LOADER);
    if (loader == null) return;
    try {
      Object cache = fieldOf(loader, "defaultContextCache").get(null);
      Map<?, ?> contexts = (Map<?, ?>) fieldOf(cache.getClass(), "contextMap").get(cache);
      for (Object context : new ArrayList<>(contexts.values())) ((AutoCloseable) context).close();
      cache.getClass().getMethod("reset").invoke(cache);
    } catch (Exception error) {
      // Then only new libraries are free of them.
      libraries.knowsProject = true;
    }
  }

  private static Field fieldOf(Class<?> owner, String name) throws NoSuchFieldException {
    Field field = owner.getDeclaredField(name);
    field.setAccessible(true);
    return field;
  }
}
