package allele.clojure;

import clojure.lang.IPersistentMap;
import clojure.lang.Keyword;
import clojure.lang.Namespace;
import clojure.lang.RT;
import clojure.lang.Symbol;
import clojure.lang.Var;
import java.lang.ref.Reference;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * All that the reader, the macros and the compiler asked while they worked on one form, with the answers. While the
 * answers stay the same, the form need not be compiled again.
 */
final class Premises {
  private static final Var[] SETTINGS = {
    RT.CURRENT_NS, RT.UNCHECKED_MATH, Internals.core("*assert*"), Internals.core("*compiler-options*"), RT.DATA_READERS
  };
  private static final Keyword CONST = Keyword.intern("const");
  /** What the compiler looks at in a var's metadata. */
  private static final List<Keyword> TRAITS = new ArrayList<>();
  /** The names of the classes that the project's forms have defined since the last reset. */
  private static final Set<String> DEFINED = new HashSet<>();

  static {
    for (String name : "macro const dynamic private tag arglists inline inline-arities protocol redef".split(" ")) TRAITS.add(Keyword.intern(name));
  }

  private final Thread thread = Thread.currentThread();
  private final List<Object> settings = settings();
  private final Map<List<Object>, Lookup> lookups = new HashMap<>();
  private final Map<String, Reference<?>> foundClasses = new HashMap<>();
  private final Map<Var, Object> values = new HashMap<>();
  private final Set<Integer> hits = new HashSet<>();
  private final List<Var> newVars = new ArrayList<>();
  private final Map<String, Reference<?>> newClasses = new HashMap<>();
  /** Clojure holds classes only softly. */
  private final List<Object> held = new ArrayList<>();
  /** Whether a value may have gone into the compiled code, through a macro of the project or as a constant. */
  private boolean usedValues;
  private boolean hadEffect;

  private static List<Object> settings() {
    List<Object> values = new ArrayList<>();
    for (Var setting : SETTINGS) values.add(setting.deref());
    values.add(((Namespace) RT.CURRENT_NS.deref()).getAliases());
    return values;
  }

  private boolean isMine() {
    return Thread.currentThread() == thread;
  }

  void read(Var var) {
    if (!isMine() || !Namespaces.isOwn(var.ns) || values.containsKey(var)) return;
    // The key comes first, since asking for the value leads here again.
    values.put(var, null);
    values.put(var, var.deref());
    usedValues |= var.isMacro() || RT.get(var.meta(), CONST) != null;
  }

  void lookedUp(Namespace namespace, Symbol name) {
    List<Object> key = Arrays.<Object>asList(namespace, name);
    if (isMine() && !lookups.containsKey(key)) lookups.put(key, new Lookup(namespace, name));
  }

  void foundClass(String name) {
    Reference<?> found = Internals.CLASSES.get(name);
    if (isMine() && found != null && !newClasses.containsKey(name)) foundClasses.put(name, found);
  }

  void definedClass(String name) {
    if (isMine()) newClasses.put(name, null);
  }

  void hit(int slot) {
    synchronized (hits) {
      hits.add(slot);
    }
  }

  /** Says that compiling did something which only compiling again can repeat. */
  void hadEffect() {
    hadEffect = true;
  }

  /** Call when the form is compiled, or has failed to. */
  void close() {
    for (Lookup lookup : lookups.values()) {
      Object now = lookup.find();
      if (now == lookup.answer) continue;
      if (now instanceof Var && ((Var) now).ns == lookup.namespace) newVars.add((Var) now);
      else hadEffect = true;
    }
    values.keySet().removeAll(newVars);
    for (Map.Entry<String, Reference<?>> entry : newClasses.entrySet()) {
      entry.setValue(Internals.CLASSES.get(entry.getKey()));
      if (entry.getValue() == null) hadEffect = true;
      else held.add(entry.getValue().get());
    }
    DEFINED.addAll(newClasses.keySet());
  }

  boolean hold() {
    if (hadEffect || !Collections.disjoint(Switches.on, hits) || !settings.equals(settings())) return false;
    for (Lookup lookup : lookups.values()) if (!lookup.holds()) return false;
    for (Map.Entry<String, Reference<?>> found : foundClasses.entrySet()) {
      if (Internals.CLASSES.get(found.getKey()) != found.getValue()) return false;
    }
    // A library's macro may look at a function that holds state, as `is` does. Only a mutant could change what it sees.
    if (!usedValues && !Switches.sawMutant) return true;
    for (Map.Entry<Var, Object> read : values.entrySet()) if (!Values.areSame(read.getValue(), read.getKey().deref())) return false;
    return true;
  }

  /** Does what compiling the form did. */
  void reenact() {
    for (Var var : newVars) Namespaces.install(var);
    Internals.CLASSES.putAll(newClasses);
    DEFINED.addAll(newClasses.keySet());
    for (int slot : hits) Switches.hit(slot);
  }

  static void forgetClasses() {
    for (String name : DEFINED) Internals.CLASSES.remove(name);
    DEFINED.clear();
  }

  /** What one symbol stood for. */
  private static final class Lookup {
    final Namespace namespace;
    final Symbol name;
    final Object answer;
    /** Only for a var of the project. */
    final IPersistentMap meta;

    Lookup(Namespace namespace, Symbol name) {
      this.namespace = namespace;
      this.name = name;
      answer = find();
      meta = answer instanceof Var && Namespaces.isOwn(((Var) answer).ns) ? ((Var) answer).meta() : null;
    }

    Object find() {
      return namespace.getMappings().valAt(name);
    }

    boolean holds() {
      if (find() != answer) return false;
      if (meta == null) return true;
      IPersistentMap now = ((Var) answer).meta();
      for (Keyword trait : TRAITS) if (!Values.areSame(meta.valAt(trait), now.valAt(trait))) return false;
      return true;
    }
  }
}
