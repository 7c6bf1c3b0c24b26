package allele.clojure;

import allele.runtime.Calls;
import allele.runtime.Json;
import clojure.lang.BigInt;
import clojure.lang.Fn;
import clojure.lang.IFn;
import clojure.lang.IPersistentMap;
import clojure.lang.IPersistentSet;
import clojure.lang.IPersistentVector;
import clojure.lang.IRecord;
import clojure.lang.ISeq;
import clojure.lang.Keyword;
import clojure.lang.Namespace;
import clojure.lang.PersistentArrayMap;
import clojure.lang.PersistentList;
import clojure.lang.Ratio;
import clojure.lang.RT;
import clojure.lang.Sequential;
import clojure.lang.Symbol;
import clojure.lang.Var;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/** Turns Clojure's values into those that {@code allele suggest} knows, and back. */
final class Data {
  private final boolean isArgument;
  private int left = Calls.MOST_PARTS;

  Data(boolean isArgument) {
    this.isArgument = isArgument;
  }

  /** Throws for what is no data, or too much of it, as an endless sequence is. */
  Object describe(Object value) {
    if (--left < 0) throw new Calls.Unfit();
    if (value == null || value instanceof Boolean || value instanceof String) return value;
    if (value instanceof Number) return describeNumber((Number) value);
    if (value instanceof Keyword || value instanceof Symbol || value instanceof Character) return named(value);
    if (value instanceof IPersistentMap) {
      Object table = Calls.table(describeAll(RT.keys(value)), describeAll(RT.vals(value)));
      return value instanceof IRecord ? Calls.call(makerOf(value.getClass()), Collections.singletonList(table)) : table;
    }
    if (value instanceof IPersistentSet) return Calls.list("set", describeAll(value));
    if (value instanceof Sequential) return Calls.list(value instanceof IPersistentVector ? "vector" : "list", describeAll(value));
    if (value instanceof Fn && isArgument) return Calls.atom("function", "identity");
    throw new Calls.Unfit();
  }

  List<Object> describeAll(Object values) {
    List<Object> items = new ArrayList<>();
    for (ISeq rest = RT.seq(values); rest != null; rest = rest.next()) items.add(describe(rest.first()));
    return items;
  }

  private static Object describeNumber(Number number) {
    double rough = number.doubleValue();
    if (number instanceof Ratio || number instanceof BigDecimal) return Calls.atom("number", RT.printString(number));
    if (number instanceof Float || Double.isNaN(rough) || Double.isInfinite(rough)) throw new Calls.Unfit();
    if (number instanceof Double) return rough == Math.rint(rough) ? Calls.atom("fraction", number.toString()) : number;
    return Math.abs(rough) < 1L << 53 ? (Object) number.longValue() : Calls.atom("number", number + (number instanceof BigInt ? "N" : ""));
  }

  /** Not every keyword or symbol can be read back. */
  private static Object named(Object value) {
    String text = RT.printString(value);
    if (!(value instanceof Character) && !text.matches(":?[\\w*+!?<>=.-]+(/[\\w*+!?<>=.-]+)?")) throw new Calls.Unfit();
    return value instanceof Symbol ? Calls.atom("symbol", "'" + text) : Calls.atom(value instanceof Keyword ? "keyword" : "letter", text);
  }

  private static String makerOf(Class<?> record) {
    String name = record.getName();
    return name.substring(0, name.lastIndexOf('.')).replace('_', '-') + "/map->" + record.getSimpleName();
  }

  static Object build(Object value) {
    if (value instanceof Double && (Double) value == Math.rint((Double) value)) return ((Double) value).longValue();
    if (!(value instanceof Map)) return value;
    String kind = Json.get(value, "kind");
    String type = Json.get(value, "type");
    if (kind.equals("atom")) {
      String text = Json.get(value, "text");
      return type.equals("function") ? Internals.core(text) : RT.readString(type.equals("symbol") ? text.substring(1) : text);
    }
    List<Object> items = new ArrayList<>();
    for (Object item : Json.<List<Object>>get(value, "items")) items.add(build(item));
    if (kind.equals("call")) return functionOf(Json.<String>get(value, "entry")).applyTo(RT.seq(items));
    if (kind.equals("list")) return type.equals("list") ? PersistentList.create(items) : Internals.core(type.equals("set") ? "set" : "vec").invoke(items);
    IPersistentMap map = PersistentArrayMap.EMPTY;
    List<Object> keys = Json.get(value, "keys");
    for (int index = 0; index < keys.size(); index++) map = map.assoc(build(keys.get(index)), items.get(index));
    return map;
  }

  private static IFn functionOf(String id) {
    Symbol symbol = Symbol.intern(id);
    Namespace namespace = Namespace.find(Symbol.intern(symbol.getNamespace()));
    Var var = namespace == null ? null : namespace.findInternedVar(Symbol.intern(symbol.getName()));
    if (var == null) throw new Calls.Unfit();
    return var;
  }
}
