package allele.clojure;

import allele.runtime.Meter;
import allele.runtime.Usage;
import clojure.lang.AFn;
import clojure.lang.Compiler;
import clojure.lang.RT;
import clojure.lang.Util;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.StringReader;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Takes over the loading of the project's files from Clojure's compiler. */
final class Loader {
  /**
   * What the compiler reads in place of a file. It has made all the bindings of a load by the time that this runs. It
   * makes no class for a call whose name starts with "def".
   */
  private static final String STAND_IN = "(allele.loader/deferred-load)";
  /** A file can be loaded more than once, into another state each time. So many of those loads are kept apart. */
  private static final int KEPT_LOADS = 3;

  private static final Map<String, Source> SOURCES = new ConcurrentHashMap<>();
  private static final Map<String, Integer> LOADS = new ConcurrentHashMap<>();
  private static final Map<String, String> FILES = new ConcurrentHashMap<>();
  private static final ThreadLocal<Source> NEXT = new ThreadLocal<>();

  /** Whether what is loaded may differ from what a load with no mutant gives. */
  static boolean isSpoilt;
  /** The latest error in a load, and its place. */
  static Throwable failure;
  static String failedAt;

  private Loader() {}

  static void install() {
    RT.var(
        "allele.loader",
        "deferred-load",
        new AFn() {
          @Override
          public Object invoke() {
            return load();
          }
        });
  }

  /** Loads from source even where classes were compiled ahead, since those could be loaded only once. */
  static void loadFile(String path) {
    File file = Places.find(path);
    try (Reader reader = new InputStreamReader(new FileInputStream(file), StandardCharsets.UTF_8)) {
      Compiler.load(reader, path, file.getName());
    } catch (IOException error) {
      throw Util.sneakyThrow(error);
    }
  }

  static Reader intercept(Reader reader, String path) throws IOException {
    File found = Places.find(path);
    if (found != null) Usage.loaded(found.getPath());
    String file = Places.inProject(found);
    if (file == null) return reader;
    if (Libraries.isLoading()) Libraries.holdProject = true;

    StringBuilder text = new StringBuilder();
    char[] buffer = new char[16384];
    for (int count; (count = reader.read(buffer)) > 0; ) text.append(buffer, 0, count);
    int earlier = LOADS.getOrDefault(file, 0);
    LOADS.put(file, Math.min(earlier + 1, KEPT_LOADS));
    return standIn(earlier + file, file, text.toString());
  }

  static void evaluate(String expression) {
    Compiler.load(standIn(expression, null, expression));
  }

  private static Reader standIn(String key, String file, String text) {
    Source known = SOURCES.get(key);
    if (known == null || !known.text.equals(text)) SOURCES.put(key, new Source(file, text));
    NEXT.set(SOURCES.get(key));
    return new StringReader(STAND_IN);
  }

  private static Object load() {
    Premises outer = Hooks.noting;
    if (outer != null) outer.hadEffect();
    Hooks.noting = null;
    Meter.beginLoading();
    try {
      return NEXT.get().load();
    } finally {
      Meter.endLoading();
      Hooks.noting = outer;
      isSpoilt |= Switches.sawMutant;
    }
  }

  static void forget() {
    LOADS.clear();
    isSpoilt = false;
  }

  static void hitUncompilable() {
    for (Source source : SOURCES.values()) source.hitUncompilable();
  }

  static void noteNamespace(String namespace, String file) {
    if (file != null) FILES.putIfAbsent(namespace, file);
  }

  /** Null for a namespace that no file of the project defines. */
  static String fileOf(String namespace) {
    return FILES.get(namespace);
  }

  /** An error passes through every load that is under way, the innermost first. */
  static void noteFailure(Source source, Object line, Throwable error) {
    Throwable root = Hooks.rootOf(error);
    if (source.file == null || root == failure || root instanceof ClojureHarness.Exit) return;
    Compiler.CompilerException compiling = error instanceof Compiler.CompilerException ? (Compiler.CompilerException) error : null;
    boolean isHere = compiling != null && compiling.line > 0 && String.valueOf(compiling.source).equals(Compiler.SOURCE_PATH.deref());
    failure = root;
    failedAt = source.file + ":" + (isHere ? compiling.line : line);
  }
}
