package allele.clojure;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Text to put around a range of a file, or in its place. Ranges nest, as forms do. */
final class Splice implements Comparable<Splice> {
  private final int start;
  private final int end;
  private final String before;
  /** Null if {@code before} replaces the range. */
  private final String after;

  Splice(List<Object> range, String before, String after) {
    start = ((Double) range.get(0)).intValue();
    end = ((Double) range.get(1)).intValue();
    this.before = before;
    this.after = after;
  }

  /** The outer one comes first. */
  @Override
  public int compareTo(Splice other) {
    return start != other.start ? start - other.start : other.end - end;
  }

  /** Of two with the same range, the earlier one in the list is the outer. */
  static String apply(List<Splice> splices, String text, int from, int to) {
    Collections.sort(splices);
    StringBuilder out = new StringBuilder();
    List<Splice> open = new ArrayList<>();
    int at = from;
    for (Splice splice : splices) {
      at = close(open, splice.start, text, at, out);
      out.append(text, at, splice.start).append(splice.before);
      at = splice.after == null ? splice.end : splice.start;
      if (splice.after != null) open.add(splice);
    }
    at = close(open, to, text, at, out);
    return out.append(text, at, to).toString();
  }

  private static int close(List<Splice> open, int upTo, String text, int from, StringBuilder out) {
    int at = from;
    while (!open.isEmpty() && open.get(open.size() - 1).end <= upTo) {
      Splice ended = open.remove(open.size() - 1);
      out.append(text, at, ended.end).append(ended.after);
      at = ended.end;
    }
    return at;
  }
}
