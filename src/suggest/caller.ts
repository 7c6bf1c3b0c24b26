// Hears the calls that the tests make, and has workers make others.
import type { Call, Reply } from '../engine/calls.ts';
import { halves } from '../engine/grouping.ts';
import { type Lane, onLanes, type Start, type Target } from '../engine/lane.ts';
import type { Slot } from '../mutants/switching.ts';
import type { Stock } from './stock.ts';
import { everyValue, isKind } from './values.ts';

/** A call that hangs where no meter can stop it takes its worker with it, after this long. */
const WAITING = { silenceMs: 8000, patienceMs: 60_000 };
/** A worker that is lost takes at least this share of a batch with it. */
const MOST_HALVINGS = 3;
/** For the code that loads, which a mutant can keep going too. */
const LIMITS = { ms: 3000, outsideMs: 3000, slowTests: {}, steps: 1e6 };

export interface Seed {
  call: Call;
  /** The test file that made the call. */
  home: string | undefined;
  isInner: boolean;
}

export class Caller {
  readonly seeds: Seed[] = [];
  /** The slots that are reached outside the tests, so that any call may depend on them. */
  readonly loading = new Set<Slot>();
  readonly environment = new Set<string>();
  readonly lanes: readonly Lane[];
  readonly #stock: Stock;
  /** The units in which calls can be made, each with the entries that it has loaded. The fullest comes first. */
  #venues: { target: Target; entries: Set<string> }[] = [];

  constructor(lanes: readonly Lane[], stock: Stock) {
    [this.lanes, this.#stock] = [lanes, stock];
  }

  /** Runs units in order, for as long as `isWanted` says. What they report is taken in that order too. */
  async listen(
    targets: readonly Target[],
    files: readonly string[],
    isWanted: (target: Target) => boolean,
  ): Promise<void> {
    const answers = new Map<Target, Awaited<ReturnType<Lane['run']>>>();
    await onLanes(this.lanes, targets, async (lane, target) => {
      if (isWanted(target))
        answers.set(target, await lane.run(target, { start: 'all', on: [], record: true, listen: files }));
    });
    for (const target of targets) {
      const answer = answers.get(target);
      if (!answer || !('failures' in answer)) continue;
      const { entries = [], heard = [], tests, spans, environment = [] } = answer;
      this.#stock.addEntries(entries);
      this.#venues.push({
        target: { ...target, may: [], waiting: WAITING },
        entries: new Set(entries.map(({ id }) => id)),
      });
      for (const { call, test, isInner } of heard) this.seeds.push({ call, home: tests[test]?.file, isInner });
      for (const { test, recorded } of spans)
        for (const slot of test < 0 ? recorded!.reached : []) this.loading.add(slot);
      for (const value of environment) this.environment.add(value);
    }
    this.#venues = this.#venues.toSorted((one, other) => other.entries.size - one.entries.size);
  }

  /** What the code makes of each call, with a mutant on or with none. */
  async ask(lane: Lane, calls: readonly Call[], on: readonly Slot[], start: Start = 'project'): Promise<Reply[]> {
    const replies = new Map<Call, Reply | undefined>();
    const askIn = async (target: Target, some: Call[], halvings: number): Promise<void> => {
      const answer = await lane.run(target, { start, on, tests: [], limits: LIMITS, calls: some });
      if ('failures' in answer) {
        this.#stock.addEntries(answer.entries);
        some.forEach((call, at) => replies.set(call, answer.replies?.[at]));
      } else if (some.length > 1 && halvings < MOST_HALVINGS && on.length === 0) {
        for (const half of halves(some)) await askIn(target, half, halvings + 1);
      }
    };
    const venues = calls.map((call) => this.#venueOf(call));
    for (const target of new Set(venues)) {
      if (target)
        await askIn(
          target,
          calls.filter((_, at) => venues[at] === target),
          0,
        );
    }
    return calls.map((call) => replies.get(call) ?? {});
  }

  #venueOf(call: Call): Target | undefined {
    if (this.#venues.length === 1) return this.#venues[0]!.target;
    const needed = everyValue(call).flatMap((part) =>
      isKind(part, 'call') && this.#stock.entries.get(part.entry)?.owner === undefined ? [part.entry] : [],
    );
    return this.#venues.find(({ entries }) => needed.every((id) => entries.has(id)))?.target;
  }
}
