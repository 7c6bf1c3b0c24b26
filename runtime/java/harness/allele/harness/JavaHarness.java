package allele.harness;

import allele.runtime.Calls;
import allele.runtime.Harness;
import allele.runtime.Json;
import allele.runtime.Reset;
import allele.runtime.Tally;
import allele.runtime.Trial;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Runs a trial's tests with one framework, on classes that are as fresh as the trial asks. */
final class JavaHarness implements Harness {
  private final Object suite;
  private final Framework framework;
  private final Layers layers;
  private String unit;
  private Listing listing;
  private boolean isDistrusted;

  JavaHarness(Object suite, Framework framework) throws IOException {
    this.suite = suite;
    this.framework = framework;
    layers = new Layers(suite);
  }

  @Override
  public Reset reset(Trial trial) throws Exception {
    boolean isNewUnit = !trial.unit.equals(unit);
    boolean mustReload = isDistrusted || trial.uncounted;
    Reset wanted = isNewUnit ? Reset.ALL : mustReload && trial.reset == Reset.TESTS ? Reset.PROJECT : trial.reset;
    Reset done = layers.reset(wanted);
    if (done == null) return null;
    // Classes that are loaded for such a trial can serve no other.
    isDistrusted = trial.uncounted;
    if (isNewUnit) {
      Thread.currentThread().setContextClassLoader(layers.forListing());
      listing = new Listing();
      framework.list(classesOf(trial), listing);
      unit = trial.unit;
      layers.afterListing();
    }
    return done;
  }

  @Override
  public void run(Trial trial, Tally tally) throws Exception {
    Thread.currentThread().setContextClassLoader(layers.forTests());
    List<String> chosen = new ArrayList<>();
    for (String[] test : listing.tests) if (tally.isChosen(tally.add(test[1], test[2]))) chosen.add(test[0]);
    if (trial.tests != null && chosen.isEmpty()) return;
    framework.run(classesOf(trial), trial.tests == null ? null : chosen, new Reporting(tally));
    tally.nextSpan();
    // A class that was initialised with a mutant on keeps its effect.
    isDistrusted |= tally.wasMutantLoaded();
  }

  private List<String> classesOf(Trial trial) {
    return Json.get(Json.<Object>get(suite, "units"), trial.unit);
  }

  private String fileOf(String className) {
    String file = Json.get(Json.<Object>get(suite, "files"), className);
    return file != null ? file : className;
  }

  @Override
  public Calls.Subject subject() {
    return new Members(Json.get(suite, "files"));
  }

  @Override
  public boolean holdsDependencies() {
    return layers.holdsLibraries();
  }

  @Override
  public void distrustProject() {
    isDistrusted = true;
  }

  @Override
  public boolean failsOnExit() {
    return Json.get(suite, "failsOnExit");
  }

  /** The unit's tests as they are with no mutant. */
  private final class Listing implements Events {
    final List<String[]> tests = new ArrayList<>();
    final Map<String, Integer> positions = new HashMap<>();

    @Override
    public void found(String id, String className, String name) {
      if (positions.putIfAbsent(id, tests.size()) == null) tests.add(new String[] {id, fileOf(className), name});
    }
  }

  private final class Reporting implements Events {
    private final Tally tally;
    /** The tests that only this trial has, as when a mutant changes their parameters. */
    private final Map<String, Integer> strangers = new HashMap<>();

    Reporting(Tally tally) {
      this.tally = tally;
    }

    private Integer positionOf(String id) {
      return listing.positions.getOrDefault(id, strangers.get(id));
    }

    @Override
    public synchronized void found(String id, String className, String name) {
      if (positionOf(id) == null) strangers.put(id, tally.add(fileOf(className), name));
    }

    @Override
    public synchronized void began(String id, boolean isSetUp) {
      if (isSetUp) tally.beginEarlier(positionOf(id));
      else tally.begin(positionOf(id));
    }

    @Override
    public synchronized void ended(String id) {
      tally.end(positionOf(id));
    }

    @Override
    public void paused() {
      tally.nextSpan();
    }

    @Override
    public synchronized void failed(String id, String name, Throwable error) {
      if (positionOf(id) == null) tally.failOutside(null, name, Tally.messageOf(error));
      else tally.fail(positionOf(id), Tally.messageOf(error));
    }

    @Override
    public boolean isDecided() {
      return tally.isDecided();
    }
  }
}
