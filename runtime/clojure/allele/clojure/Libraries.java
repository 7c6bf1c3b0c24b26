package allele.clojure;

import clojure.lang.IFn;
import clojure.lang.IPersistentSet;
import clojure.lang.ISeq;
import clojure.lang.Namespace;
import clojure.lang.RT;
import clojure.lang.Ref;
import clojure.lang.RestFn;
import clojure.lang.Symbol;
import clojure.lang.Var;
import java.util.Map;

/** The namespaces that are not the project's. Each is loaded once, and a reset puts back the state that it had then. */
final class Libraries extends RestFn {
  private static final long serialVersionUID = 1;
  private static final Var LOAD = Internals.core("load");
  private static final Ref LOADED = (Ref) Internals.core("*loaded-libs*").getRawRoot();
  private static final SharedState STATE = new SharedState(LOADED);

  /** Whether a library uses the project's code, and so may keep values from before a reset. */
  static volatile boolean holdProject;

  private static volatile Thread loading;

  private final IFn load = (IFn) LOAD.getRawRoot();

  /** From here on, {@code clojure.core/load} comes through this class. */
  static void install() {
    LOAD.bindRoot(new Libraries());
    // Clojure has already made the namespaces that data_readers.clj names.
    for (Symbol name : Internals.NAMESPACES.keySet()) {
      if (ownSource(name.getName().replace('-', '_').replace('.', '/')) != null) Namespaces.adopt(name);
    }
    STATE.keepChanges();
  }

  static boolean isLoading() {
    return loading == Thread.currentThread();
  }

  static void restore() {
    STATE.restore();
    IPersistentSet loaded = (IPersistentSet) LOADED.deref();
    for (ISeq names = loaded.seq(); names != null; names = names.next()) {
      if (Namespace.find((Symbol) names.first()) == null) loaded = loaded.disjoin(names.first());
    }
    SharedState.set(LOADED, loaded);
  }

  @Override
  public int getRequiredArity() {
    return 0;
  }

  @Override
  protected Object doInvoke(Object paths) {
    for (ISeq rest = RT.seq(paths); rest != null; rest = rest.next()) {
      String path = (String) rest.first();
      String own = path.startsWith("/") ? ownSource(path.substring(1)) : null;
      if (own != null) loadOwn(path, own);
      else if (isLoading() || (!path.startsWith("/") && Namespaces.isOwn((Namespace) RT.CURRENT_NS.deref()))) load.invoke(path);
      else loadLibrary(path);
    }
    return null;
  }

  private static void loadOwn(String path, String source) {
    Internals.core("check-cyclic-dependency").invoke(path);
    Var pending = Internals.core("*pending-paths*");
    Var.pushThreadBindings(RT.map(pending, RT.cons(path, pending.deref())));
    try {
      Loader.loadFile(source);
    } finally {
      Var.popThreadBindings();
    }
  }

  /** Its path on the class path, if the project has the source. */
  private static String ownSource(String name) {
    String path = name + (Places.exists(name + ".clj") ? ".clj" : ".cljc");
    return Places.inProject(Places.find(path)) != null ? path : null;
  }

  /** It must not be stopped half way, since it is never loaded again. */
  private void loadLibrary(String path) {
    boolean wasMetered = Hooks.isMetered;
    Premises noting = Hooks.noting;
    Hooks.isMetered = false;
    Hooks.noting = null;
    loading = Thread.currentThread();
    STATE.mark();
    try {
      load.invoke(path);
      Speclj.install();
    } finally {
      STATE.keepChanges();
      for (Namespace namespace : Internals.NAMESPACES.values()) holdProject |= requiresProject(namespace);
      loading = null;
      Hooks.noting = noting;
      Hooks.isMetered = wasMetered;
    }
  }

  private static boolean requiresProject(Namespace namespace) {
    if (Namespaces.isOwn(namespace)) return false;
    for (Object alias : namespace.getAliases()) {
      if (Namespaces.isOwn((Namespace) ((Map.Entry<?, ?>) alias).getValue())) return true;
    }
    return false;
  }
}
