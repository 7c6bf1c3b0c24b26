package allele.runtime;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What a harness reports to while it runs a trial's tests. Any thread may call it. */
public final class Tally {
  /** The position of whatever runs outside a test, or while several tests run at once. */
  public static final int OUTSIDE = -1;

  private static final int LONGEST_MESSAGE = 400;

  private final Trial trial;
  private final List<Map<String, Object>> tests = new ArrayList<>();
  private final List<Map<String, Object>> failures = new ArrayList<>();
  private final List<Object> spans = new ArrayList<>();
  private final Map<Integer, Integer> firstHits = new LinkedHashMap<>();
  private final Set<Integer> reached = new LinkedHashSet<>();
  private final Set<Integer> running = new HashSet<>();
  private int current = OUTSIDE;
  private int shape;
  private int testsRun;
  private int leftovers;
  private boolean mutantLoaded;
  private String lost;

  Tally(Trial trial) {
    this.trial = trial;
    Meter.beginSpan(trial.limitMs(OUTSIDE));
  }

  /** Registers the next test, and gives its position. Every trial registers all. The file is relative to the project. */
  public synchronized int add(String file, String name) {
    shape = shape * 31 + name.hashCode();
    tests.add(Json.object("file", file, "name", name));
    return tests.size() - 1;
  }

  /** Mixes into the unit's shape whatever else a mutant could change about it, such as the number of hooks. */
  public synchronized void shapedBy(int value) {
    shape = Counts.scramble(shape + value);
  }

  public boolean isChosen(int test) {
    return trial.tests == null || trial.tests.contains(test);
  }

  synchronized int currentTest() {
    return current;
  }

  /** Whether no further test need run. */
  public synchronized boolean isDecided() {
    return lost != null || Meter.hang != null || Usage.wasRefused() || (!failures.isEmpty() && !trial.record);
  }

  /** Call ahead of the test's own set-up. */
  public synchronized void begin(int test) {
    testsRun++;
    running.add(test);
    nextSpan();
  }

  /** Like {@link #begin}, where all that has run since the last call was the test's own set-up. */
  public synchronized void beginEarlier(int test) {
    if (!running.isEmpty()) {
      begin(test);
      return;
    }
    testsRun++;
    running.add(test);
    current = test;
    Meter.limitMs = trial.limitMs(test);
  }

  /** Call after the test's own teardown. */
  public synchronized void end(int test) {
    if (running.remove(test)) nextSpan();
  }

  public synchronized void fail(int test, String message) {
    if (trial.excused.contains(test)) return;
    Map<String, Object> failure = Json.object("test", test, "message", shortened(message));
    failure.putAll(tests.get(test));
    failures.add(failure);
  }

  /** For a hook, a load, or an error that nothing caught. The file may be null. */
  public synchronized void failOutside(String file, String name, String message) {
    failures.add(Json.object("test", OUTSIDE, "file", file, "name", name, "message", shortened(message)));
  }

  /** For a load in which the very code that a mutant edited does not compile. */
  public synchronized void failToCompile(String name, String message) {
    failOutside(null, name, message);
    failures.get(failures.size() - 1).put("uncompiled", true);
  }

  /** Says that the tests did what only a fresh process can judge. */
  public synchronized void lose(String reason) {
    lost = reason;
  }

  /** Counts something that is left behind, and that may fail or hang the plain command later. */
  public synchronized void addLeftover() {
    leftovers++;
  }

  /** Whether a mutant that is on has been hit, up to the end of the last span. */
  public synchronized boolean wasMutantHit() {
    return !firstHits.isEmpty();
  }

  /** Whether that was between {@link Meter#beginLoading} and {@link Meter#endLoading}. */
  public synchronized boolean wasMutantLoaded() {
    return mutantLoaded;
  }

  /** An error's own methods may be mutated code. */
  public static String messageOf(Throwable error) {
    try {
      String message = error.getMessage();
      if (message == null && error.getCause() != null) message = error.getCause().toString();
      if (error instanceof AssertionError && message != null) return message;
      return error.getClass().getName() + (message == null ? "" : ": " + message);
    } catch (Throwable another) {
      return error.getClass().getName();
    }
  }

  private static String shortened(String message) {
    return message.length() > LONGEST_MESSAGE ? message.substring(0, LONGEST_MESSAGE) : message;
  }

  /** Ends the current span, and begins the next. */
  public synchronized void nextSpan() {
    Usage.readChildrenNotes();
    double ms = (System.nanoTime() - Meter.spanBegan) / 1e6;
    Meter.collectSames();
    if (!Meter.LOADING.isEmpty()) {
      Counts.Taken loaded = Meter.LOADING.take();
      for (int slot : loaded.reached) mutantLoaded |= Meter.isOn(slot);
      keep(OUTSIDE, loaded, 0, 0);
    }
    keep(current, Meter.RUNNING.take(), ms, Meter.steps());
    current = running.size() == 1 ? running.iterator().next() : OUTSIDE;
    Meter.beginSpan(trial.limitMs(current));
  }

  private void keep(int test, Counts.Taken taken, double ms, long steps) {
    if (!trial.on.isEmpty()) {
      reached.addAll(taken.reached);
      for (int slot : taken.reached) if (Meter.isOn(slot)) firstHits.putIfAbsent(slot, test);
    }
    if (trial.traced && (test != OUTSIDE || !taken.reached.isEmpty() || ms > 1)) {
      Map<String, Object> recorded =
          trial.record ? Json.object("steps", steps, "reached", taken.reached, "unchanged", taken.unchanged) : null;
      // What a test shows after a class has loaded in it is still the test's.
      if (recorded != null && test == current) recorded.put("seen", Sightings.take());
      spans.add(Json.object("test", test, "trace", taken.trace, "ms", ms, "recorded", recorded));
    }
  }

  /** Fails whatever was running when the trial came to a sudden end. */
  synchronized void failCurrent(String message) {
    if (current == OUTSIDE || trial.excused.contains(current)) failOutside(null, "the tests", message);
    else fail(current, message);
  }

  /** The tally's share of the trial's result. */
  synchronized Map<String, Object> result(String hang) {
    if (lost != null) return Json.object("outcome", "lost", "reason", lost);
    if (hang != null) {
      if (failures.isEmpty()) failCurrent(hang);
      failures.get(0).put("message", hang);
    }
    nextSpan();
    return Json.object(
        "outcome", hang != null ? "hung" : failures.isEmpty() ? "passed" : "failed",
        "failures", new ArrayList<>(failures),
        "spans", new ArrayList<>(spans),
        "tests", trial.record ? tests : new ArrayList<>(),
        "shape", shape,
        "testsRun", testsRun,
        "firstHits", new LinkedHashMap<>(firstHits),
        "leftovers", leftovers,
        "reached", new ArrayList<>(reached));
  }
}
