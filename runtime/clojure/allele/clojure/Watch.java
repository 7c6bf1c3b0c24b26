package allele.clojure;

import allele.runtime.Sightings;
import clojure.lang.BigInt;
import clojure.lang.Keyword;
import clojure.lang.RT;
import clojure.lang.Ratio;

/** What switched code calls to show its values, as evidence for cards. No sequence is realised, and nothing printed. */
public final class Watch {
  private static final int LONGEST_NAME = 200;

  private Watch() {}

  /** A place for two operands, if they are wanted. */
  public static Object open() {
    return Sightings.WANTED[0] ? new Object[2] : null;
  }

  public static void left(Object operands, Object value) {
    ((Object[]) operands)[0] = value;
  }

  public static void right(Object operands, Object value) {
    ((Object[]) operands)[1] = value;
  }

  public static void saw(long slot, Object operands, Object result) {
    Sightings.saw((int) slot, plain(result), plain(((Object[]) operands)[0]), plain(((Object[]) operands)[1]));
  }

  /** For the test of a branch. */
  public static Object tested(long slot, Object value) {
    if (Sightings.WANTED[0]) Sightings.saw((int) slot, value != null && value != RT.F, plain(value), null);
    return value;
  }

  private static Object plain(Object value) {
    if (value == null) return new Sightings.Words("nil");
    if (value instanceof Keyword && value.toString().length() < LONGEST_NAME) return new Sightings.Words(value.toString());
    return value instanceof BigInt || value instanceof Ratio ? (Object) ((Number) value).doubleValue() : value;
  }
}
