// Writes a draft as a test.
import type { Entry } from '../../../engine/calls.ts';
import { type Draft, PINS, type WrittenTest } from '../../../suggest/author.ts';
import { type Dialect, enclosed, indented, spell, unused } from '../../../suggest/spelling.ts';
import { ANY, everyValue, isKind } from '../../../suggest/values.ts';
import { assertionsOf, testFunction } from './assertions.ts';
import type { TestFile } from './test-file.ts';

const LONGEST_TITLE = 76;
const LONGEST_LINE = 90;
const RESERVED = 'case class default function import new package return switch'.split(' ');

function dialectOf(file: TestFile): Dialect {
  const last = /,\r?\n\s*[\]}]/.test(file.home.model) || file.home.model === '' ? ',' : '';
  const list = (open: string, items: string[], close: string): string =>
    enclosed(open, items, close, file.indent, last);
  const applied = (callee: string, items: string[]): string =>
    items.length === 1 && /^[[{]/.test(items[0]!)
      ? `${callee}(${items[0]})`
      : enclosed(`${callee}(`, items, ')', file.indent);
  const keyOf = (quoted: string): string => {
    const key = quoted.slice(1, -1);
    return key === '__proto__' ? `[${quoted}]` : /^[a-z_$][\w$]*$/i.test(key) ? key : quoted;
  };
  return {
    literal(value, _, items, keys) {
      if (typeof value === 'string') return file.quoted(value);
      if (isKind(value, 'atom')) return value.text;
      if (isKind(value, 'list'))
        return value.type === 'set' ? `new Set(${list('[', items, ']')})` : list('[', items, ']');
      if (!isKind(value, 'table')) return String(value);
      if (value.type === 'map')
        return `new Map(${list(
          '[',
          keys.map((key, at) => `[${key}, ${items[at]}]`),
          ']',
        )})`;
      return keys.length === 0
        ? '{}'
        : list(
            '{ ',
            keys.map((key, at) => `${keyOf(key)}: ${items[at]}`),
            ' }',
          );
    },
    call({ kind, name, file: source }, items) {
      if (kind === 'property') return `${items[0]}.${name}`;
      if (kind === 'method') return applied(`${items[0]}.${name}`, items.slice(1));
      return applied(`${kind === 'constructor' ? 'new ' : ''}${file.reference(source!, name)}`, items);
    },
    declaration: (name, _, code) => `const ${name} = ${code}${file.semicolon}`,
    statement: (code) => code + file.semicolon,
  };
}

/** `titles` has those that are in use. */
export function writeTest(
  file: TestFile,
  { call, reply, mutants }: Draft,
  entries: ReadonlyMap<string, Entry>,
  titles: Set<string>,
): WrittenTest {
  const [dialect, assertions] = [dialectOf(file), assertionsOf(file)];
  const { value = null, error, isLate } = reply;
  const { setUp, code } = spell(call, ANY, dialect, entries, [...file.names, ...RESERVED]);
  const expected = spell(value, ANY, dialect, entries).code;
  const isPrimitive =
    value === null || typeof value !== 'object' || (isKind(value, 'atom') && !/date|pattern/.test(value.type));
  const depth = isPrimitive
    ? 0
    : everyValue(value).some((part) => isKind(part, 'atom') && part.type === 'undefined')
      ? 2
      : 1;
  const checkOf = (subject: string, isMade: boolean): string => {
    if (!error) return assertions.equal(isLate && !isMade ? `await ${subject}` : subject, expected, depth);
    return assertions[isLate ? 'rejects' : 'throws'](isLate || isMade ? subject : `() => ${subject}`, error.message);
  };
  let check = checkOf(code, false);
  if (code.includes('\n') || check.split('\n')[0]!.length > LONGEST_LINE) {
    const local = unused(error ? 'attempt' : 'result', new Set(file.names));
    setUp.push(
      `const ${local} = ${error && !isLate ? '() => ' : isLate && !error ? 'await ' : ''}${code}${file.semicolon}`,
    );
    check = checkOf(local, true);
  }

  const flat = (text: string): string =>
    text
      .replaceAll(/,?\n\s*(?=[\])])|(?<=[[(])\n\s*/g, '')
      .replaceAll(/,?\n\s*(?=\})/g, ' ')
      .replaceAll(/\s+/g, ' ');
  const wordings = [`${flat(code)} ${error ? 'throws' : `gives ${flat(expected)}`}`, flat(code)];
  const { scene, definition } = mutants[0]!;
  const title =
    wordings.find(({ length }) => length <= LONGEST_TITLE) ??
    `${error ? 'throws' : 'keeps its result'} in a case that rests on ${scene?.routine?.name ?? definition}`;
  const name = unused(title, titles, ' #');
  const body = indented([`// ${PINS}`, ...setUp, check + file.semicolon].join('\n'), file.indent);
  const isPlain = file.home.runner === 'mocha' && /\bit\(.*function ?\(/.test(file.home.model);
  const opening = `${isLate ? 'async ' : ''}${isPlain ? (/function\(/.test(file.home.model) ? 'function()' : 'function ()') : '() =>'}`;
  return { name, code: `${testFunction(file)}(${file.quoted(name)}, ${opening} {\n${body}\n})${file.semicolon}` };
}
