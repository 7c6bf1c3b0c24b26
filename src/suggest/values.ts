// Looks into values, and makes copies with one part changed.
import type { Call, Entry, Type, Value } from '../engine/calls.ts';

type Field = 'items' | 'keys' | 'steps';
export type Path = readonly (readonly [Field, number])[];

/** One part of a call. */
export interface Part {
  value: Value;
  path: Path;
  type: Type;
  /** Names for its place, under which values that suit it are kept. The most exact comes first. */
  places: string[];
}

export const ANY: Type = { kind: 'any' };

export const kindOf = (value: Value): string =>
  value === null ? 'null' : typeof value === 'object' ? value.kind : typeof value;

export function isKind<Kind extends string>(
  value: Value | undefined,
  kind: Kind,
): value is Extract<Value, { kind: Kind }> {
  return value !== undefined && kindOf(value) === kind;
}

export const callOf = (entry: Entry, items: Value[]): Call => ({ kind: 'call', entry: entry.id, items });

/** The types of a call's items, its object's included. */
export function typesOf({ owner, parameters }: Entry): Type[] {
  return owner === undefined ? parameters : [{ kind: 'object', name: owner }, ...parameters];
}

/** The call comes first. A step is no part by itself, but its arguments are. */
export function partsOf(root: Call, entries: ReadonlyMap<string, Entry>): Part[] {
  const parts: Part[] = [];
  function visitArguments({ entry: id, items }: Call, path: Path, isStep: boolean): void {
    const entry = entries.get(id);
    const types = !entry ? [] : isStep ? entry.parameters : typesOf(entry);
    const first = entry?.owner !== undefined && !isStep ? -1 : 0;
    items.forEach((item, at) => visit(item, [...path, ['items', at]], types[at] ?? ANY, [`${id}/${first + at}`]));
  }
  function visit(value: Value, path: Path, type: Type, places: string[]): void {
    parts.push({ value, path, type, places });
    if (isKind(value, 'call')) {
      visitArguments(value, path, false);
      value.steps?.forEach((step, at) => visitArguments(step, [...path, ['steps', at]], true));
    } else if (isKind(value, 'list')) {
      const outer = places.at(-1)!;
      value.items.forEach((item, at) =>
        visit(item, [...path, ['items', at]], type.of?.[0] ?? ANY, [`${outer}[${at}]`, `${outer}[]`]),
      );
    } else if (isKind(value, 'table')) {
      value.items.forEach((item, at) =>
        visit(item, [...path, ['items', at]], type.of?.[1] ?? ANY, [placeUnder(value.keys[at]!)]),
      );
    }
  }
  visit(root, [], ANY, ['']);
  return parts;
}

export const placeUnder = (key: Value): string => `:${JSON.stringify(key)}`;

export function replaced<Root extends Value>(root: Root, [step, ...rest]: Path, value: Value): Root {
  if (!step) return value as Root;
  const [field, at] = step;
  const holder = root as unknown as Record<Field, Value[]>;
  return { ...holder, [field]: holder[field].with(at, replaced(holder[field][at]!, rest, value)) } as unknown as Root;
}

/** The value and all that it holds. */
export function everyValue(value: Value): Value[] {
  if (value === null || typeof value !== 'object') return [value];
  const { items = [], keys = [], steps = [] } = value as Partial<Record<Field, Value[]>>;
  return [value, ...[...keys, ...items, ...steps].flatMap(everyValue)];
}

/** Roughly how much there is to read. */
export function sizeOf(value: Value): number {
  const weigh = (part: Value): number =>
    typeof part === 'string'
      ? 1 + part.length / 8
      : typeof part === 'number'
        ? 1 + String(part).length / 4
        : isKind(part, 'call')
          ? 3
          : 1;
  return everyValue(value).reduce((sum: number, part) => sum + weigh(part), 0);
}

/** The same for two values that an assertion would take for equal, whatever the order of their keys. */
export function identityOf(value: Value): string {
  if (isKind(value, 'table'))
    return `{${value.keys.map((key, at) => `${identityOf(key)}:${identityOf(value.items[at]!)}`).toSorted()}}`;
  if (!isKind(value, 'list')) return JSON.stringify(value);
  const items = value.items.map(identityOf);
  return value.type === 'set' ? `#{${items.toSorted()}}` : `[${items}]`;
}

/** A whole number that its language holds as a fraction is an atom, such as `2.0`. */
export function numberOf(value: Value): number | undefined {
  return typeof value === 'number'
    ? value
    : isKind(value, 'atom') && value.type === 'fraction'
      ? Number(value.text)
      : undefined;
}

export function withNumber(like: Value, number: number): Value {
  return typeof like !== 'number' && Number.isInteger(number)
    ? { kind: 'atom', type: 'fraction', text: `${number}.0` }
    : number;
}
