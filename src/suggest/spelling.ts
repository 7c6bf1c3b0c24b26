// Lays a call out as source code, given a language's words for its parts.
import type { Call, Entry, Type, Value } from '../engine/calls.ts';
import { ANY, isKind, typesOf } from './values.ts';

const WIDTH = 72;

export interface Dialect {
  /** `keys` and `items` are the value's own, already spelt. */
  literal(value: Exclude<Value, Call>, type: Type, items: string[], keys: string[]): string;
  call(entry: Entry, items: string[]): string;
  /** These two are for languages whose objects have methods. */
  declaration?(name: string, entry: Entry, code: string): string;
  statement?(code: string): string;
}

export interface Spelt {
  /** The statements that must come first. */
  setUp: string[];
  code: string;
}

/** An object on which methods are called for their effects gets a variable. `taken` has the names that are in use. */
export function spell(
  root: Value,
  rootType: Type,
  dialect: Dialect,
  entries: ReadonlyMap<string, Entry>,
  taken: Iterable<string> = [],
): Spelt {
  const setUp: string[] = [];
  const names = new Set(taken);
  function visit(value: Value, type: Type): string {
    if (isKind(value, 'list'))
      return dialect.literal(
        value,
        type,
        value.items.map((item) => visit(item, type.of?.[0] ?? ANY)),
        [],
      );
    if (isKind(value, 'table')) {
      const [keys, items] = [value.keys, value.items].map((side, at) =>
        side.map((item) => visit(item, type.of?.[at] ?? ANY)),
      );
      return dialect.literal(value, type, items!, keys!);
    }
    if (!isKind(value, 'call')) return dialect.literal(value, type, [], []);
    const entry = entries.get(value.entry)!;
    const code = dialect.call(
      entry,
      value.items.map((item, at) => visit(item, typesOf(entry)[at] ?? ANY)),
    );
    if (!value.steps?.length) return code;
    const name = unused(variableFor(entry), names);
    setUp.push(dialect.declaration!(name, entry, code));
    for (const step of value.steps) {
      const method = entries.get(step.entry)!;
      const items = step.items.map((item, at) => visit(item, method.parameters[at] ?? ANY));
      setUp.push(dialect.statement!(dialect.call(method, [name, ...items])));
    }
    return name;
  }
  return { code: visit(root, rootType), setUp };
}

function variableFor({ gives, name }: Entry): string {
  const word =
    /[A-Z][A-Za-z\d]*$/.exec(gives?.name?.replace(/<.*/, '') ?? '')?.[0] ?? /[A-Z][a-z]+$/.exec(name)?.[0] ?? 'Subject';
  return word[0]!.toLowerCase() + word.slice(1);
}

/** Adds the name that it gives to `taken`. */
export function unused(wanted: string, taken: Set<string>, gap = ''): string {
  let name = wanted;
  for (let count = 2; taken.has(name); count++) name = `${wanted}${gap}${count}`;
  taken.add(name);
  return name;
}

export const indented = (code: string, unit: string): string => code.replaceAll(/^(?=.)/gm, unit);

/** On one line if that is short, else with an item on each. */
export function enclosed(open: string, items: readonly string[], close: string, unit: string, last = ''): string {
  const line = open + items.join(', ') + close;
  if (items.length === 0 || (line.length <= WIDTH && !line.includes('\n'))) return line;
  return `${open.trimEnd()}\n${indented(items.join(',\n') + last, unit)}\n${close.trimStart()}`;
}

/** The step by which a file's lines are indented. */
export function indentOf(code: string, usual: string): string {
  return /^(?:\t| {2,4}(?! ))(?=[^\s*])/m.exec(code)?.[0] ?? usual;
}
