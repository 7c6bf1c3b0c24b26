// Makes values and calls from nothing but their types.
import type { Call, Entry, Type, Value } from '../engine/calls.ts';
import type { Author } from './author.ts';
import type { Dice } from './dice.ts';
import type { Stock, Vocabulary } from './stock.ts';
import { ANY, callOf, isKind, typesOf } from './values.ts';

/** All that making up a value draws on. */
export interface Palette {
  dice: Dice;
  stock: Stock;
  author: Author;
  /** That of the code around one mutant, or of all the code. */
  vocabulary(): Vocabulary;
  oddities: readonly Value[];
}

const DEEPEST = 3;
const SMALL = [0, 1, 2, 3, 5, 7, 10, -1];
const PLAIN_TEXTS = ['', 'a', 'b', 'abc', 'a b', ' a '];

export function inventNumber({ dice, vocabulary }: Palette, isWhole: boolean): number {
  const near = dice.pick(vocabulary().numbers);
  const number = near === undefined || dice.chance(50) ? dice.pick(SMALL)! : near + dice.pick([0, 0, 1, -1])!;
  return isWhole ? Math.round(number) : number;
}

export function inventText({ dice, stock, vocabulary }: Palette): string {
  const text = dice.oneOf(
    () => dice.pick(vocabulary().texts),
    () => stock.valueFor('=string') as string | undefined,
    () => dice.pick(PLAIN_TEXTS),
  );
  return text ?? dice.pick(PLAIN_TEXTS)!;
}

/** Gives nothing where the project has no way to make such a value. */
export function invent(palette: Palette, type: Type, depth = 0): Value | undefined {
  const { dice, stock } = palette;
  const some = (count: number, of = ANY): Value[] =>
    Array.from({ length: count }, () => invent(palette, of, depth + 1)).filter((item) => item !== undefined);
  switch (type.kind) {
    case 'whole':
    case 'fraction':
      return inventNumber(palette, type.kind === 'whole');
    case 'boolean':
      return dice.chance(50);
    case 'text':
      return inventText(palette);
    case 'letter':
      return /[ -~]/.exec(inventText(palette))?.[0] ?? 'a';
    case 'list':
      return { kind: 'list', type: type.name!, items: some(dice.below(depth < DEEPEST ? 4 : 1), type.of?.[0]) };
    case 'table': {
      const [keys, items] = [some(1, type.of?.[0] ?? { kind: 'text' }), some(1, type.of?.[1])];
      const size = Math.min(keys.length, items.length, dice.below(4));
      return { kind: 'table', type: type.name!, keys: keys.slice(0, size), items: items.slice(0, size) };
    }
    case 'object':
      return (
        (dice.chance(60) ? stock.valueFor(`=${type.name}`) : undefined) ?? inventObject(palette, type.name!, depth)
      );
    default:
      return inventAny(palette, depth);
  }
}

function inventAny(palette: Palette, depth: number): Value | undefined {
  const { dice, stock, author } = palette;
  if (dice.chance(50)) return inventNumber(palette, false);
  const collection = dice.pick(author.collections);
  const value = dice.oneOf(
    () => inventText(palette),
    () => dice.chance(50),
    () => stock.valueFor(dice.pick(['=list', '=table', '=atom'])),
    () =>
      isKind(collection, 'list') || isKind(collection, 'table')
        ? invent(palette, { kind: collection.kind, name: collection.type }, depth + 1)
        : undefined,
  );
  return value ?? inventText(palette);
}

function inventObject(palette: Palette, type: string, depth: number): Call | undefined {
  const { dice, stock } = palette;
  const makers = stock.makersOf(type);
  const direct = makers.filter(({ owner }) => owner === undefined);
  const maker = dice.pick(direct.length > 0 && dice.chance(75) ? direct : makers);
  let made = maker && depth <= DEEPEST ? inventCall(palette, maker, depth) : undefined;
  while (made && depth < DEEPEST && dice.chance(45)) made = withStep(palette, made, depth);
  return made;
}

export function inventCall(palette: Palette, entry: Entry, depth = 0): Call | undefined {
  const items = inventArguments(palette, entry, typesOf(entry), depth);
  return items && callOf(entry, items);
}

/** `types` are the last of the entry's: with its object, or without. */
export function inventArguments(
  palette: Palette,
  entry: Entry,
  types: readonly Type[],
  depth = 0,
): Value[] | undefined {
  const first = entry.parameters.length - types.length;
  const items = types.map((type, at) => {
    const used = palette.dice.chance(type.kind === 'any' ? 90 : 50)
      ? palette.stock.valueFor(`${entry.id}/${first + at}`)
      : undefined;
    return used ?? invent(palette, type, depth + 1);
  });
  return items.includes(undefined) ? undefined : (items as Value[]);
}

/** The same object, with one more method called on it. */
export function withStep(palette: Palette, made: Call, depth = 0): Call {
  const { dice, stock } = palette;
  const methods = stock.membersOf(made).filter(({ kind }) => kind === 'method');
  // A method that takes nothing and gives a value seldom changes anything.
  const acting = methods.filter(({ parameters, gives }) => parameters.length > 0 || !gives || gives.kind === 'nothing');
  const method = dice.pick(acting.length > 0 && dice.chance(90) ? acting : methods);
  const items = method && inventArguments(palette, method, method.parameters, depth);
  const { steps = [] } = made;
  return items ? { ...made, steps: steps.toSpliced(dice.below(steps.length + 1), 0, callOf(method, items)) } : made;
}
