package allele.clojure;

import clojure.lang.Compiler;
import clojure.lang.DynamicClassLoader;
import clojure.lang.IPersistentMap;
import clojure.lang.Namespace;
import clojure.lang.RT;
import clojure.lang.Symbol;
import clojure.lang.Util;
import clojure.lang.Var;
import java.lang.ref.Reference;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;

/** The parts of Clojure that only reflection reaches. */
final class Internals {
  static final Map<Symbol, Namespace> NAMESPACES = get(field(Namespace.class, "namespaces"), null);
  /** The classes that were compiled in this process, by name. */
  static final Map<String, Reference<?>> CLASSES = get(field(DynamicClassLoader.class, "classCache"), null);

  private static final Field MAPPINGS = field(Namespace.class, "mappings");
  private static final Field ALIASES = field(Namespace.class, "aliases");
  private static final Method EVAL = evalMethod();

  private Internals() {}

  static Var core(String name) {
    return RT.var("clojure.core", name);
  }

  static AtomicReference<IPersistentMap> mappingsOf(Namespace namespace) {
    return get(MAPPINGS, namespace);
  }

  static AtomicReference<IPersistentMap> aliasesOf(Namespace namespace) {
    return get(ALIASES, namespace);
  }

  /** Evaluates what {@link Compiler#analyze} has given, which can be done any number of times. */
  static Object evaluate(Object expression) {
    try {
      return EVAL.invoke(expression);
    } catch (ReflectiveOperationException error) {
      throw Util.sneakyThrow(error instanceof InvocationTargetException ? error.getCause() : error);
    }
  }

  /** The values that a function has closed over. */
  static List<Object> capturedBy(Object function) {
    List<Object> values = new ArrayList<>();
    for (Field field : function.getClass().getDeclaredFields()) {
      if (Modifier.isStatic(field.getModifiers())) continue;
      field.setAccessible(true);
      values.add(get(field, function));
    }
    return values;
  }

  static Field field(Class<?> owner, String name) {
    try {
      Field field = owner.getDeclaredField(name);
      field.setAccessible(true);
      return field;
    } catch (NoSuchFieldException error) {
      throw new IllegalStateException("Allele does not know this version of Clojure: " + error);
    }
  }

  @SuppressWarnings("unchecked")
  static <T> T get(Field field, Object owner) {
    try {
      return (T) field.get(owner);
    } catch (IllegalAccessException error) {
      throw Util.sneakyThrow(error);
    }
  }

  static void set(Field field, Object owner, Object value) {
    try {
      field.set(owner, value);
    } catch (IllegalAccessException error) {
      throw Util.sneakyThrow(error);
    }
  }

  private static Method evalMethod() {
    try {
      Method method = Class.forName("clojure.lang.Compiler$Expr").getMethod("eval");
      method.setAccessible(true);
      return method;
    } catch (ReflectiveOperationException error) {
      throw Util.sneakyThrow(error);
    }
  }
}
