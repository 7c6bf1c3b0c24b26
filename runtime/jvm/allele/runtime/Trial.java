package allele.runtime;

import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** What the engine asks of a worker. See src/engine/trial.ts. */
public final class Trial {
  private static final int STEPLESS_ALLOWANCE = 4;

  public final String unit;
  public final Set<Integer> on;
  public final Reset reset;
  /** The positions of the only tests to run, in order, or null for all. */
  public final Set<Integer> tests;

  public final boolean record;
  public final boolean uncounted;
  final Set<Integer> excused;
  final boolean traced;
  final boolean watched;
  final List<String> may;
  /** These two are null except for {@code allele suggest}. */
  final List<String> listen;

  final List<Object> calls;
  private final Object limits;

  Trial(Object json) {
    unit = Json.get(json, "unit");
    on = integers(Json.get(json, "on"));
    reset = Reset.valueOf(Json.<String>get(json, "reset").toUpperCase(Locale.ROOT));
    tests = Json.get(json, "tests") == null ? null : integers(Json.get(json, "tests"));
    record = Boolean.TRUE.equals(Json.get(json, "record"));
    uncounted = Boolean.TRUE.equals(Json.get(json, "uncounted"));
    excused = integers(Json.get(json, "excused"));
    traced = on.isEmpty() || Boolean.TRUE.equals(Json.get(json, "traced"));
    watched = Boolean.TRUE.equals(Json.get(json, "watched"));
    may = Json.get(json, "may");
    listen = Json.get(json, "listen");
    calls = Json.get(json, "calls");
    limits = Json.get(json, "limits");
  }

  private static Set<Integer> integers(List<Double> numbers) {
    if (numbers == null) return Collections.emptySet();
    Set<Integer> set = new TreeSet<>();
    for (Double number : numbers) set.add(number.intValue());
    return set;
  }

  /** See {@link Switchboard#live}. */
  long liveSlots() {
    long bits = uncounted ? 0 : -1;
    for (int slot : on) bits |= 1L << slot;
    return bits;
  }

  long stepLimit() {
    return limits == null ? Long.MAX_VALUE : Json.<Double>get(limits, "steps").longValue();
  }

  /** When computing is a hang however few its steps. A test that runs alone may have to do the slowest one's work. */
  double longestMs() {
    if (limits == null) return Double.POSITIVE_INFINITY;
    double longest = Json.<Double>get(limits, "ms") * STEPLESS_ALLOWANCE;
    for (double ms : Json.<Map<String, Double>>get(limits, "slowTests").values()) longest = Math.max(longest, ms);
    return longest;
  }

  double limitMs(int test) {
    if (limits == null) return Double.POSITIVE_INFINITY;
    if (test == Tally.OUTSIDE) return Json.<Double>get(limits, "outsideMs");
    Double own = Json.get(Json.<Object>get(limits, "slowTests"), Integer.toString(test));
    return own != null ? own : Json.<Double>get(limits, "ms");
  }
}
