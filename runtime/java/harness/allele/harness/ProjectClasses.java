package allele.harness;

import allele.runtime.ClassFile;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URL;
import java.nio.file.Files;
import java.security.CodeSigner;
import java.security.CodeSource;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The project's compiled classes, each read once for all reloads. */
final class ProjectClasses {
  final List<URL> folders = new ArrayList<>();
  private final Map<String, Compiled> byName = new HashMap<>();

  ProjectClasses(List<String> paths) throws IOException {
    for (String path : paths) {
      folders.add(new File(path).toURI().toURL());
      add(new File(path), "", new CodeSource(folders.get(folders.size() - 1), (CodeSigner[]) null));
    }
  }

  private void add(File folder, String prefix, CodeSource source) {
    for (File file : folder.listFiles()) {
      String name = prefix + file.getName();
      if (name.endsWith(".class")) byName.putIfAbsent(name.substring(0, name.length() - 6), new Compiled(file, source));
      else if (file.isDirectory()) add(file, name + ".", source);
    }
  }

  /** Gives null for a class that is not the project's. */
  Compiled get(String name) {
    return byName.get(name);
  }

  /** Its static initialiser tells the meter that what it reaches is reached once for all tests. */
  static final class Compiled implements ClassFile.Patch {
    final CodeSource source;
    private final File file;
    private byte[] bytes;

    Compiled(File file, CodeSource source) {
      this.file = file;
      this.source = source;
    }

    synchronized byte[] bytes() {
      try {
        if (bytes == null) bytes = new ClassFile(Files.readAllBytes(file.toPath())).patched(this);
        return bytes;
      } catch (IOException error) {
        throw new UncheckedIOException(error);
      }
    }

    @Override
    public byte[] before(ClassFile classFile, String name, String descriptor) {
      return name.equals("<clinit>") ? classFile.call("allele/runtime/Meter", "beginLoading", "()V") : null;
    }

    @Override
    public byte[] after(ClassFile classFile, String name) {
      return classFile.call("allele/runtime/Meter", "endLoading", "()V");
    }
  }
}
