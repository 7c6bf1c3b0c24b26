// Java's words for values and calls. Each literal has its parameter's very type, so that it picks the same overload.
import type { Type, Value } from '../../../engine/calls.ts';
import { type Dialect, enclosed } from '../../../suggest/spelling.ts';
import { ANY, isKind } from '../../../suggest/values.ts';
import type { TestClass } from './test-class.ts';

const COLLECTIONS: Record<string, string> = { list: 'java.util.List', set: 'java.util.Set', map: 'java.util.Map' };

/** In ASCII, whatever encoding the compiler expects. A line break must not be written as a Unicode escape. */
export function quoted(text: string, mark = '"'): string {
  const inner = JSON.stringify(text)
    .slice(1, -1)
    .replaceAll(/[^ -~]/g, (each) => `\\u${each.charCodeAt(0).toString(16).padStart(4, '0')}`);
  return mark + (mark === "'" && text === "'" ? "\\'" : inner) + mark;
}

export function dialectOf(file: TestClass, isExpected: boolean): Dialect {
  const list = (open: string, items: readonly string[], close = ')'): string => {
    const laidOut = enclosed(open, items, close, file.indent.repeat(2));
    return close === ')' ? laidOut.replace(/\n\)$/, ')') : laidOut;
  };
  const typeName = ({ kind, name = 'Object', of = [] }: Type): string =>
    kind === 'list' && name === 'array'
      ? `${typeName(of[0]!)}[]`
      : file.named(kind === 'list' || kind === 'table' ? COLLECTIONS[name]! : name);

  function scalar(value: Value, type: Type): string {
    if (value === null) return isExpected ? 'null' : `(${typeName(type)}) null`;
    if (typeof value === 'string') return quoted(value, type.kind === 'letter' ? "'" : '"');
    if (isKind(value, 'atom'))
      return value.type === 'letter'
        ? quoted(value.text, "'")
        : value.type === 'class'
          ? file.named(value.text)
          : value.text;
    const name = type.name?.replace(/^java\.lang\./, '').toLowerCase();
    if (typeof value !== 'number' || isExpected) return String(value);
    if (name === 'short' || name === 'byte') return `(${name}) ${value}`;
    if (name === 'long' || name === 'float') return `${value}${name === 'long' ? 'L' : 'f'}`;
    return /^-?\d+$/.test(String(value)) && (name === 'double' || Math.abs(value) >= 2 ** 31)
      ? `${value}.0`
      : String(value);
  }

  return {
    literal(value, type = ANY, items, keys) {
      const made = (kind: string, from: string): string => `new ${file.named(`java.util.${kind}`)}<>(${from})`;
      if (isKind(value, 'table')) {
        const pairs = keys.flatMap((key, at) => [key, items[at]!]);
        const map =
          keys.length === 1
            ? list(`${file.named('java.util.Collections')}.singletonMap(`, pairs)
            : keys.length > 0
              ? list(`${file.named('java.util.Map')}.of(`, pairs)
              : '';
        return isExpected && map ? map : made('LinkedHashMap', map);
      }
      if (!isKind(value, 'list')) return scalar(value, type);
      if (type.name === 'array') return list(`new ${typeName(type)} {`, items, '}');
      const fixed = items.length > 0 ? list(`${file.named('java.util.Arrays')}.asList(`, items) : '';
      if (value.type === 'set' || (type.name === 'set' && !isExpected)) return made('LinkedHashSet', fixed);
      return isExpected && fixed ? fixed : made('ArrayList', fixed);
    },
    call({ kind, name }, items) {
      if (kind === 'constant') return file.named(name);
      if (kind === 'property') return `${items[0]}.${name}`;
      if (kind === 'method')
        return list(`${items[0]}.${name}(`, items.slice(1)).replace(/^([^\n]*\.\w+\()\n\s*(.{0,30}\))$/, '$1$2');
      return list(`${kind === 'constructor' ? 'new ' : ''}${file.named(name)}(`, items);
    },
    declaration: (name, { gives }, code) => `${typeName(gives!)} ${name} = ${code};`,
    statement: (code) => `${code};`,
  };
}
