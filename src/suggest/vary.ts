// Makes a call that is a little different from another.
import type { Call, List, Table, Type, Value } from '../engine/calls.ts';
import { invent, inventArguments, inventNumber, type Palette, withStep } from './invent.ts';
import {
  ANY,
  callOf,
  isKind,
  numberOf,
  type Part,
  partsOf,
  placeUnder,
  replaced,
  typesOf,
  withNumber,
} from './values.ts';
import { varyText } from './vary-text.ts';

export function vary(palette: Palette, call: Call): Call {
  const { dice, stock } = palette;
  const part = dice.pick(partsOf(call, stock.entries))!;
  const value = part.path.length === 0 ? varyLast(palette, call) : varyPart(palette, part);
  const varied = value === undefined ? call : replaced(call, part.path, value);
  return dice.chance(35) ? vary(palette, varied) : varied;
}

function varyPart(palette: Palette, part: Part): Value | undefined {
  const { dice, stock, author, oddities } = palette;
  const { value, type, places } = part;
  if (dice.chance(20)) return stock.valueFor(dice.pick(places));
  const isOdd = type.kind === 'any' || (oddities.includes(null) && /text|object/.test(type.kind));
  if (isOdd && oddities.length > 0 && dice.chance(type.kind === 'any' ? 8 : 3)) return dice.pick(oddities);

  const number = numberOf(value);
  if (number !== undefined) return withNumber(value, varyNumber(palette, number, type));
  if (typeof value === 'boolean') return dice.chance(70) || type.kind !== 'any' ? !value : stock.valueFor(places[0]);
  if (typeof value === 'string' && type.kind !== 'letter') return varyText(palette, value);
  if (isKind(value, 'list')) return varyList(palette, value, part);
  if (isKind(value, 'table')) return varyTable(palette, value, type);
  if (isKind(value, 'call'))
    return type.kind === 'object' && dice.chance(25) ? invent(palette, type, 1) : varyObject(palette, value);
  if (isKind(value, 'atom') && value.type === 'function') return dice.pick(author.functions);
  return (
    (type.kind === 'any' ? stock.valueFor(dice.pick([...places, '=atom'])) : undefined) ?? invent(palette, type, 1)
  );
}

function varyNumber(palette: Palette, number: number, { kind }: Type): number {
  const isWhole = kind === 'whole' || (Number.isInteger(number) && palette.dice.chance(90));
  const varied = palette.dice.oneOf(
    () => number + palette.dice.pick([1, -1, 2, isWhole ? -2 : 0.5])!,
    () => palette.dice.pick([-number, number * 2, isWhole ? number * 10 : number / 2])!,
    () => inventNumber(palette, isWhole),
    () => inventNumber(palette, isWhole),
  );
  return Number(varied.toPrecision(12)) + 0 || 0;
}

function varyList(palette: Palette, list: List, { type, places }: Part): List {
  const { dice, stock } = palette;
  const { items } = list;
  const at = dice.below(items.length);
  const added = (item: Value | undefined): Value[] =>
    item === undefined ? items : items.toSpliced(dice.below(items.length + 1), 0, item);
  const another = (): Value | undefined =>
    stock.valueFor(`${places.at(-1)}[]`) ?? invent(palette, type.of?.[0] ?? ANY, 1);
  const varied = dice.oneOf(
    () => items.toSpliced(at, 1),
    () => items.slice(0, at),
    () => added(items[at]),
    () => added(another()),
    () => added(another()),
    () => items.toReversed(),
  );
  return { ...list, items: list.type === 'set' ? distinct(varied) : varied };
}

const distinct = (items: Value[]): Value[] => [...new Map(items.map((item) => [JSON.stringify(item), item])).values()];

function varyTable(palette: Palette, table: Table, type: Type): Table {
  const { dice, stock, vocabulary } = palette;
  const at = dice.below(table.keys.length);
  const without = (index: number, from = table): Table =>
    index < 0 ? from : { ...from, keys: from.keys.toSpliced(index, 1), items: from.items.toSpliced(index, 1) };
  const added = (key: Value | undefined, item: Value | undefined, to = table): Table => {
    if (key === undefined || item === undefined || (table.type === 'object' && typeof key !== 'string')) return to;
    const rest = without(
      to.keys.findIndex((each) => placeUnder(each) === placeUnder(key)),
      to,
    );
    return { ...rest, keys: [...rest.keys, key], items: [...rest.items, item] };
  };
  if (type.of)
    return dice.chance(40) ? without(at) : added(invent(palette, type.of[0]!, 2), invent(palette, type.of[1]!, 2));

  const word = dice.pick(dice.chance(50) ? vocabulary().words : vocabulary().texts) ?? 'a';
  const [model] = table.keys;
  const key =
    isKind(model, 'atom') && model.type === 'keyword'
      ? /^[\w-]+$/.test(word)
        ? { ...model, text: `:${word}` }
        : model
      : word;
  const [usedKey, usedItem] = dice.pick(stock.pairs) ?? [];
  return dice.oneOf(
    () => without(at),
    () => added(usedKey, usedItem),
    () => added(usedKey, usedItem),
    () => added(key, stock.valueFor(placeUnder(key)) ?? invent(palette, ANY, 1)),
    () => added(dice.chance(50) ? key : usedKey, table.items[at], without(at)),
  );
}

function varyObject(palette: Palette, made: Call): Call {
  const { steps = [] } = made;
  const isCut = steps.length > 0 && palette.dice.chance(steps.length * 15);
  return isCut ? { ...made, steps: steps.toSpliced(palette.dice.below(steps.length), 1) } : withStep(palette, made);
}

/** Changes which call it is: its number of arguments, its method, or what is then done with its result. */
function varyLast(palette: Palette, call: Call): Call | undefined {
  const { dice, stock } = palette;
  const entry = stock.entries.get(call.entry)!;
  const [self] = call.items;
  const on = (object: Call): Call | undefined => {
    const member = dice.pick(stock.membersOf(object));
    const items = member && inventArguments(palette, member, member.parameters);
    return items && callOf(member, [object, ...items]);
  };
  if (entry.owner !== undefined && isKind(self, 'call') && dice.chance(50))
    return on(dice.chance(50) ? self : asStep(call));
  if (stock.membersOf(call).length > 0) return on(call);
  if (!palette.author.takesAnyNumber || entry.kind === 'property') return undefined;
  if (call.items.length > typesOf(entry).length && dice.chance(50)) return { ...call, items: call.items.slice(0, -1) };
  const position = call.items.length - typesOf(entry).length + entry.parameters.length;
  const item =
    stock.valueFor(`${entry.id}/${position}`) ??
    (position < entry.parameters.length ? invent(palette, ANY) : undefined);
  return item === undefined ? undefined : { ...call, items: [...call.items, item] };
}

/** The object of a method's call, as that call leaves it. */
export function asStep(call: Call): Call {
  const [self, ...items] = call.items as [Call, ...Value[]];
  return { ...self, steps: [...(self.steps ?? []), { kind: 'call', entry: call.entry, items }] };
}
