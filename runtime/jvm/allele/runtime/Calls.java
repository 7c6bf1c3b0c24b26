package allele.runtime;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A trial's part in {@code allele suggest}. Values are the parsed JSON of src/engine/calls.ts. */
public final class Calls {
  /** What a language adds. */
  public interface Subject {
    /** From here on, tells {@code calls} of the calls to these files' code. */
    void listen(List<String> files, Calls calls);

    /** Stops listening, and gives what those files offer. */
    List<Object> entries() throws Throwable;

    /** Makes the call, and gives its result as a value. */
    Object perform(Object call) throws Throwable;
  }

  /** Says that a value cannot be described, or a call cannot be made. */
  public static final class Unfit extends RuntimeException {
    private static final long serialVersionUID = 1;

    public Unfit() {
      super(null, null, false, false);
    }
  }

  /** Says that the code threw while a call's arguments were made. */
  public static final class Early extends RuntimeException {
    private static final long serialVersionUID = 1;

    public Early() {
      super(null, null, false, false);
    }
  }

  /** The most parts that a value may have. */
  public static final int MOST_PARTS = 400;

  private static final int MOST_FROM_TESTS = 300;
  private static final int MOST_FROM_WITHIN = 30;
  private static final long MOST_NANOS = 1_500_000_000L;
  private static final long STEPS_FOR_A_CALL = 100_000;

  private final Trial trial;
  private final Subject subject;
  private final Tally tally;
  private final Map<String, Object> heard = new LinkedHashMap<>();
  private final Map<String, Integer> counts = new HashMap<>();
  private final List<Object> replies = new ArrayList<>();
  private List<Object> entries;

  Calls(Trial trial, Subject subject, Tally tally) {
    this.trial = trial;
    this.subject = subject;
    this.tally = tally;
    if (trial.listen != null) subject.listen(trial.listen, this);
  }

  /** Whether more calls of this entry are worth describing. */
  public synchronized boolean wants(String entry, boolean isInner) {
    return counts.getOrDefault(entry + isInner, 0) < (isInner ? MOST_FROM_WITHIN : MOST_FROM_TESTS);
  }

  public synchronized void hear(Map<String, Object> call, boolean isInner) {
    String key = Json.write(call) + isInner;
    if (heard.containsKey(key)) return;
    heard.put(key, Json.object("test", tally.currentTest(), "call", call, "isInner", isInner));
    String entry = call.get("entry").toString() + isInner;
    counts.put(entry, counts.getOrDefault(entry, 0) + 1);
  }

  /** Call once the tests have run. Says whether a mutant has had a hand in code that is loaded only once. */
  boolean finish() throws Throwable {
    if (trial.listen != null) entries = subject.entries();
    if (trial.calls == null) return false;
    boolean isSpoilt = false;
    long until = System.nanoTime() + MOST_NANOS;
    Usage.seal();
    for (Object call : trial.calls) {
      if (System.nanoTime() > until) break;
      Meter.RUNNING.take();
      Meter.beginCall(STEPS_FOR_A_CALL);
      Sightings.begin(trial.on.isEmpty());
      Map<String, Object> reply = attempt(call);
      if (Usage.takeBreach() | Meter.hang != null) reply.clear();
      else if (trial.on.isEmpty()) describePath(reply);
      for (int slot : Meter.LOADING.take().reached) isSpoilt |= Meter.isOn(slot);
      synchronized (this) {
        replies.add(reply);
      }
    }
    Meter.beginCall(Long.MAX_VALUE);
    return isSpoilt;
  }

  private Map<String, Object> attempt(Object call) {
    Map<String, Object> reply = new LinkedHashMap<>();
    try {
      reply.put("value", subject.perform(call));
    } catch (Unfit | VirtualMachineError | LinkageError unfit) {
      return reply;
    } catch (Early early) {
      reply.put("error", Json.object("type", "", "message", ""));
    } catch (Throwable error) {
      try {
        String message = error.getMessage();
        reply.put("error", Json.object("type", nameOf(error.getClass()), "message", message == null ? "" : message));
      } catch (Throwable another) {
        return reply;
      }
    }
    return reply;
  }

  /** That of the nearest class that a test can name. */
  private static String nameOf(Class<?> type) {
    boolean isNamed = type.getCanonicalName() != null && !java.lang.reflect.Modifier.isPrivate(type.getModifiers());
    return isNamed ? type.getCanonicalName() : nameOf(type.getSuperclass());
  }

  private static void describePath(Map<String, Object> reply) {
    Counts.Taken taken = Meter.RUNNING.take();
    reply.putAll(Json.object("trace", taken.trace, "reached", taken.reached, "unchanged", taken.unchanged, "seen", Sightings.take()));
  }

  synchronized void describe(Map<String, Object> result) {
    result.putAll(Json.object("entries", entries, "heard", new ArrayList<>(heard.values()), "replies", new ArrayList<>(replies)));
  }

  public static Map<String, Object> atom(String type, String text) {
    return Json.object("kind", "atom", "type", type, "text", text);
  }

  public static Map<String, Object> list(String type, List<Object> items) {
    return Json.object("kind", "list", "type", type, "items", items);
  }

  public static Map<String, Object> table(List<Object> keys, List<Object> items) {
    return Json.object("kind", "table", "type", "map", "keys", keys, "items", items);
  }

  public static Map<String, Object> call(String entry, List<Object> items) {
    return Json.object("kind", "call", "entry", entry, "items", items);
  }

  public static Map<String, Object> opaque() {
    return Json.object("kind", "opaque", "type", "");
  }
}
