// Finds among some calls the simplest that shows a mutant, and makes it simpler still.
import type { Reply } from '../engine/calls.ts';
import type { Lane, Start } from '../engine/lane.ts';
import { type SecretTest, secretTest } from '../engine/secrets.ts';
import type { Aim } from './aims.ts';
import type { Author } from './author.ts';
import type { Caller } from './caller.ts';
import type { Tried } from './pool.ts';
import { simpler } from './shrink.ts';
import type { Stock } from './stock.ts';
import { everyValue, identityOf, isKind, sizeOf } from './values.ts';

const MOST_SHRINKS = 10;
const LARGEST_RESULT = 120;

export class Contrast {
  readonly #caller: Caller;
  readonly #stock: Stock;
  readonly #author: Author;
  readonly #isSecret: SecretTest;

  /** `paths` are this machine's, and no more fit for a test than its variables are. */
  constructor(caller: Caller, stock: Stock, author: Author, paths: readonly string[]) {
    [this.#caller, this.#stock, this.#author] = [caller, stock, author];
    this.#isSecret = secretTest([...caller.environment, ...paths]);
  }

  /** Whether a test could pin what the original gave. */
  canPin({ value, error }: Reply): boolean {
    if (error) return error.type !== '' && !this.#author.isAccident(error);
    if (value === undefined || sizeOf(value) > LARGEST_RESULT || !this.#stock.canWrite(value)) return false;
    return everyValue(value).every((part) => !isKind(part, 'opaque') && !(isKind(part, 'atom') && part.text === 'NaN'));
  }

  /** Those of the calls that the mutant makes something else of, the best first. */
  async showing(lane: Lane, { slot }: Aim, some: readonly Tried[], start: Start): Promise<Tried[]> {
    const replies = await this.#caller.ask(
      lane,
      some.map(({ call }) => call),
      [slot],
      start,
    );
    return some
      .filter((tried, at) => differ(tried.reply, replies[at]!) && !this.#holdsSecret(tried))
      .toSorted((one, other) => this.#costOf(one) - this.#costOf(other));
  }

  /** Gives nothing if the difference does not show again from a clean start. */
  async refine(
    lane: Lane,
    aim: Aim,
    leads: readonly Tried[],
    start: Start,
    isOver: () => boolean,
  ): Promise<Tried | undefined> {
    const again = await this.#tryAll(lane, leads);
    const steady = again.filter(({ reply }, at) => !differ(reply, leads[at]!.reply) && this.canPin(reply));
    let [best] = steady.length > 0 ? await this.showing(lane, aim, steady, 'project') : [];
    for (let round = 0; best && round < (isOver() ? 1 : MOST_SHRINKS); round++) {
      const from: Tried = best;
      const lesser = await this.#tryAll(
        lane,
        simpler(from.call, this.#stock).map((call) => ({ ...from, call })),
      );
      const cheaper = lesser.filter((each) => this.canPin(each.reply) && this.#costOf(each) < this.#costOf(from));
      const [better] = cheaper.length > 0 ? await this.showing(lane, aim, cheaper, start) : [];
      if (!better) break;
      best = better;
    }
    return best;
  }

  /** Whether a reader would take the call for one that the tests could have made themselves. */
  isNatural({ call, isInner }: Tried): boolean {
    return !isInner && this.#stock.habits.strangeness(call) === 0;
  }

  /** A reader would rather see a short and natural call that gives a value. */
  #costOf({ call, reply, isInner }: Tried): number {
    const oddness = (reply.error ? 25 : 0) + (isInner ? 30 : 0) + 20 * this.#stock.habits.strangeness(call);
    return sizeOf(call) + sizeOf(reply.value ?? null) / 2 + oddness;
  }

  async #tryAll(lane: Lane, some: readonly Tried[]): Promise<Tried[]> {
    const replies = await this.#caller.ask(
      lane,
      some.map(({ call }) => call),
      [],
    );
    return some.map((each, at) => ({ ...each, reply: replies[at]! }));
  }

  #holdsSecret({ call, reply: { value = null, error } }: Tried): boolean {
    return [...everyValue(call), ...everyValue(value), error?.message].some(
      (part) => (typeof part === 'string' || typeof part === 'number') && this.#isSecret(part),
    );
  }
}

/** Whether a test of the first reply would fail on the second. Most assertions take part of a message for all of it. */
function differ(original: Reply, other: Reply): boolean {
  if (other.value === undefined && !other.error) return false;
  if (original.error) return !other.error?.message.includes(original.error.message);
  return (
    other.value === undefined || original.value === undefined || identityOf(original.value) !== identityOf(other.value)
  );
}
