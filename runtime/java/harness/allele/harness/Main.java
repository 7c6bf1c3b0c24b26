package allele.harness;

import allele.runtime.Json;
import allele.runtime.Worker;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Takes the file of a suite's settings (see src/runners/junit/launch.ts), and serves the engine or runs them once. */
public final class Main implements Events {
  private int failures;

  private Main() {}

  public static void main(String[] args) throws Exception {
    Object suite = Json.parse(Files.readString(Path.of(args[0])));
    Class<?> adapter = Class.forName(Json.get(suite, "adapter"));
    Framework framework = (Framework) adapter.getConstructor(Object.class).newInstance(suite);
    if (args[1].equals("serve")) Worker.serve(new JavaHarness(suite, framework));

    Main main = new Main();
    for (List<String> classes : Json.<Map<String, List<String>>>get(suite, "units").values()) framework.run(classes, null, main);
    // Tests that end the JVM themselves never get here, and so fail as they do under a build tool.
    if (main.failures == 0) Files.createFile(Path.of(args[0] + ".passed"));
    System.exit(0);
  }

  @Override
  public void failed(String id, String name, Throwable error) {
    failures++;
    System.out.println(name + " failed: " + error);
  }

  @Override
  public boolean isDecided() {
    return failures > 0;
  }
}
