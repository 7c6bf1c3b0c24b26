package allele.clojure;

import clojure.lang.IFn;
import clojure.lang.IPersistentMap;
import clojure.lang.Namespace;
import clojure.lang.RT;
import clojure.lang.RestFn;
import clojure.lang.Symbol;
import clojure.lang.Var;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;

/** Remembers what {@code refer} makes of a new namespace. Adding core's vars one by one would be most of a reload. */
final class CoreReferrals extends RestFn {
  private static final long serialVersionUID = 1;
  private static final Var REFER = Internals.core("refer");
  private static final Symbol CORE = Symbol.intern("clojure.core");

  private final IFn refer = (IFn) REFER.getRawRoot();
  private final IPersistentMap coreMappings = Namespace.find(CORE).getMappings();
  private final Map<Object, IPersistentMap> byArguments = new ConcurrentHashMap<>();

  static void install() {
    REFER.bindRoot(new CoreReferrals());
  }

  @Override
  public int getRequiredArity() {
    return 0;
  }

  @Override
  protected Object doInvoke(Object args) {
    AtomicReference<IPersistentMap> mappings = Internals.mappingsOf((Namespace) RT.CURRENT_NS.deref());
    boolean isUsual = CORE.equals(RT.first(args)) && Namespace.find(CORE).getMappings() == coreMappings;
    if (!isUsual || mappings.get() != Namespaces.NEW_MAPPINGS) return refer.applyTo(RT.seq(args));
    if (!byArguments.containsKey(args)) {
      refer.applyTo(RT.seq(args));
      byArguments.put(args, mappings.get());
    }
    mappings.set(byArguments.get(args));
    return null;
  }
}
