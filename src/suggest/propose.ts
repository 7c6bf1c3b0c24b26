// Chooses the calls to try next.
import type { Call, Entry } from '../engine/calls.ts';
import type { Slot } from '../mutants/switching.ts';
import type { Aim } from './aims.ts';
import { inventCall, type Palette } from './invent.ts';
import type { Candidate, Pool, Tried } from './pool.ts';
import { aimedBy, matchingTexts, nudgesOf } from './steer.ts';
import type { Vocabulary } from './stock.ts';
import { callOf, isKind, partsOf, replaced, sizeOf } from './values.ts';
import { varyWord } from './vary-text.ts';
import { asStep, vary } from './vary.ts';

const LARGEST_CALL = 250;
/** How often one comparison is steered towards its boundary. */
const MOST_STEERS = 6;
const NEAR_MISS_TRIES = 150;

export class Proposer {
  readonly #queue: Candidate[] = [];
  readonly #proposed = new Set<string>();
  readonly #steers = new Map<Slot, number>();
  readonly #pool: Pool;
  readonly #palette: Omit<Palette, 'vocabulary' | 'oddities'>;
  readonly #vocabulary: Vocabulary;

  constructor(pool: Pool, palette: Omit<Palette, 'vocabulary' | 'oddities'>, vocabulary: Vocabulary) {
    [this.#pool, this.#palette, this.#vocabulary] = [pool, palette, vocabulary];
  }

  enqueue(candidate: Candidate): void {
    const key = JSON.stringify(candidate.call);
    if (this.#proposed.has(key) && !candidate.nudge) return;
    this.#proposed.add(key);
    this.#queue.push(candidate);
  }

  /** What has been queued, up to twice `size`, and new calls for at least half of `size`. */
  next(aims: readonly Aim[], size: number): Candidate[] {
    const batch = this.#queue.splice(0, size * 2);
    const waiting = this.#queue.splice(0);
    const { dice } = this.#palette;
    const wanted = Math.max(size - batch.length, size / 2);
    for (let tries = 0; this.#queue.length < wanted && tries < wanted * 4; tries++) {
      const candidate = this.#make(dice.pick(aims)!);
      if (candidate && sizeOf(candidate.call) < LARGEST_CALL) this.enqueue(candidate);
    }
    return [...batch, ...this.#queue.splice(0, Infinity, ...waiting)];
  }

  /** Queues what a reply suggests: a look into its result, or a step towards a boundary. */
  followUp(tried: Tried, isNew: boolean, reachesAim: boolean): void {
    const { stock, dice } = this.#palette;
    const { call, reply, nudge, home, isInner } = tried;
    const follow = (calls: readonly Call[]): void =>
      calls.forEach((each) => this.enqueue({ call: each, home, isInner }));
    if (nudge) follow(aimedBy(nudge, reply));
    if (isNew || (reachesAim && dice.chance(10))) follow(this.#looksInto(tried));
    if (!isNew && !(reachesAim && dice.chance(5))) return;

    const slots = new Set(
      reply.seen?.map(([slot]) => slot).filter((slot) => (this.#steers.get(slot) ?? 0) < MOST_STEERS),
    );
    for (const slot of slots) this.#steers.set(slot, (this.#steers.get(slot) ?? 0) + 1);
    const isWanted = (slot: Slot): boolean => slots.has(slot);
    follow(matchingTexts(call, reply, stock.entries, isWanted));
    for (const each of nudgesOf(call, reply, stock.entries, isWanted))
      this.enqueue({ call: each.call, home, isInner, nudge: each });
  }

  /** An assertion needs data. So an object is asked about itself, and so is one that a method may have changed. */
  #looksInto({ call, reply: { value } }: Tried): Call[] {
    const { stock } = this.#palette;
    const asked = (object: Call, type?: string): Call[] =>
      stock
        .membersOf(object, type)
        .filter(({ parameters, gives }) => parameters.length === 0 && gives?.kind !== 'nothing')
        .map((member) => callOf(member, [object]));
    const entry = stock.entries.get(call.entry)!;
    const mayChange =
      entry.kind === 'method' &&
      isKind(call.items[0], 'call') &&
      value !== undefined &&
      (entry.parameters.length > 0 || isKind(value, 'opaque') || isKind(value, 'atom'));
    return [...(isKind(value, 'opaque') ? asked(call, value.type) : []), ...(mayChange ? asked(asStep(call)) : [])];
  }

  #make(aim: Aim): Candidate | undefined {
    const { dice, stock, author } = this.#palette;
    const palette: Palette = {
      ...this.#palette,
      oddities: author.oddities(aim.mutant.file),
      vocabulary: () => (dice.chance(60) ? aim.vocabulary : this.#vocabulary),
    };
    const near = aim.neighbours.filter((slot) => this.#pool.reaches(slot));
    if (dice.chance(near[0] === aim.slot ? 5 : 30) || this.#pool.all.length === 0) {
      const entry = this.#entryFor(aim);
      const call = entry && inventCall(palette, entry);
      // Where no test calls anything yet, nothing would be more natural.
      return call && { call, isInner: stock.habits.leastItems.size > 0 };
    }
    const missed = aim.pattern && dice.chance(70) ? this.#nearMiss(aim, palette) : undefined;
    const parent = this.#pool.pick(dice.chance(15) ? undefined : dice.chance(70) ? near[0] : dice.pick(near));
    return (
      missed ??
      (parent && stock.entries.has(parent.call.entry)
        ? { ...parent, nudge: undefined, call: vary(palette, parent.call) }
        : undefined)
    );
  }

  /** The function that holds the mutant, or one beside it, or any. */
  #entryFor({ mutant }: Aim): Entry | undefined {
    const { dice, stock } = this.#palette;
    const all = [...stock.entries.values()].filter(({ kind }) => kind !== 'constant');
    const beside = all.filter(({ file, owner }) => file === mutant.file || owner?.startsWith(`${mutant.file}#`));
    const words = mutant.definition.split(/[\s/.#(]/);
    const own = beside.filter(({ name }) => words.includes(name.split('.').at(-1)!));
    return dice.pick([own, beside, all].find((some) => some.length > 0 && dice.chance(65)) ?? beside);
  }

  /** A call in which a word that the mutant's pattern matches gives way to one on which the two patterns differ. */
  #nearMiss({ pattern }: Aim, palette: Palette): Candidate | undefined {
    const { dice, stock } = palette;
    for (let tries = 0; tries < NEAR_MISS_TRIES; tries++) {
      const parent = dice.pick(this.#pool.all)!;
      const part = dice.pick(partsOf(parent.call, stock.entries).filter(({ value }) => typeof value === 'string'));
      const text = (part?.value ?? '') as string;
      const word = dice.pick([text, ...text.split(/[\s(),/]+/)].filter((each) => pattern!.matches(each)));
      for (let turn = 0; part && word !== undefined && turn < 20; turn++, tries++) {
        const other = varyWord(palette, turn % 2 === 0 ? word : varyWord(palette, word));
        if (pattern!.tellsApart(other))
          return {
            ...parent,
            nudge: undefined,
            call: replaced(
              parent.call,
              part.path,
              text.replace(word, () => other),
            ),
          };
      }
    }
    return undefined;
  }
}
