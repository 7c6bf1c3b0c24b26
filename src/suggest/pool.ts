// The calls worth building on: those that were the first to do something, and some that reach each mutant.
import type { Call, Reply } from '../engine/calls.ts';
import type { Slot } from '../mutants/switching.ts';
import type { Dice } from './dice.ts';
import type { Nudge } from './steer.ts';
import { sizeOf } from './values.ts';

const MOST_PER_SLOT = 24;

export interface Candidate {
  call: Call;
  /** The test file of the call that it stems from. */
  home?: string | undefined;
  /** Whether it stems from a call that no test made itself. */
  isInner?: boolean;
  nudge?: Nudge;
}

/** A candidate, and what the original made of it. */
export interface Tried extends Candidate {
  reply: Reply;
}

export class Pool {
  readonly all: Tried[] = [];
  readonly #bySlot = new Map<Slot, Tried[]>();
  readonly #features = new Set<number | string>();
  readonly #dice: Dice;

  constructor(dice: Dice) {
    this.#dice = dice;
  }

  /** How many different things the calls have done so far. */
  get breadth(): number {
    return this.#features.size;
  }

  /** Says whether the call did something new. */
  add(tried: Tried, wanted: ReadonlySet<Slot>): boolean {
    const { reached = [], unchanged = [], seen = [] } = tried.reply;
    const before = this.#features.size;
    const same = new Set(unchanged);
    for (const slot of reached) this.#features.add(same.has(slot) ? ~slot : slot);
    for (const [slot, result, left, right] of seen)
      if (typeof result === 'boolean') this.#features.add(`${slot} ${result} ${left === right}`);
    this.#features.add(`${tried.call.entry} ${tried.reply.error?.type}`);
    const isNew = this.#features.size > before;
    if (isNew) this.all.push(tried);

    for (const slot of reached) {
      const sample = this.#bySlot.get(slot) ?? this.#bySlot.set(slot, []).get(slot)!;
      // A call in which the mutant may give another value is nearer to showing it.
      const isTelling =
        wanted.has(slot) &&
        !same.has(slot) &&
        !tried.reply.error &&
        sample.every(({ reply }) => reply.trace !== tried.reply.trace);
      if (isNew || isTelling) this.#dice.admit(sample, tried, MOST_PER_SLOT);
    }
    return isNew;
  }

  reaches(slot: Slot): boolean {
    return this.#bySlot.get(slot)?.length !== undefined;
  }

  /** Of two, the smaller, in which a change is likelier to fall where it matters. */
  pick(slot?: Slot): Tried | undefined {
    const sample = slot === undefined ? this.all : this.#bySlot.get(slot);
    const [one, other] = [this.#dice.pick(sample), this.#dice.pick(sample)];
    return one && other && sizeOf(other.call) < sizeOf(one.call) ? other : one;
  }
}
