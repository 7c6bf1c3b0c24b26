package allele.harness;

import allele.runtime.Calls;
import allele.runtime.Json;
import java.lang.invoke.MethodType;
import java.lang.reflect.Array;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.lang.reflect.WildcardType;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Turns Java's types and values into those that {@code allele suggest} knows, and back. */
final class Data {
  private static final int DEEPEST = 6;
  private static final Map<Class<?>, String> KINDS = new LinkedHashMap<>();

  static {
    for (Class<?> type : List.of(Byte.class, Short.class, Integer.class, Long.class)) KINDS.put(type, "whole");
    KINDS.putAll(Map.of(Float.class, "fraction", Double.class, "fraction", Boolean.class, "boolean", Character.class, "letter"));
    KINDS.putAll(Map.of(String.class, "text", CharSequence.class, "text", Object.class, "any", Comparable.class, "any", Void.class, "nothing"));
  }

  private final Members members;

  Data(Members members) {
    this.members = members;
  }

  static Class<?> rawOf(Type type) {
    if (type instanceof ParameterizedType) return rawOf(((ParameterizedType) type).getRawType());
    if (type instanceof GenericArrayType) return Array.newInstance(rawOf(partOf(type, 0)), 0).getClass();
    if (type instanceof WildcardType) return rawOf(((WildcardType) type).getUpperBounds()[0]);
    return type instanceof TypeVariable ? rawOf(((TypeVariable<?>) type).getBounds()[0]) : (Class<?>) type;
  }

  private static Class<?> boxedOf(Type type) {
    return MethodType.methodType(rawOf(type)).wrap().returnType();
  }

  /** An array's component, or an argument of a generic type. */
  private static Type partOf(Type type, int index) {
    if (type instanceof GenericArrayType) return ((GenericArrayType) type).getGenericComponentType();
    if (type instanceof ParameterizedType) return ((ParameterizedType) type).getActualTypeArguments()[index];
    return rawOf(type).isArray() ? rawOf(type).getComponentType() : Object.class;
  }

  static Map<String, Object> typeOf(Type type) {
    Class<?> raw = rawOf(type);
    if (raw == Map.class) return Json.object("kind", "table", "name", "map", "of", List.of(typeOf(partOf(type, 0)), typeOf(partOf(type, 1))));
    if (raw.isArray() || raw == Set.class || raw == List.class || raw == Collection.class || raw == Iterable.class || raw == ArrayList.class) {
      return Json.object("kind", "list", "name", raw.isArray() ? "array" : raw == Set.class ? "set" : "list", "of", List.of(typeOf(partOf(type, 0))));
    }
    return Json.object("kind", KINDS.getOrDefault(boxedOf(raw), "object"), "name", raw.getCanonicalName());
  }

  /**
   * An argument comes with {@code recipes}, the ways in which the tests made their objects, and its parameter gives it
   * its type. A result carries its own. Throws for what is no data.
   */
  static Object describe(Object value, Map<Object, ?> recipes) {
    return describe(value, recipes, 0);
  }

  private static Object describe(Object value, Map<Object, ?> recipes, int depth) {
    if (value == null || value instanceof Boolean || value instanceof Integer) return value;
    Class<?> type = value.getClass();
    if (depth > DEEPEST || (value instanceof String && ((String) value).length() > 2000)) throw new Calls.Unfit();
    if (value instanceof String) return value;
    if (KINDS.containsKey(type) && type != Object.class) return describeScalar(value, recipes != null);
    if (value instanceof Enum && type.getClassLoader() instanceof ProjectLoader) {
      return Calls.call(((Enum<?>) value).getDeclaringClass().getName() + "#" + ((Enum<?>) value).name(), List.of());
    }
    if (value instanceof Class && ((Class<?>) value).getName().matches("java\\.[\\w.]+")) return Calls.atom("class", ((Class<?>) value).getName() + ".class");
    if (recipes != null && recipes.containsKey(value)) return recipes.get(value);
    if (type.isArray()) {
      List<Object> items = new ArrayList<>();
      for (int index = 0; index < Math.min(Array.getLength(value), Calls.MOST_PARTS); index++) items.add(Array.get(value, index));
      return Calls.list("array", describeAll(items, recipes, depth, true));
    }
    // Going through a collection of the project's own would run its code.
    if (type.getClassLoader() != null) throw new Calls.Unfit();
    if (value instanceof List || value instanceof Set) return Calls.list(value instanceof Set ? "set" : "list", describeAll((Collection<?>) value, recipes, depth, false));
    if (!(value instanceof Map) || (recipes != null && value instanceof java.util.Properties)) throw new Calls.Unfit();
    Map<?, ?> map = (Map<?, ?>) value;
    return Calls.table(describeAll(map.keySet(), recipes, depth, false), describeAll(map.values(), recipes, depth, false));
  }

