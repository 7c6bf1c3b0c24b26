package allele.clojure;

import allele.runtime.Variables;
import clojure.lang.RT;
import java.io.File;
import java.net.URISyntaxException;
import java.net.URL;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** Finds where source files lie. */
final class Places {
  private static final String PROJECT = Variables.get(Variables.COPY) + File.separator;
  private static final Map<String, Optional<URL>> FOUND = new ConcurrentHashMap<>();

  private Places() {}

  /** The path is absolute, or on the class path. Gives null for what is missing or lies in a jar. */
  static File find(String path) {
    if (new File(path).isAbsolute()) return new File(path).toPath().normalize().toFile();
    URL url = resource(path);
    try {
      return url != null && url.getProtocol().equals("file") ? new File(url.toURI()) : null;
    } catch (URISyntaxException error) {
      return new File(url.getPath());
    }
  }

  static boolean exists(String path) {
    return resource(path) != null;
  }

  private static URL resource(String path) {
    if (!FOUND.containsKey(path)) FOUND.put(path, Optional.ofNullable(RT.getResource(RT.baseLoader(), path)));
    return FOUND.get(path).orElse(null);
  }

  /** The file's name relative to the project, or null if it is not the project's. */
  static String inProject(File file) {
    if (file == null || !file.getPath().startsWith(PROJECT)) return null;
    return file.getPath().substring(PROJECT.length()).replace(File.separatorChar, '/');
  }
}
