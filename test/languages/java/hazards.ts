// Small classes on which a switch could change a type, a flow or an order. Each has a `run()` that shows what it does.

/** By name: the members of a class, which gets its imports and a `show` that joins values with their types. */
export const HAZARDS: Record<string, string> = {
  Overloads: `
    static String of(int a) { return "int"; } static String of(long a) { return "long"; }
    static String of(char a) { return "char"; } static String of(Object a) { return "Object"; }
    static Object run() { char c = 'a'; Integer boxed = 2; long big = 1L << 40; float f = 16777216f;
      return show(of(c + 1), of(boxed * boxed), of(big - c), of(-c), 16777217L > f, big * 3 * 3); }`,
  Narrowing: `
    static byte half() { return 100 / 2; }
    static Object run() { byte b = 127; Character c = 65; short[] s = { 1 + 2, 4 }; boolean no = b < 0; int n = 66;
      b += 1.5; b = 3 * 4; byte y = switch (n) { case 1 -> 1; default -> 2; };
      return show(b, c, s[0], half(), no ? 'x' : 0, no ? 'x' : n + 1, y); }`,
  Boxes: `
    static Integer pick(boolean first, Integer a, Integer b) { return first ? a : b; }
    static Boolean maybe(Boolean b) { return b; }
    static Object run() { Boolean yes = true; return show(pick(true, null, 1), maybe(null), !yes, yes ? 1 : 2.0); }`,
  Order: `
    static int n; static int next() { return ++n; }
    static Object run() { int[] cells = new int[4]; int at = 0; cells[at++] += next() * 2; cells[at++] -= next();
      return show(next() < next(), next() - next(), cells[0], cells[1], at, n); }`,
  NotANumber: `static Object run() { double x = 0.0 / 0; double z = -0.0; return show(x < 1, x >= x, z <= 0, x == x); }`,
  Patterns: `
    static String text = "field";
    static int size(Object o) { if (!(o instanceof List<?> list) || list.isEmpty()) return -1; return list.size(); }
    static Object run() { Object o = "ab";
      return show(size(o), size(List.of(1)), o instanceof String s && s.length() > 1, o instanceof String text ? text : "no"); }`,
  Assigned: `
    static int find(String s) { final int at; if (s != null && (at = s.indexOf(':')) > 0) return at * 2; return -1; }
    static Object run() { Iterator<String> words = Arrays.asList("a", "b", null).iterator(); String word; String all = "";
      while ((word = words.next()) != null) all += word; return show(find("a:b"), find("ab"), find(null), all); }`,
  Checked: `
    static void save() throws java.io.IOException { throw new java.io.IOException(); }
    static Object run() { try { save(); return "saved"; } catch (java.io.IOException error) { return "failed"; } }`,
  Loops: `
    static Object run() { Iterator<Integer> fuel = Collections.nCopies(30, 0).iterator(); int sum = 0;
      outer: for (int i = 0, j = 3; i < j; i++, j -= 0) for (int k : List.of(fuel.next(), 2)) { if (k > i) continue outer; sum += k; }
      while (true) { if (sum++ > 5) break; sum += Objects.requireNonNull(fuel.next()); } return sum; }`,
  Lambdas: `
    static int count;
    static Object run() { var words = new ArrayList<>(List.of("bb", "a", "bb", "ccc")); List<String> seen = new ArrayList<>();
      words.forEach(word -> count += word.length()); words.forEach(word -> seen.add(word));
      Function<Integer, Function<Integer, Integer>> add = a -> b -> a + b;
      var sizes = words.stream().distinct().filter(word -> word.length() < 3).sorted().map(word -> List.of(word)).map(list -> list.size()).toList();
      return show(count, seen, add.apply(1).apply(2), sizes, words.stream().anyMatch(word -> word.isEmpty())); }`,
  Records: `
    record Span(int from, int to) { Span { if (from > to) throw new IllegalStateException(); } Span(int at) { this(at - 1, at + 1); } }
    enum Size { SMALL(2 + 3), LARGE(2 * 4) { int grams() { return -super.grams(); } };
      final int grams; Size(int grams) { this.grams = grams; } int grams() { return grams; } }
    static Object run() { return show(new Span(5), Size.SMALL.grams(), Size.LARGE.grams()); }`,
  Switches: `
    static int fare(int zone) { return switch (zone) { case 1 -> zone * 3; case 2 -> { yield zone - 7; } default -> 9; }; }
    static Object run() { StringBuilder out = new StringBuilder();
      for (int zone : new int[] { 1, 2, 3 }) switch (zone) { case 1 -> out.append(fare(zone)); default -> out.append(fare(zone) % 4); }
      return out; }`,
  Recent: `
    sealed interface Shape permits Box, Dot {} record Box(int side, Object tag) implements Shape {} record Dot() implements Shape {}
    static class Base { Base(int n) {} }
    static class Early extends Base { final int twice; Early(int n) { if (n < 0) n = -n; twice = n * 2; super(n + 1); } }
    static int area(Shape shape) {
      return switch (shape) { case Box(int side, _) when side > 1 -> side * side; case Box _ -> 1; case Dot _ -> 0; }; }
    static Object run() { int count = 0; for (var _ : List.of(1, 2)) count++; IntBinaryOperator first = (a, _) -> a + 1;
      return show(area(new Box(3, "")), area(new Box(1, null)), area(new Dot()), new Early(-2).twice, count, first.applyAsInt(1, 2)); }`,
  Constants: `
    static final int ONE = 1; static final String UNIT = "k" + "B";
    static Object run() { int n = 2; final int local = 2 + 1;
      switch (n) { case ONE: return "one"; case 2: return show(UNIT + "s" == "kBs", n * local, ONE + 2); default: return null; } }`,
  Spelling: `
    static int neg(int \\u0061, int b) { return-\\u0061*-b; } static int mix(int a, int b) { return(a)^b&a/*+*/+-b; }
    static Object run() { int a = 7; return show(neg(2, 3), mix(6, 3), a-a*-a, """
        é 🎲 "a + b" // %d""".formatted(a // why
          \\u002b 1)); }`,
};

export function hazardFile(name: string, members: string): string {
  return `import java.util.*; import java.util.function.*;\r\npublic class ${name} implements Shows {\r\n${members.replaceAll('show(', 'Shows.show(')}\r\n}`;
}

export const SHOWS = `public interface Shows {
  static String show(Object... values) {
    return java.util.Arrays.stream(values).map(value -> value == null ? "null" : value.getClass().getSimpleName() + " " + value).toList().toString();
  }
}`;

/** Notes what a program works out, with its type, and ends a loop that goes on for too long. */
export const TRACE = `public class Trace {
  private final StringBuilder notes = new StringBuilder();
  private int turns;
  public void note(Object value) { notes.append(Shows.show(value)); }
  public int log(int value) { note(value); return value; }
  public boolean log(boolean value) { note(value); return value; }
  public void burn() { if (++turns > 50) throw new IllegalStateException(); }
  public String toString() { return notes.toString() + turns; }
}`;
