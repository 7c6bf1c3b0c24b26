package allele.runtime;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Reads what JSON.stringify writes, as maps, lists, strings, doubles and booleans, and writes the same back. */
public final class Json {
  private final String text;
  private int at;

  private Json(String text) {
    this.text = text;
  }

  @SuppressWarnings("unchecked")
  public static <T> T parse(String text) {
    return (T) new Json(text).value();
  }

  /** A field of a parsed object, as the type that the caller knows it to have. */
  @SuppressWarnings("unchecked")
  public static <T> T get(Object object, String key) {
    return (T) ((Map<?, ?>) object).get(key);
  }

  /** Takes keys and values by turns, and leaves out the values that are null. */
  public static Map<String, Object> object(Object... pairs) {
    Map<String, Object> object = new LinkedHashMap<>();
    for (int index = 0; index < pairs.length; index += 2) {
      if (pairs[index + 1] != null) object.put((String) pairs[index], pairs[index + 1]);
    }
    return object;
  }

  /** The text is all ASCII. */
  public static String write(Object value) {
    StringBuilder out = new StringBuilder();
    write(value, out);
    return out.toString();
  }

  private static void write(Object value, StringBuilder out) {
    if (value instanceof Map) {
      String gap = "";
      out.append('{');
      for (Map.Entry<?, ?> entry : ((Map<?, ?>) value).entrySet()) {
        quote(entry.getKey().toString(), out.append(gap));
        write(entry.getValue(), out.append(':'));
        gap = ",";
      }
      out.append('}');
    } else if (value instanceof Iterable) {
      String gap = "";
      out.append('[');
      for (Object item : (Iterable<?>) value) {
        write(item, out.append(gap));
        gap = ",";
      }
      out.append(']');
    } else if (value == null || value instanceof Number || value instanceof Boolean) out.append(value);
    else quote(value.toString(), out);
  }

  private static void quote(String string, StringBuilder out) {
    out.append('"');
    for (int index = 0; index < string.length(); index++) {
      char each = string.charAt(index);
      if (each >= ' ' && each <= '~' && each != '"' && each != '\\') out.append(each);
      else out.append("\\u").append(Integer.toHexString(0x10000 | each), 1, 5);
    }
    out.append('"');
  }

  private Object value() {
    if (skips("{")) {
      Map<Object, Object> object = new LinkedHashMap<>();
      while (!skips("}")) {
        skips(",");
        Object key = value();
        skips(":");
        object.put(key, value());
      }
      return object;
    }
    if (skips("[")) {
      List<Object> list = new ArrayList<>();
      while (!skips("]")) {
        skips(",");
        list.add(value());
      }
      return list;
    }
    if (skips("\"")) return string();
    if (skips("true")) return true;
    if (skips("false")) return false;
    if (skips("null")) return null;
    int start = at;
    while (at < text.length() && "+-.eE0123456789".indexOf(text.charAt(at)) >= 0) at++;
    return Double.valueOf(text.substring(start, at));
  }

  private String string() {
    StringBuilder out = new StringBuilder();
    for (char each; (each = text.charAt(at++)) != '"'; ) {
      if (each != '\\') out.append(each);
      else if (skips("u")) out.append((char) Integer.parseInt(text.substring(at, at += 4), 16));
      else out.append("\"\\/\b\f\n\r\t".charAt("\"\\/bfnrt".indexOf(text.charAt(at++))));
    }
    return out.toString();
  }

  private boolean skips(String word) {
    boolean isNext = text.startsWith(word, at);
    if (isNext) at += word.length();
    return isNext;
  }
}
