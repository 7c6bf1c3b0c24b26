// Makes calls that are a little simpler than another.
import type { Call, Value } from '../engine/calls.ts';
import type { Stock } from './stock.ts';
import { isKind, type Part, partsOf, replaced, sizeOf } from './values.ts';

const MOST = 150;

/** The smallest first. */
export function simpler(call: Call, stock: Stock): Call[] {
  return partsOf(call, stock.entries)
    .flatMap((part) => lesserOf(part, stock).map((value) => replaced(call, part.path, value)))
    .map((each) => ({ each, size: sizeOf(each) }))
    .toSorted((one, other) => one.size - other.size)
    .slice(0, MOST)
    .map(({ each }) => each);
}

function lesserOf({ value, type, path }: Part, { entries, habits }: Stock): Value[] {
  const eachWithout = <Item>(items: readonly Item[]): Item[][] => [
    ...(items.length > 3 ? [items.slice(0, items.length >> 1), items.slice(items.length >> 1)] : []),
    ...items.map((_, at) => items.toSpliced(at, 1)),
  ];
  if (typeof value === 'string')
    return value.includes(' ') && type.kind !== 'letter'
      ? eachWithout(value.split(' ')).map((words) => words.join(' '))
      : [];
  if (isKind(value, 'list')) return eachWithout(value.items).map((items) => ({ ...value, items }));
  if (isKind(value, 'table')) {
    const inner = type.kind === 'any' ? value.items.filter((item) => isKind(item, 'table')) : [];
    const cut = eachWithout([...value.keys.keys()]).map((kept) => ({
      ...value,
      keys: kept.map((at) => value.keys[at]!),
      items: kept.map((at) => value.items[at]!),
    }));
    return [...inner, ...cut];
  }
  if (!isKind(value, 'call')) return [];
  const entry = entries.get(value.entry)!;
  const [self] = value.items;
  // A link in a chain of calls that each give their own kind of object.
  const unlinked =
    path.length > 0 && isKind(self, 'call') && entry.owner !== undefined && entry.owner === entry.gives?.name
      ? [{ ...self, steps: [...(self.steps ?? []), ...(value.steps ?? [])] }]
      : [];
  const shorter =
    value.items.length > (habits.leastItems.get(entry.id) ?? Infinity)
      ? [{ ...value, items: value.items.slice(0, -1) }]
      : [];
  return [...unlinked, ...shorter, ...eachWithout(value.steps ?? []).map((steps) => ({ ...value, steps }))];
}
