package allele.clojure;

import clojure.lang.AFunction;
import clojure.lang.APersistentMap;
import clojure.lang.Agent;
import clojure.lang.Atom;
import clojure.lang.LockingTransaction;
import clojure.lang.MultiFn;
import clojure.lang.Namespace;
import clojure.lang.Ref;
import clojure.lang.Util;
import clojure.lang.Var;
import clojure.lang.Volatile;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicReference;

/**
 * What the project can change in its libraries: their vars, and so their protocols and hierarchies; their multimethods;
 * and the atoms, refs and agents that those vars hold, such as the registry of specs or the cache of a memoized function.
 */
final class SharedState {
  private static final Field ROOT = Internals.field(Var.class, "root");
  private static final Field ATOM = Internals.field(Atom.class, "state");
  private static final Field AGENT = Internals.field(Agent.class, "state");
  private static final Field VOLATILE = Internals.field(Volatile.class, "val");
  private static final Field METHODS = Internals.field(MultiFn.class, "methodTable");
  private static final Field PREFERENCES = Internals.field(MultiFn.class, "preferTable");
  private static final Field CACHED_FOR = Internals.field(MultiFn.class, "cachedHierarchy");
  /** How far into maps and closures to look. */
  private static final int DEEPEST = 3;

  private final List<Cell> cells = new ArrayList<>();
  /** What has been looked into. For a namespace, its mappings at that time. */
  private final Map<Object, Object> seen = new IdentityHashMap<>();

  SharedState(Object exempt) {
    seen.put(exempt, exempt);
  }

  /** Call before a library loads. */
  synchronized void mark() {
    for (Cell cell : cells) cell.marked = cell.get();
  }

  /** What has changed since the mark is the library's doing, and outlasts a reset. */
  synchronized void keepChanges() {
    for (Cell cell : new ArrayList<>(cells)) {
      if (cell.get() == cell.marked) continue;
      cell.kept = cell.get();
      if (cell.field == ROOT) search(cell.kept, 0);
    }
    for (Namespace namespace : Internals.NAMESPACES.values()) if (!Namespaces.isOwn(namespace)) search(namespace);
  }

  synchronized void restore() {
    for (Cell cell : cells) if (cell.get() != cell.kept) cell.restore();
  }

  private void search(Namespace namespace) {
    Object before = seen.put(namespace, namespace.getMappings());
    if (before == namespace.getMappings()) return;
    if (before == null) {
      cells.add(new Cell(Internals.mappingsOf(namespace), null));
      cells.add(new Cell(Internals.aliasesOf(namespace), null));
    }
    for (Object entry : namespace.getMappings()) {
      Object var = ((Map.Entry<?, ?>) entry).getValue();
      if (!(var instanceof Var) || ((Var) var).ns != namespace || seen.put(var, var) != null) continue;
      cells.add(new Cell(var, ROOT));
      search(((Var) var).getRawRoot(), 0);
    }
  }

  private void search(Object value, int depth) {
    if (value == null || depth > DEEPEST || seen.containsKey(value)) return;
    if (value instanceof Atom) cells.add(new Cell(Internals.get(ATOM, value), null));
    else if (value instanceof Ref) cells.add(new Cell(value, null));
    else if (value instanceof Agent) cells.add(new Cell(value, AGENT));
    else if (value instanceof Volatile) cells.add(new Cell(value, VOLATILE));
    else if (value instanceof MultiFn) {
      cells.add(new Cell(value, METHODS));
      cells.add(new Cell(value, PREFERENCES));
    } else if (value instanceof APersistentMap) {
      for (Object part : ((Map<?, ?>) value).values()) search(part, depth + 1);
    } else if (value instanceof AFunction && mayBeClosure(value.getClass().getName())) {
      for (Object part : Internals.capturedBy(value)) search(part, depth + 1);
    } else return;
    seen.put(value, value);
  }

  /** Looking into every top-level function would slow the start. */
  private static boolean mayBeClosure(String className) {
    return className.indexOf('$') != className.lastIndexOf('$') || className.startsWith("clojure.lang.");
  }

  static void set(final Ref ref, final Object value) {
    try {
      LockingTransaction.runInTransaction(
          new Callable<Object>() {
            @Override
            public Object call() {
              return ref.set(value);
            }
          });
    } catch (Exception error) {
      throw Util.sneakyThrow(error);
    }
  }

  /** A field of an object, or else a {@link Ref} or an {@link AtomicReference}. */
  private static final class Cell {
    final Object owner;
    final Field field;
    Object kept;
    Object marked;

    Cell(Object owner, Field field) {
      this.owner = owner;
      this.field = field;
      kept = marked = get();
    }

    Object get() {
      if (field != null) return Internals.get(field, owner);
      return owner instanceof Ref ? ((Ref) owner).deref() : ((AtomicReference<?>) owner).get();
    }

    @SuppressWarnings("unchecked")
    void restore() {
      if (field != null) Internals.set(field, owner, kept);
      else if (owner instanceof Ref) set((Ref) owner, kept);
      else ((AtomicReference<Object>) owner).set(kept);
      if (owner instanceof MultiFn) Internals.set(CACHED_FOR, owner, null);
    }
  }
}
