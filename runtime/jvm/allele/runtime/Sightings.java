package allele.runtime;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Keeps a few of the values that switched code shows, as evidence for cards. It runs no code of the tests'. */
public final class Sightings {
  /** Whether they are wanted. Switched code looks here before it boxes anything. */
  public static final boolean[] WANTED = {false};

  static final Words UNSEEN = new Words("");

  /** The same by slot, which turns false where a slot has been looked at often enough. */
  static final boolean[] WATCHED = new boolean[Variables.slots()];

  /** A place that is hit more often than this is no longer watched. */
  private static final int MOST_LOOKS = 5000;

  private static final int LONGEST_TEXT = 200;
  private static final int KINDS = 300;

  private static final int[] LOOKS = new int[Variables.slots()];
  /** By slot and kind: the first sighting, or null once there has been a second. */
  private static final Map<Long, List<Object>> FIRSTS = new HashMap<>();

  private static List<Object> seen = new ArrayList<>();

  private Sightings() {}

  static synchronized void begin(boolean isWanted) {
    if (WANTED[0]) Arrays.fill(LOOKS, 0);
    FIRSTS.clear();
    seen = new ArrayList<>();
    if (WANTED[0] || isWanted) Arrays.fill(WATCHED, isWanted);
    WANTED[0] = isWanted;
  }

  static synchronized List<Object> take() {
    List<Object> taken = seen;
    seen = new ArrayList<>();
    return taken;
  }

  /** A value that is no number, text or truth value is shown only if it comes as a {@link Words}. */
  public static void saw(int slot, Object result, Object left, Object right) {
    if (LOOKS[slot] < MOST_LOOKS) keep(slot, result, left, right);
  }

  /** See {@code Seen} in src/engine/trial.ts. */
  private static synchronized void keep(int slot, Object result, Object left, Object right) {
    if (++LOOKS[slot] == MOST_LOOKS) {
      seen.add(Arrays.asList(slot));
      WATCHED[slot] = false;
    }
    double one = numberIn(left);
    double other = numberIn(right);
    int truth = result instanceof Boolean ? ((Boolean) result ? 0 : 1) : 2;
    int order = one == other ? 0 : one < other ? 1 : one > other ? 2 : 3;
    Long key = (long) slot * KINDS + ((truth * 4 + order) * 5 + rankOf(one)) * 5 + rankOf(other);
    List<Object> first = FIRSTS.get(key);
    if (first == null && FIRSTS.containsKey(key)) return;
    List<Object> sighting = Arrays.asList(slot, glimpse(result), glimpse(left), glimpse(right));
    if (sighting.equals(first)) return;
    FIRSTS.put(key, first == null ? sighting : null);
    seen.add(sighting);
  }

  /** Only the JDK's own numbers are asked for their value. */
  private static double numberIn(Object value) {
    return value instanceof Number && value.getClass().getClassLoader() == null ? ((Number) value).doubleValue() : Double.NaN;
  }

  private static int rankOf(double number) {
    return number != number ? 4 : number == 0 ? 0 : number == 1 ? 1 : number == -1 ? 2 : 3;
  }

  private static Object glimpse(Object value) {
    if (value instanceof Boolean) return value;
    if (value instanceof String) return ((String) value).substring(0, Math.min(((String) value).length(), LONGEST_TEXT));
    if (value instanceof Words) return Json.object("text", ((Words) value).text);
    double number = numberIn(value);
    boolean isExact = Math.abs(number) < 1L << 53;
    if (isExact) return number;
    boolean isShort = number == number && !(value instanceof BigInteger) && !(value instanceof BigDecimal);
    return Json.object("text", value == null ? "null" : isShort ? value.toString() : number == number ? "a large number" : "{\u2026}");
  }

  /** A language's own words for a value. */
  public static final class Words {
    private final String text;

    public Words(String text) {
      this.text = text;
    }
  }
}
