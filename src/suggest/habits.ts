// How the tests call the code, so that a made-up call can be told from one that they might have made.
import type { Call, Entry, Value } from '../engine/calls.ts';
import { isKind, kindOf, type Part, partsOf, placeUnder } from './values.ts';

export class Habits {
  /** By entry: the fewest items with which the tests call it. */
  readonly leastItems = new Map<string, number>();
  /** By place: the sorts of value that the tests have there, and the keys that all of their records there have. */
  readonly #sorts = new Map<string, Set<string>>();
  readonly #keys = new Map<string, string[]>();
  readonly #entries: ReadonlyMap<string, Entry>;

  constructor(entries: ReadonlyMap<string, Entry>) {
    this.#entries = entries;
  }

  add(call: Call): void {
    this.leastItems.set(call.entry, Math.min(call.items.length, this.leastItems.get(call.entry) ?? Infinity));
    for (const { value, places } of partsOf(call, this.#entries).slice(1)) {
      const place = places.at(-1)!;
      this.#sorts.set(place, (this.#sorts.get(place) ?? new Set<string>()).add(sortOf(value)));
      const keys = keysOf(value);
      if (keys) this.#keys.set(place, this.#keys.get(place)?.filter((key) => keys.includes(key)) ?? keys);
    }
  }

  /** How many of the call's parts are unlike anything that the tests have in that place. */
  strangeness(call: Call): number {
    return partsOf(call, this.#entries).filter((part) => this.#isStrange(part)).length;
  }

  #isStrange({ value, places, type }: Part): boolean {
    const [sorts, needed] = [this.#sorts.get(places.at(-1)!), this.#keys.get(places.at(-1)!)];
    if (!sorts || type.kind !== 'any') return value === null || (isKind(value, 'atom') && value.type === 'undefined');
    const keys = keysOf(value);
    return !sorts.has(sortOf(value)) || (keys !== undefined && needed!.some((key) => !keys.includes(key)));
  }
}

const keysOf = (value: Value): string[] | undefined =>
  isKind(value, 'table') ? value.keys.map(placeUnder) : undefined;

/** Where the tests only ever count, a fraction or a negative number is as strange as a text. */
function sortOf(value: Value): string {
  if (typeof value !== 'number') return kindOf(value);
  return !Number.isInteger(value) ? 'fraction' : value < 0 ? 'negative' : 'count';
}
