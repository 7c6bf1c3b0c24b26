// Java's operators: source in, mutants out. All rows are compiled at once.
import { expect, test } from 'vitest';
import { findMutants } from '../../../src/languages/index.ts';
import { outlineOf } from '../../../src/languages/java/outline.ts';
import { needProgram } from '../../system.ts';

const FIELDS = `int a, b; long big; double x; char c; boolean p, q; Boolean boxed; String s; Object o; int[] cells;
  Stream<String> words; Optional<String> maybe; void act() {} <T> T use(T value) { return value; }`;

/** The operator, a method, and what stands in place of each mutant's code. */
const ROWS = [
  ['boundary', 'boolean f() { return a < b || x >= 1 || 1 < 2 || a == b; }', 'a <= b', 'x > 1'],
  ['negate', 'void f() { if (a < b && x < 1 && !p && boxed) act(); }', 'a >= b', '!(x < 1)', 'p', '!boxed'],
  ['negate', 'void f() { use(p); use(!boxed); use(!(p || q)); }', '!!boxed', '!p', '!q'],
  [
    'condition',
    'void f() { while (a < b) act(); while (p && q) act(); while (true) act(); }',
    'Boolean.TRUE',
    'Boolean.FALSE',
    'true',
    'false',
    'true',
    'false',
  ],
  ['condition', 'void f() { if (o instanceof String t) use(t); }', 'unviable', 'o instanceof String t && false'],
  ['arithmetic', 'void f() { s = a + b + s + a; s += 1; a %= 2; a = a+-b; }', 'a - b', 'a *= 2', 'a- -b'],
  ['arithmetic', 'static final int K = 4 * 8; void f() { switch (a) { case K + 1: use(K * 2); } }', 'K / 2'],
  ['bitwise', 'void f() { a = a ^ b | a << 1; }', '(a ^ b) & a << 1', 'a & b', 'a >> 1'],
  ['increment', 'void f() { a++; use(--b); }', 'a--', '++b'],
  ['sign', 'void f() { use(-a); use(-c); use(-1); }', 'a', '(int) c'],
  ['operand', 'void f() { use(big * a); a -= c; }', 'big', '(long) a', 'a = a', 'a = (int) c'],
  ['return', 'boolean f() { if (p) return true; return q; }', 'false', 'true', 'false'],
  [
    'return',
    'Long f() { return big; } String g() { return s; } List<String> h() { return use(null); }',
    '0L',
    '""',
    'java.util.Collections.emptyList()',
  ],
  ['return', 'Object f() { if (p) return null; return o; } int g() { return 0; }', 'null'],
  ['call', 'void f() { act(); if (p) use(1); words.forEach(each -> act()); for (;; act()) {} }', ';', '{}', ';', '{}'],
  [
    'stream-stage',
    'void f() { use(words.filter(String::isEmpty).map(String::trim).limit(2)); }',
    'words.filter(String::isEmpty).map(String::trim)',
    'words',
  ],
  [
    'stream-match',
    'void f() { use(words.anyMatch(String::isEmpty)); use(Math.min(a, b)); }',
    'words.allMatch(String::isEmpty)',
  ],
  ['optional-stage', 'void f() { use(maybe.filter(String::isEmpty)); }', 'maybe'],
  ['string-end', 'void f() { s.startsWith("a"); s.startsWith("a", 1); }', 's.endsWith("a")'],
  [
    'number',
    'void f() { use(0x7fffffff); use(1L); use(-1); use(0.5f); byte most = 127; }',
    '2147483646',
    '2L',
    '0',
    '1.5f',
    'unviable',
  ],
  ['string', '@SuppressWarnings("all") void f() { use("a"); use(""); }', '""', '"Allele was here"'],
  ['logical', 'void f() { use(p && q || p); }', 'p && q && p', 'p || q'],
  ['assignment', 'void f() { int local; local = 1; a = local; cells[0] = 2; }', ';', ';'],
  [
    'switch-case',
    'int f() { switch (a) { case 1: act(); case 2: return 1; case 3: return 2; default: return 3; } }',
    '',
  ],
  [
    'arithmetic',
    'void f() { // allele disable next-line java/arithmetic\n use(a + b);\n use(a * b); }',
    'Ignored',
    'a / b',
  ],
];

test('each operator makes the mutants of its rows', async (context) => {
  needProgram(context, 'javac');
  const texts = ROWS.map(([, method], row) => ({
    file: `Row${row}.java`,
    text: `import java.util.*; import java.util.stream.*;\nclass Row${row} extends Fields { ${method} }`,
  }));
  const fields = {
    file: 'Fields.java',
    text: `import java.util.*; import java.util.stream.*; class Fields { ${FIELDS} }`,
  };
  const operators = [...new Set(ROWS.map(([name]) => `java/${name}`))];
  const { sources } = await findMutants([...texts, fields], { operators, filters: ['-defaults'] });
  const shown = ({ setAside, replacement }) =>
    setAside ? setAside.status.replace('CompileError', 'unviable') : replacement;
  const found = ROWS.map(([name, method], row) => [
    name,
    method,
    ...sources[row].mutants.filter(({ operator }) => operator === `java/${name}`).map(shown),
  ]);
  expect(found).toEqual(ROWS);
});

const CART = `package shop;
@Marked({ 1, 2 }) public class Cart<T> {
  static final int[] SIZES = { 1, 2 };
  static { System.out.println("}"); }
  enum Kind { SMALL(1) { int size() { return 2; } }, LARGE; Kind() {} Kind(int size) {} }
  record Line(String item, int record) { Line { check(item); } }
  @Marked(1) <U> int total(final java.util.Map<String, U> prices, @Named("a") int[] counts, String... rest) { return 1 + 2; }
  int total() { return 0; }
}`;

test('an outline names each definition, and only an edit of code changes it', () => {
  const outline = (text) => outlineOf({ file: 'Cart.java', text });
  const before = outline(CART);
  const total = 'Cart.total(java.util.Map, int[], String...)';
  expect(Object.keys(before.definitions)).toEqual([
    ...['SIZES', '(static initialiser)', 'Kind.SMALL', 'Kind.LARGE', 'Kind.Kind()', 'Kind.Kind(int)', 'Line.Line'].map(
      (name) => `Cart.${name}`,
    ),
    total,
    'Cart.total()',
    '(top level)',
  ]);
  const reformatted = outline(CART.replaceAll('\n', ' // why\r\n').replace('1 + 2', '1+/* two */2'));
  expect([reformatted.frame, reformatted.definitions]).toEqual([before.frame, before.definitions]);

  const edited = outline(CART.replace('1 + 2', '1 - 2'));
  expect(edited.frame).toBe(before.frame);
  expect(
    Object.keys(edited.definitions).filter((name) => edited.definitions[name] !== before.definitions[name]),
  ).toEqual([total]);
  expect(outline(CART.replace('{ 1, 2 };', '{ 1 };')).frame).not.toBe(before.frame);
});
