// What there is to make calls from: the project's entries, the values that its tests use, and the words in its code.
import type { Call, Entry, Reply, Value } from '../engine/calls.ts';
import type { Dice } from './dice.ts';
import { Habits } from './habits.ts';
import { everyValue, isKind, kindOf, partsOf } from './values.ts';

const MOST_PER_PLACE = 300;

/** The literals and names in some source text. */
export interface Vocabulary {
  texts: string[];
  numbers: number[];
  words: string[];
}

export function vocabularyOf(code: string): Vocabulary {
  const found = (pattern: RegExp): string[] => [
    ...new Set(Array.from(code.matchAll(pattern), (match) => match.at(-1)!)),
  ];
  return {
    texts: found(/(["'])((?:(?!\1)[^\\\n]){1,40})\1/g),
    numbers: found(/(?<![\w.])\d[\d_]{0,11}(?:\.\d{1,6})?/g).map((digits) => Number(digits.replaceAll('_', ''))),
    words: found(/(?<=[.:|(])[a-z][\w-]{1,24}/gi),
  };
}

export class Stock {
  readonly entries = new Map<string, Entry>();
  /** The keys of the tests' records, each with a value that it had. */
  readonly pairs: [Value, Value][] = [];
  readonly habits = new Habits(this.entries);
  readonly #members = new Map<string, Entry[]>();
  readonly #makers = new Map<string, Entry[]>();
  readonly #values = new Map<string, Value[]>();
  readonly #known = new Set<string>();
  readonly #dice: Dice;

  constructor(dice: Dice) {
    this.#dice = dice;
  }

  addEntries(entries: readonly Entry[] = []): void {
    for (const entry of entries.filter(({ id }) => !this.entries.has(id))) {
      this.entries.set(entry.id, entry);
      if (entry.owner !== undefined) file(this.#members, entry.owner, entry);
      for (const type of typesGivenBy(entry)) file(this.#makers, type, entry);
    }
  }

  /** Where functions have no types, only a call shows what one gives. */
  learnFrom({ entry: id }: Call, { value }: Reply): void {
    const entry = this.entries.get(id);
    if (!entry || entry.gives || !isKind(value, 'opaque')) return;
    entry.gives = { kind: 'object', name: value.type };
    file(this.#makers, value.type, entry);
  }

  /** The tests may use more than a new test could, such as a private class. */
  canWrite(value: Value): boolean {
    return everyValue(value).every((part) => !isKind(part, 'call') || this.entries.has(part.entry));
  }

  addSeed(call: Call): void {
    this.habits.add(call);
    this.addValuesOf(call);
  }

  addValuesOf(call: Call): void {
    for (const { value, places, path } of partsOf(call, this.entries)) {
      const entry = isKind(value, 'call') ? this.entries.get(value.entry) : undefined;
      const general = entry ? typesGivenBy(entry).map((type) => `=${type}`) : [`=${kindOf(value)}`];
      const text = JSON.stringify(value);
      for (const place of [...(path.length > 0 ? places : []), ...general].filter(
        (each) => !this.#known.has(each + text),
      )) {
        this.#known.add(place + text);
        if (!this.#values.has(place)) this.#values.set(place, []);
        this.#dice.admit(this.#values.get(place)!, value, MOST_PER_PLACE);
      }
      if (isKind(value, 'table'))
        value.keys.forEach((key, at) => this.#dice.admit(this.pairs, [key, value.items[at]!], MOST_PER_PLACE * 10));
    }
  }

  /** `place` is one of a part's places, or `=` and a kind of value or a type of object. */
  valueFor(place: string | undefined): Value | undefined {
    return this.#dice.pick(this.#values.get(place ?? ''));
  }

  /** The methods and properties of what the call gives. */
  membersOf({ entry: id }: Call, type?: string): Entry[] {
    const entry = this.entries.get(id);
    return [...new Set([...(type === undefined ? [] : [type]), ...(entry ? typesGivenBy(entry) : [])])].flatMap(
      (each) => this.#members.get(each) ?? [],
    );
  }

  makersOf(type: string): readonly Entry[] {
    return this.#makers.get(type) ?? [];
  }
}

function typesGivenBy({ gives, also = [] }: Entry): string[] {
  return gives?.kind === 'object' ? [gives.name!, ...also] : [];
}

function file<Item>(index: Map<string, Item[]>, key: string, item: Item): void {
  const items = index.get(key) ?? [];
  if (!items.includes(item)) index.set(key, [...items, item]);
}
