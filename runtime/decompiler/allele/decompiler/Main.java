package allele.decompiler;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.jar.Manifest;
import org.jetbrains.java.decompiler.api.Decompiler;
import org.jetbrains.java.decompiler.main.extern.IFernflowerLogger;
import org.jetbrains.java.decompiler.main.extern.IResultSaver;

/** Decompiles each NAME.class of a folder into NAME.java. They are versions of the same classes, so each goes alone. */
public final class Main implements IResultSaver {
  private String source = "";

  public static void main(String[] arguments) throws Exception {
    Path[] files = Files.list(Path.of(arguments[0])).toArray(Path[]::new);
    java.util.Arrays.stream(files).parallel().forEach(Main::decompile);
    System.exit(0);
  }

  private static void decompile(Path file) {
    Main saver = new Main();
    try {
      new Decompiler.Builder()
          .inputs(file.toFile())
          .output(saver)
          .logger(IFernflowerLogger.NO_OP)
          .options("thread-count", "1", "include-runtime", "0", "remove-synthetic", "0", "remove-bridge", "0")
          .options("decompile-inner", "0", "decompile-enums", "0", "remove-imports", "1", "kt-enable", "0")
          .options("indent-string", "  ", "preferred-line-length", "10000", "dump-bytecode-on-error", "0")
          .build()
          .decompile();
      Path draft = Files.writeString(Path.of(file + ".tmp"), saver.source);
      Files.move(draft, Path.of(file.toString().replaceFirst("class$", "java")));
    } catch (Exception | StackOverflowError failure) {
      failure.printStackTrace();
    }
  }

  public void saveClassFile(String path, String name, String entry, String content, int[] mapping) {
    if (content != null) source = content;
  }

  public void saveClassEntry(String path, String archive, String name, String entry, String content) {
    saveClassFile(path, name, entry, content, null);
  }

  public void saveFolder(String path) {}

  public void copyFile(String from, String path, String entry) {}

  public void createArchive(String path, String archive, Manifest manifest) {}

  public void saveDirEntry(String path, String archive, String entry) {}

  public void copyEntry(String from, String path, String archive, String entry) {}

  public void closeArchive(String path, String archive) {}
}
