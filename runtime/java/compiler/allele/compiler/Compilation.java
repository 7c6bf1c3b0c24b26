package allele.compiler;

import allele.runtime.Json;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TaskEvent;
import com.sun.source.util.TaskListener;
import java.io.File;
import java.io.IOException;
import java.io.Writer;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Queue;
import java.util.ServiceLoader;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import javax.annotation.processing.Processor;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticListener;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;

/** One run of the compiler, on texts that need not be on disk. */
final class Compilation implements DiagnosticListener<JavaFileObject>, TaskListener {
  private static final JavaCompiler JAVAC = ToolProvider.getSystemJavaCompiler();
  /** By options. A manager keeps its jars open, which is most of what a small compilation costs. */
  private static final Map<Object, Queue<StandardJavaFileManager>> IDLE = new ConcurrentHashMap<>();
  /** By processor path. Lombok takes a second to load. */
  private static final Map<Object, ClassLoader> LOADERS = new HashMap<>();

  private final Object request;
  private final Map<Object, Integer> indexes = new HashMap<>();
  private final List<Object> errors = new ArrayList<>();
  private final Map<String, Object> classes = new LinkedHashMap<>();
  private JavacTask task;

  Compilation(Object request) {
    this.request = request;
  }

  Map<String, Object> perform() throws Exception {
    List<String> options = Json.get(request, "options");
    IDLE.putIfAbsent(options, new ConcurrentLinkedQueue<>());
    StandardJavaFileManager files = IDLE.get(options).poll();
    if (files == null) files = JAVAC.getStandardFileManager(null, Locale.ROOT, StandardCharsets.UTF_8);
    files.setLocation(StandardLocation.CLASS_PATH, filesOf("classPath"));
    files.setLocation(StandardLocation.SOURCE_PATH, List.of());
    files.setLocation(StandardLocation.CLASS_OUTPUT, List.of(new File(Json.<String>get(request, "output"))));

    List<JavaFileObject> sources = new ArrayList<>();
    for (Object source : Json.<List<?>>get(request, "sources")) {
      sources.add(new Text(Json.get(source, "file"), Json.get(source, "text")));
      indexes.put(sources.get(indexes.size()).toUri(), indexes.size());
    }
    task = (JavacTask) JAVAC.getTask(Writer.nullWriter(), files, this, options, null, sources);
    task.setLocale(Locale.ROOT);
    task.setProcessors(processors());
    task.addTaskListener(this);
    boolean isParsed = compile();
    IDLE.get(options).add(files);
    return Json.object("errors", errors, "classes", classes, "isParsed", isParsed);
  }

  private boolean compile() throws IOException {
    String folder = Json.get(request, "facts");
    Map<Integer, Facts> facts = new HashMap<>();
    // Processors such as Lombok change the trees, so their shape is taken first.
    for (CompilationUnitTree unit : task.parse()) {
      if (folder != null) facts.put(indexOf(unit.getSourceFile()), new Facts(task, unit));
    }
    if (!errors.isEmpty()) return false;
    task.analyze();
    if (!errors.isEmpty() || Boolean.TRUE.equals(Json.get(request, "onlyChecks"))) return true;
    for (Map.Entry<Integer, Facts> each : facts.entrySet()) {
      Files.writeString(Path.of(folder, each.getKey() + ".json"), Json.write(each.getValue().withTypes()));
    }
    task.generate();
    return true;
  }

  private List<File> filesOf(String key) {
    List<File> files = new ArrayList<>();
    for (String file : Json.<List<String>>get(request, key)) files.add(new File(file));
    return files;
  }

  private List<Processor> processors() throws IOException, ReflectiveOperationException {
    List<File> path = filesOf("processorPath");
    List<Processor> processors = new ArrayList<>();
    if (path.isEmpty()) return processors;
    List<URL> urls = new ArrayList<>();
    for (File entry : path) urls.add(entry.toURI().toURL());
    synchronized (LOADERS) {
      LOADERS.putIfAbsent(path, new URLClassLoader(urls.toArray(new URL[0]), ClassLoader.getSystemClassLoader()));
      ClassLoader loader = LOADERS.get(path);
      List<String> named = Json.get(request, "processors");
      for (String name : named) processors.add((Processor) loader.loadClass(name).getConstructor().newInstance());
      if (named.isEmpty()) for (Processor each : ServiceLoader.load(Processor.class, loader)) processors.add(each);
    }
    return processors;
  }

  private Integer indexOf(JavaFileObject source) {
    return source == null ? null : indexes.get(source.toUri());
  }

  @Override
  public void report(Diagnostic<? extends JavaFileObject> problem) {
    if (problem.getKind() != Diagnostic.Kind.ERROR) return;
    errors.add(
        Json.object(
            "source", indexOf(problem.getSource()),
            "at", problem.getPosition(),
            "code", problem.getCode(),
            "message", problem.getMessage(Locale.ROOT)));
  }

  @Override
  public void finished(TaskEvent event) {
    Integer source = event.getKind() == TaskEvent.Kind.GENERATE ? indexOf(event.getSourceFile()) : null;
    if (source != null) classes.put(task.getElements().getBinaryName(event.getTypeElement()).toString(), source);
  }

  private static final class Text extends SimpleJavaFileObject {
    private final String text;

    Text(String file, String text) {
      super(new File(file).toURI(), Kind.SOURCE);
      this.text = text;
    }

    @Override
    public CharSequence getCharContent(boolean ignoresErrors) {
      return text;
    }
  }
}
