package allele.clojure;

import clojure.lang.IPersistentMap;
import clojure.lang.Namespace;
import clojure.lang.PersistentArrayMap;
import clojure.lang.RT;
import clojure.lang.Symbol;
import clojure.lang.Var;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;

/**
 * The project's namespaces. A reset removes them all. When one is made again, it and its vars are the same objects as
 * before, emptied, so that the code that was compiled against them can be used again.
 */
final class Namespaces {
  static final IPersistentMap NEW_MAPPINGS = Internals.get(Internals.field(RT.class, "DEFAULT_IMPORTS"), null);

  private static final Set<Symbol> OWN = ConcurrentHashMap.newKeySet();
  private static final Map<Symbol, Namespace> EMPTIED = new ConcurrentHashMap<>();
  private static final Map<Symbol, Namespace> DROPPED = new ConcurrentHashMap<>();
  private static final Map<Namespace, Map<Symbol, Var>> VARS = new ConcurrentHashMap<>();

  private Namespaces() {}

  static boolean isOwn(Namespace namespace) {
    return namespace != null && OWN.contains(namespace.name);
  }

  static void adopt(Symbol name) {
    OWN.add(name);
  }

  /** Call before a namespace is found or made. */
  static void revive(Symbol name) {
    // The project can make a library's namespace, empty, just by naming it.
    if (Libraries.isLoading() && Loader.fileOf(name.getName()) == null) OWN.remove(name);
    else if (Namespace.find(name) == null) OWN.add(name);
    Namespace emptied = EMPTIED.remove(name);
    if (emptied != null) Internals.NAMESPACES.putIfAbsent(name, emptied);
  }

  /** Call before a var is interned. */
  static void reviveVar(Namespace namespace, Symbol name) {
    Map<Symbol, Var> vars = VARS.get(namespace);
    Var var = vars == null ? null : vars.get(name);
    if (var == null) return;
    Object present = namespace.getMappings().valAt(name);
    if (present == null || (present instanceof Var && ((Var) present).ns.name.getName().equals("clojure.core"))) install(var);
  }

  /** Puts the var into its namespace, as it was when new. */
  static void install(Var var) {
    for (Object key = RT.keys(var.getWatches()); key != null; key = RT.next(key)) var.removeWatch(RT.first(key));
    var.unbindRoot();
    var.setValidator(null);
    var.setDynamic(false);
    var.setMeta(PersistentArrayMap.EMPTY);
    AtomicReference<IPersistentMap> mappings = Internals.mappingsOf(var.ns);
    mappings.set(mappings.get().assoc(var.sym, var));
  }

  /** Call before a namespace is removed, as one is that fails to load. */
  static void noteRemoval(Symbol name) {
    Namespace namespace = Namespace.find(name);
    if (isOwn(namespace)) DROPPED.putIfAbsent(name, namespace);
  }

  static void removeAll() {
    for (Symbol name : OWN) {
      Namespace present = Internals.NAMESPACES.remove(name);
      Namespace dropped = DROPPED.remove(name);
      if (dropped != null || present != null) empty(dropped != null ? dropped : present);
    }
  }

  private static void empty(Namespace namespace) {
    if (!VARS.containsKey(namespace)) VARS.put(namespace, new HashMap<Symbol, Var>());
    for (Object entry : namespace.getMappings()) {
      Object value = ((Map.Entry<?, ?>) entry).getValue();
      if (value instanceof Var && ((Var) value).ns == namespace) VARS.get(namespace).put(((Var) value).sym, (Var) value);
    }
    Internals.mappingsOf(namespace).set(NEW_MAPPINGS);
    Internals.aliasesOf(namespace).set(PersistentArrayMap.EMPTY);
    namespace.resetMeta(namespace.name.meta());
    EMPTIED.put(namespace.name, namespace);
  }
}
