package allele.clojure;

import allele.runtime.Calls;
import allele.runtime.Json;
import clojure.lang.AFunction;
import clojure.lang.Keyword;
import clojure.lang.MultiFn;
import clojure.lang.Namespace;
import clojure.lang.RT;
import clojure.lang.Var;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** The project's public functions, for {@code allele suggest}. */
final class Functions implements Calls.Subject {
  private static final int MOST_LOOKS = 2000;

  /** The one that is listening, if any. */
  private static Functions listening;

  private final Map<Var, Object> originals = new HashMap<>();
  private List<String> files;
  private Calls calls;
  private int depth;

  @Override
  public void listen(List<String> files, Calls calls) {
    this.files = files;
    this.calls = calls;
    listening = this;
  }

  /** Call once the project has loaded, ahead of some tests. */
  static void beforeTests() {
    if (listening == null) return;
    for (Var var : listening.publics().values()) {
      Object root = var.getRawRoot();
      // A protocol's callers need the very function that it made.
      if (!(root instanceof AFunction) || RT.get(var.meta(), Keyword.intern("protocol")) != null) continue;
      Set<Class<?>> interfaces = new LinkedHashSet<>();
      for (Class<?> type = root.getClass(); type != null; type = type.getSuperclass()) interfaces.addAll(Arrays.asList(type.getInterfaces()));
      listening.originals.put(var, root);
      var.bindRoot(Proxy.newProxyInstance(root.getClass().getClassLoader(), interfaces.toArray(new Class<?>[0]), listening.new Listener(idOf(var), root)));
    }
  }

  private static String idOf(Var var) {
    return var.ns + "/" + var.sym;
  }

  private Map<String, Var> publics() {
    Map<String, Var> vars = new TreeMap<>();
    for (Object each : (Iterable<?>) Namespace.all()) {
      if (!files.contains(Loader.fileOf(each.toString()))) continue;
      for (Object value : ((Map<?, ?>) Internals.core("ns-publics").invoke(each)).values()) {
        Var var = (Var) value;
        if (!var.isMacro() && (var.getRawRoot() instanceof AFunction || var.getRawRoot() instanceof MultiFn)) vars.put(idOf(var), var);
      }
    }
    return vars;
  }

  @Override
  public List<Object> entries() {
    listening = null;
    for (Map.Entry<Var, Object> each : originals.entrySet()) each.getKey().bindRoot(each.getValue());
    List<Object> entries = new ArrayList<>();
    for (Var var : publics().values()) {
      List<Object> parameters = Collections.<Object>nCopies(arityOf(var), Json.object("kind", "any"));
      entries.add(Json.object("id", idOf(var), "kind", "function", "file", Loader.fileOf(var.ns.toString()), "name", idOf(var), "parameters", parameters));
    }
    return entries;
  }

  /** That of its longest list of parameters. One argument stands for those after {@code &}. */
  private static int arityOf(Var var) {
    Object parameters = Internals.core("last").invoke(RT.get(var.meta(), Keyword.intern("arglists")));
    if (!(parameters instanceof List)) return 1;
    int count = 0;
    for (Object parameter : (List<?>) parameters) if (!parameter.toString().equals("&")) count++;
    return count;
  }

  @Override
  public Object perform(Object call) {
    Hooks.isMetered = true;
    try {
      Object result = Data.build(call);
      try {
        return new Data(false).describe(result);
      } catch (Calls.Unfit unfit) {
        return Calls.opaque();
      }
    } finally {
      Hooks.isMetered = false;
    }
  }

  private final class Listener implements InvocationHandler {
    private final String id;
    private final Object original;
    private int looks;

    Listener(String id, Object original) {
      this.id = id;
      this.original = original;
    }

    @Override
    public Object invoke(Object proxy, Method method, Object[] args) throws Throwable {
      boolean isInner = depth++ > 0;
      try {
        if (method.getName().matches("invoke|invokePrim|applyTo") && looks++ < MOST_LOOKS && calls.wants(id, isInner)) {
          note(method.getName().equals("applyTo") ? args[0] : args, isInner);
        }
        return method.invoke(original, args);
      } catch (InvocationTargetException thrown) {
        throw thrown.getCause();
      } finally {
        depth--;
      }
    }

    private void note(Object args, boolean isInner) {
      try {
        calls.hear(Calls.call(id, new Data(true).describeAll(args)), isInner);
      } catch (RuntimeException unfit) {
        // The tests have other calls.
      }
    }
  }
}
