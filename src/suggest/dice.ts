// Chance that is the same in every run, so that one project always gets the same tests.

export class Dice {
  #state = 1;

  /** From 0 up to, but not including, `bound`. */
  below(bound: number): number {
    this.#state = (this.#state + 0x9e3779b9) | 0;
    let mixed = Math.imul(this.#state ^ (this.#state >>> 16), 0x21f0aaad);
    mixed = Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97);
    return Math.floor((((mixed ^ (mixed >>> 15)) >>> 0) / 2 ** 32) * bound);
  }

  chance(percent: number): boolean {
    return this.below(100) < percent;
  }

  pick<Item>(items: readonly Item[] | undefined): Item | undefined {
    return items?.[this.below(items.length)];
  }

  /** Does one of these things. */
  oneOf<Result>(...ways: (() => Result)[]): Result {
    return this.pick(ways)!();
  }

  /** Keeps a list that would grow without end to a fair sample. */
  admit<Item>(sample: Item[], item: Item, most: number): void {
    sample[sample.length < most ? sample.length : this.below(most)] = item;
  }
}
