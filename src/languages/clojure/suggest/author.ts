// Clojure's part in `allele suggest`, for clojure.test and Speclj.
import path from 'node:path/posix';
import type { Atom, Entry } from '../../../engine/calls.ts';
import { type Author, type Draft, PINS, type WrittenTest } from '../../../suggest/author.ts';
import { type Dialect, indented, spell, unused } from '../../../suggest/spelling.ts';
import { ANY, isKind } from '../../../suggest/values.ts';
import { namespaceFormOf, TestNamespace } from './test-namespace.ts';

const WIDTH = 70;
const ACCIDENT =
  /(?:NullPointer|ClassCast|IndexOutOfBounds|Arity|NumberFormat|UnsupportedOperation|NoSuchElement)Exception$/;
const ACCIDENTAL_MESSAGE =
  /^Don't know how to|^Key must be integer|not supported on|^No (?:matching|implementation of)|^Divide by zero|overflow$|^Value out of range/;

const COLLECTIONS: Author['collections'] = [
  { kind: 'list', type: 'vector', items: [] },
  { kind: 'table', type: 'map', keys: [], items: [] },
];

export const author: Author = {
  homeOf({ file }, testFiles) {
    const stemOf = (name: string): string =>
      path
        .basename(name)
        .replace(/\.\w+$/, '')
        .replace(/^test_|_(?:test|spec)$/, '');
    return testFiles.find((each) => stemOf(each) === stemOf(file)) ?? testFiles[0];
  },
  opener(home, sources) {
    const names = sources.flatMap((source) => namespaceFormOf(source)?.items[1]?.text ?? []);
    return { preamble: [], at: home.text.length, tests: names.map((name) => ({ name, code: `(require '${name})` })) };
  },
  append(home, drafts, entries) {
    const namespace = new TestNamespace(home);
    const isSpeclj = /\bspeclj\.core\b/.test(home.text);
    const tests = drafts.map((draft) => writeTest(namespace, draft, entries, isSpeclj));
    return { preamble: namespace.preamble(), at: home.text.length, tests };
  },
  isAccident: ({ type, message }) => ACCIDENT.test(type) || ACCIDENTAL_MESSAGE.test(message),
  oddities: () => [null, true, false, 0, ...COLLECTIONS],
  collections: COLLECTIONS,
  takesAnyNumber: true,
  functions: ['identity', 'inc', 'even?', 'str', '+', '<'].map((text): Atom => ({
    kind: 'atom',
    type: 'function',
    text,
  })),
};

/** Items that do not fit on a line are aligned under the first. */
function enclosed(open: string, items: readonly string[], close: string, gap = ' '): string {
  const line = open + items.join(gap) + close;
  if (line.length <= WIDTH && !line.includes('\n')) return line;
  return open + indented(items.join('\n'), ' '.repeat(open.length)).trimStart() + close;
}

const applied = (head: string, ...items: string[]): string =>
  items.length === 0 ? `(${head})` : enclosed(`(${head} `, items, ')');

/** In an expected value, a vector stands for any sequence. */
function dialectOf(namespace: TestNamespace, isExpected: boolean): Dialect {
  return {
    literal(value, _, items, keys) {
      if (isKind(value, 'atom')) return value.text;
      if (isKind(value, 'table'))
        return enclosed(
          '{',
          keys.map((key, at) => enclosed(`${key} `, [items[at]!], '')),
          '}',
        );
      if (!isKind(value, 'list')) return value === null ? 'nil' : JSON.stringify(value);
      return value.type === 'list' && !isExpected
        ? applied('list', ...items)
        : enclosed(value.type === 'set' ? '#{' : '[', items, value.type === 'set' ? '}' : ']');
    },
    call: ({ id }, items) => applied(namespace.reference(id), ...items),
  };
}

function writeTest(
  namespace: TestNamespace,
  { call, reply }: Draft,
  entries: ReadonlyMap<string, Entry>,
  isSpeclj: boolean,
): WrittenTest {
  const { value = null, error } = reply;
  const { code } = spell(call, ANY, dialectOf(namespace, false), entries);
  const expected = spell(value, ANY, dialectOf(namespace, true), entries).code;
  const own = (name: string): string => namespace.reference(`${isSpeclj ? 'speclj.core' : 'clojure.test'}/${name}`);
  const callee = call.entry.slice(call.entry.indexOf('/') + 1);
  const name = unused(`${callee}-pinned`, namespace.names, '-');
  const type = error?.type.replace(/^java\.lang\.(?=\w+$)/, '') ?? '';
  const pattern = `#"${JSON.stringify(error?.message ?? '')
    .slice(1, -1)
    .replaceAll(/\\[^]|[$()*+.?[\]^{|}]/g, (piece) => (piece.length > 1 ? piece : `\\${piece}`))}"`;

  if (isSpeclj) {
    const check = error
      ? applied(own('should-throw'), type, JSON.stringify(error.message), code)
      : applied(own('should='), expected, code);
    return {
      name,
      code: `(${own('describe')} "${callee}"\n  (${own('it')} "${name}"\n    ;; ${PINS}\n${indented(check, '    ')}))`,
    };
  }
  const thrown = error?.message ? applied('thrown-with-msg?', type, pattern, code) : applied('thrown?', type, code);
  const check = applied(own('is'), error ? thrown : applied('=', expected, code));
  return { name, code: `(${own('deftest')} ${name}\n  ;; ${PINS}\n${indented(check, '  ')})` };
}
