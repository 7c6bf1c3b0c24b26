// Hands work to the lanes so that each stays with one unit for as long as it can.
import type { Lane } from './lane.ts';

interface Line<Item> {
  items: Item[];
  lanes: number;
}

export class Queue<Key, Item> {
  readonly #lines = new Map<Key, Line<Item>>();
  readonly #costOf: (key: Key) => number;
  #busy = 0;
  #waiting: (() => void)[] = [];

  constructor(costOf: (key: Key) => number) {
    this.#costOf = costOf;
  }

  add(key: Key, item: Item): void {
    const line = this.#lines.get(key) ?? { items: [], lanes: 0 };
    this.#lines.set(key, line);
    line.items.push(item);
    this.#wake();
  }

  countFor(key: Key): number {
    return this.#lines.get(key)?.items.length ?? 0;
  }

  /** Resolves when nothing is left. `work` may add more. */
  async drain(lanes: readonly Lane[], work: (lane: Lane, item: Item) => Promise<void>): Promise<void> {
    await Promise.all(lanes.map((lane) => this.#serve(lane, work)));
  }

  async #serve(lane: Lane, work: (lane: Lane, item: Item) => Promise<void>): Promise<void> {
    for (;;) {
      const line = lane.isAdmitted ? this.#heaviest() : undefined;
      if (!line && this.#busy === 0 && !this.#heaviest()) return this.#wake();
      if (!line) {
        await new Promise<void>((resolve) => this.#waiting.push(resolve));
        continue;
      }
      // Two lanes on one unit work from opposite ends, so that each has neighbours to learn from.
      const fromEnd = line.lanes++ % 2 === 1;
      this.#busy++;
      while (line.items.length > 0 && lane.isAdmitted) {
        await work(lane, (fromEnd ? line.items.pop() : line.items.shift())!);
        this.#wake();
      }
      this.#busy--;
      line.lanes--;
      this.#wake();
    }
  }

  #heaviest(): Line<Item> | undefined {
    let [heaviest, most]: [Line<Item> | undefined, number] = [undefined, 0];
    for (const [key, line] of this.#lines) {
      // Joining another lane means loading the unit again, which a unit that nobody has yet must be anyway.
      const weight = (line.items.length * this.#costOf(key)) / (1 + 4 * line.lanes);
      if (line.items.length > 0 && weight >= most) [heaviest, most] = [line, weight];
    }
    return heaviest;
  }

  #wake(): void {
    for (const resolve of this.#waiting.splice(0)) resolve();
  }
}
