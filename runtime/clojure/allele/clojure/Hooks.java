package allele.clojure;

import allele.runtime.Switchboard;
import clojure.asm.Type;
import clojure.asm.commons.GeneratorAdapter;
import clojure.asm.commons.Method;
import clojure.lang.Namespace;
import clojure.lang.Symbol;
import clojure.lang.Var;
import java.io.IOException;
import java.io.Reader;

/** What Clojure's patched classes call. They do so while Clojure itself starts, too, and nothing may happen then. */
public final class Hooks {
  static boolean isReady;
  /** Whether loops count as steps, and so may be stopped. */
  static boolean isMetered;
  /** Those of the form that is being compiled. */
  static Premises noting;

  private Hooks() {}

  public static void reading(Object var) {
    if (noting != null) noting.read((Var) var);
  }

  public static void binding() {
    if (noting != null) noting.hadEffect();
  }

  public static void lookingUp(Object namespace, Object name) {
    if (noting != null) noting.lookedUp((Namespace) namespace, (Symbol) name);
  }

  public static void interning(Object namespace, Object name) {
    lookingUp(namespace, name);
    if (isReady) Namespaces.reviveVar((Namespace) namespace, (Symbol) name);
  }

  public static void creating(Object name) {
    if (isReady) Namespaces.revive((Symbol) name);
  }

  public static void removing(Object name) {
    if (isReady) Namespaces.noteRemoval((Symbol) name);
  }

  public static void findingClass(Object name) {
    if (noting != null) noting.foundClass((String) name);
  }

  public static void definingClass(Object name) {
    if (noting != null) noting.definedClass((String) name);
  }

  public static Reader loading(Object reader, Object path) throws IOException {
    if (path == null) return (Reader) reader;
    if (isReady) return Loader.intercept((Reader) reader, (String) path);
    if (path.equals("user.clj")) throw new IllegalStateException("Clojure before 1.10.1 loads user.clj too early");
    return (Reader) reader;
  }

  public static void emittingRecur(Object generator) {
    ((GeneratorAdapter) generator).invokeStatic(Type.getType(Hooks.class), new Method("turn", "()V"));
  }

  public static Object testing(Object vars) {
    return ClojureTest.intercept(vars);
  }

  public static void turn() {
    if (isMetered) Switchboard.turn();
  }

  static Throwable rootOf(Throwable error) {
    Throwable root = error;
    for (int depth = 0; depth < 100 && root.getCause() != null; depth++) root = root.getCause();
    return root;
  }
}
