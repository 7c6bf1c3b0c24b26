// Numbers mutants so that a file keeps its slots, and so its switched text, whatever happens to other files.
import type { Slot } from '../../mutants/switching.ts';

interface Range {
  first: Slot;
  count: number;
}

export class SlotLedger {
  #ranges = new Map<string, Range>();

  /** Takes how many slots each file needs, and gives each file's first. The rest follow it. */
  assign(counts: ReadonlyMap<string, number>): Map<string, Slot> {
    this.#ranges = new Map([...this.#ranges].filter(([file, { count }]) => counts.get(file) === count));
    const taken = [...this.#ranges.values()].sort((one, other) => one.first - other.first);
    let next = 0;
    for (const [file, count] of counts) {
      if (this.#ranges.has(file)) continue;
      while (taken[0] && taken[0].first < next + count) {
        const passed = taken.shift()!;
        next = Math.max(next, passed.first + passed.count);
      }
      this.#ranges.set(file, { first: next, count });
      next += count;
    }
    return new Map([...this.#ranges].map(([file, { first }]) => [file, first]));
  }
}
