// Java's part in `allele suggest`, for JUnit 3 to 6 and TestNG.
import path from 'node:path/posix';
import type { Entry, Thrown, Type, Value } from '../../../engine/calls.ts';
import { type Author, type Draft, PINS, type WrittenTest } from '../../../suggest/author.ts';
import { indented, spell, unused } from '../../../suggest/spelling.ts';
import { everyValue, isKind } from '../../../suggest/values.ts';
import { dialectOf, quoted } from './dialect.ts';
import { TestClass } from './test-class.ts';

const ACCIDENT =
  /^java\.\w+\.(?:ClassCast|\w*IndexOutOfBounds|NegativeArraySize|Arithmetic|ArrayStore|ConcurrentModification|Security)Exception$/;
/** The JVM's own words. One from `requireNonNull` is meant. */
const ACCIDENTAL_NULL = /^(?:Cannot |$)/;
const LONGEST_INLINE = 60;
const RESERVED = 'class default enum package record result thrown switch case long double boolean'.split(' ');

export const author: Author = {
  homeOf({ file, text }, testFiles) {
    const name = path.basename(file, '.java');
    const folder = /^\s*package\s+([\w.]+)/m.exec(text)?.[1]!.replaceAll('.', '/') ?? path.dirname(file);
    const beside = testFiles.filter((each) => path.dirname(each).endsWith(folder));
    const isNamesake = (each: string): boolean => path.basename(each, '.java').replace(/^Test|Tests?$/, '') === name;
    return beside.find(isNamesake) ?? testFiles.find(isNamesake) ?? beside[0] ?? testFiles[0];
  },
  append(home, drafts, entries) {
    const file = new TestClass(home);
    const tests = drafts.map((draft) => writeTest(file, draft, entries));
    return { preamble: file.preamble(), at: file.end, tests };
  },
  isAccident: ({ type, message }) =>
    ACCIDENT.test(type) || (type.endsWith('.NullPointerException') && ACCIDENTAL_NULL.test(message)),
  oddities: () => [null],
  collections: [],
  takesAnyNumber: false,
  functions: [],
};

function writeTest(file: TestClass, { call, reply }: Draft, entries: ReadonlyMap<string, Entry>): WrittenTest {
  const { gives, name: callee } = entries.get(call.entry)!;
  const { setUp, code } = spell(call, gives!, dialectOf(file, false), entries, RESERVED);
  const checks = reply.error
    ? throwing(file, code, reply.error)
    : giving(file, code, reply.value ?? null, gives!, entries);

  const word = callee.split('.').at(-1)!;
  const name = unused(`test${word[0]!.toUpperCase()}${word.slice(1)}Pinned`, file.words);
  const mayThrow = everyValue(call).some((part) => isKind(part, 'call') && entries.get(part.entry)!.mayThrow);
  const head = `${file.framework === 'jupiter' ? '' : 'public '}void ${name}()${mayThrow ? ' throws Exception' : ''} {`;
  const body = indented([`// ${PINS}`, ...setUp, ...checks].join('\n'), file.indent);
  return { name, code: indented([file.annotation() ?? [], head, body, '}'].flat().join('\n'), file.indent) };
}

function equality(file: TestClass, expected: string, actual: string, name = 'assertEquals', rest = ''): string {
  const pair = file.framework === 'testng' ? [actual, expected] : [expected, actual];
  return `${file.assertion(file.framework === 'testng' ? 'assertEquals' : name)}(${pair.join(', ')}${rest});`;
}

function giving(
  file: TestClass,
  code: string,
  value: Value,
  type: Type,
  entries: ReadonlyMap<string, Entry>,
): string[] {
  const dialect = dialectOf(file, true);
  // A box would fit both the assertion for its primitive and that for objects.
  const isBoxed =
    type.kind === 'any' ||
    (type.kind !== 'text' && type.kind !== 'object' && type.name!.startsWith('java.lang.') && type.kind !== 'boolean');
  const isNamed = isBoxed || code.length > LONGEST_INLINE || code.includes('\n');
  const declared = isBoxed
    ? `Object result = ${code};`
    : dialect.declaration!('result', { gives: type } as Entry, code);
  const [first, actual] =
    isNamed && type.kind !== 'list' && type.kind !== 'table' ? [[declared], 'result'] : [[], code];
  if (value === null) return [...first, `${file.assertion('assertNull')}(${actual});`];
  if (typeof value === 'boolean' && !isBoxed)
    return [...first, `${file.assertion(value ? 'assertTrue' : 'assertFalse')}(${actual});`];
  const expected = spell(value, type, dialect, entries).code;
  const rough = [type, type.of?.[0]].find((each) => /^(?:float|double)$/.test(each?.name ?? ''));
  const margin = rough ? `, ${rough.name === 'float' ? '1e-6f' : '1e-9'}` : '';
  return [
    ...first,
    equality(file, expected, actual, type.name === 'array' ? 'assertArrayEquals' : 'assertEquals', margin),
  ];
}

function throwing(file: TestClass, code: string, { type, message }: Thrown): string[] {
  const check = message === '' ? [] : [equality(file, quoted(message), 'thrown.getMessage()')];
  const error = file.named(type);
  if (file.framework === 'jupiter')
    return [
      `${message === '' ? '' : `${error} thrown = `}${file.assertion('assertThrows')}(${error}.class, () -> ${code});`,
      ...check,
    ];
  const failure = `${file.assertion('fail')}("expected ${error}");`;
  return [
    'try {',
    indented(`${code};\n${failure}`, file.indent),
    `} catch (${error} thrown) {`,
    indented(check[0] ?? '// As expected.', file.indent),
    '}',
  ];
}