  /** Only the assertion for arrays looks into an array. */
  private static List<Object> describeAll(Collection<?> values, Map<Object, ?> recipes, int depth, boolean inArray) {
    if (values.size() >= Calls.MOST_PARTS >> depth * 2) throw new Calls.Unfit();
    List<Object> items = new ArrayList<>();
    for (Object each : values) {
      if (each != null && each.getClass().isArray() && !inArray && recipes == null) throw new Calls.Unfit();
      items.add(describe(each, recipes, depth + 1));
    }
    return items;
  }

  private static Object describeScalar(Object value, boolean isArgument) {
    if (value instanceof Character) return isArgument ? value.toString() : Calls.atom("letter", value.toString());
    double number = ((Number) value).doubleValue();
    if (!Double.isFinite(number) || (isArgument && Math.abs(number) >= 1L << 53)) throw new Calls.Unfit();
    if (isArgument) return value;
    String cast = value instanceof Short ? "(short) " : value instanceof Byte ? "(byte) " : "";
    return Calls.atom("number", cast + value + (value instanceof Long ? "L" : value instanceof Float ? "f" : ""));
  }

  Object build(Object value, Type type) throws Throwable {
    Class<?> raw = boxedOf(type);
    if (value instanceof Double) return numberOf((Double) value, raw);
    if (value instanceof String && raw == Character.class && ((String) value).length() == 1) return ((String) value).charAt(0);
    if (!(value instanceof Map)) return value;
    String kind = Json.get(value, "kind");
    if (kind.equals("call")) return members.evaluate(value);
    if (kind.equals("atom")) return Members.load(Json.<String>get(value, "text").replaceAll("\\.class$", ""));

    List<Object> items = new ArrayList<>();
    for (Object item : Json.<List<Object>>get(value, "items")) items.add(build(item, partOf(type, kind.equals("table") ? 1 : 0)));
    if (kind.equals("table")) {
      Map<Object, Object> map = new LinkedHashMap<>();
      List<Object> keys = Json.get(value, "keys");
      for (int index = 0; index < keys.size(); index++) map.put(build(keys.get(index), partOf(type, 0)), items.get(index));
      return map;
    }
    if (!raw.isArray()) return raw == Set.class || "set".equals(Json.<String>get(value, "type")) ? new LinkedHashSet<>(items) : items;
    Object array = Array.newInstance(raw.getComponentType(), items.size());
    try {
      for (int index = 0; index < items.size(); index++) Array.set(array, index, items.get(index));
    } catch (IllegalArgumentException mismatch) {
      throw new Calls.Unfit();
    }
    return array;
  }

  private static Object numberOf(Double number, Class<?> type) {
    if (type == Double.class) return number;
    if (type == Float.class) return number.floatValue();
    Number whole = type == Long.class ? (Number) number.longValue() : type == Short.class ? (Number) number.shortValue() : type == Byte.class ? (Number) number.byteValue() : (Number) number.intValue();
    if (whole.doubleValue() == number) return whole;
    if ("whole".equals(KINDS.get(type))) throw new Calls.Unfit();
    return number;
  }
}
