package allele.clojure;

import clojure.lang.AFunction;
import clojure.lang.Counted;
import clojure.lang.IPersistentCollection;
import clojure.lang.Symbol;
import java.util.Iterator;

/** Compares a value from one load of the project with that from another, without running any of the project's code. */
final class Values {
  private static final int DEEPEST = 8;

  private Values() {}

  /** Anything that can change, or that is not yet realised, is the same only as itself. */
  static boolean areSame(Object one, Object other) {
    return areSame(one, other, 0);
  }

  private static boolean areSame(Object one, Object other, int depth) {
    if (one == other) return true;
    if (one == null || other == null || one.getClass() != other.getClass() || depth > DEEPEST) return false;
    if (one instanceof String || one instanceof Number || one instanceof Character || one instanceof Symbol) return one.equals(other);
    if (one instanceof AFunction) return haveSameParts(Internals.capturedBy(one), Internals.capturedBy(other), depth);
    return isFinite(one) && haveSameParts((Iterable<?>) one, (Iterable<?>) other, depth);
  }

  private static boolean isFinite(Object value) {
    boolean isCollection = value instanceof IPersistentCollection && value instanceof Iterable;
    return isCollection && value instanceof Counted && value.getClass().getName().startsWith("clojure.lang.");
  }

  private static boolean haveSameParts(Iterable<?> one, Iterable<?> other, int depth) {
    Iterator<?> others = other.iterator();
    for (Object part : one) if (!others.hasNext() || !areSame(part, others.next(), depth + 1)) return false;
    return !others.hasNext();
  }
}
