// Looks for calls on which mutants and the original differ. It starts from the tests' own calls, keeps those that do
// something new, and varies them. Every language is searched in this one way.
import { type Lane, onLanes } from '../engine/lane.ts';
import type { Slot } from '../mutants/switching.ts';
import type { Aim } from './aims.ts';
import type { Caller } from './caller.ts';
import type { Contrast } from './contrast.ts';
import type { Candidate, Pool, Tried } from './pool.ts';
import type { Proposer } from './propose.ts';
import type { Stock } from './stock.ts';

const BATCH = 500;
const MOST_PER_AIM = 200;
const MOST_LEADS = 5;
const MOST_WAITING = 3;
/** The search ends after so many rounds in a row that bring no test, or half as many that bring nothing new at all. */
const PATIENCE = 16;

/** The calls that show a mutant, while the search goes on for a more natural one. */
interface Held {
  leads: Tried[];
  rounds: number;
}

export interface Search {
  caller: Caller;
  stock: Stock;
  pool: Pool;
  proposer: Proposer;
  contrast: Contrast;
  isOver(): boolean;
  onRound(found: number): void;
}

/** Gives each call that was found, with the aims that it shows. */
export async function search(aims: readonly Aim[], context: Search): Promise<Map<Tried, Aim[]>> {
  const { caller, stock, pool, proposer, contrast, isOver } = context;
  const open = new Set(aims);
  const found = new Map<Tried, Aim[]>();
  const held = new Map<Aim, Held>();
  const startFor = ({ slot }: Aim) => (caller.loading.has(slot) ? 'project' : 'tests');

  const seeds = caller.seeds.filter(({ call }) => stock.canWrite(call));
  for (const seed of seeds.toSorted((one, other) => Number(one.isInner) - Number(other.isInner))) {
    stock.addSeed(seed.call);
    proposer.enqueue(seed);
  }
  for (let idle = 0; open.size > 0 && idle < PATIENCE && !isOver();) {
    const [breadth, left] = [pool.breadth, open.size];
    const wanted = new Set([...open].map(({ slot }) => slot));
    const batch = await tryBatch(proposer.next([...open], BATCH), wanted, context);
    const usable = batch.filter(({ reply }) => contrast.canPin(reply));

    await onLanes(caller.lanes, [...open], async (lane, aim) => {
      const some = isOver() ? [] : likeliestFor(aim, usable, caller.loading.has(aim.slot));
      const { leads = [], rounds = 0 } = held.get(aim) ?? {};
      const shown = some.length > 0 ? await contrast.showing(lane, aim, [...leads, ...some], startFor(aim)) : leads;
      if (shown.length > 0) held.set(aim, { leads: shown.slice(0, MOST_LEADS), rounds: rounds + 1 });
    });
    await settleAll(({ leads, rounds }) => rounds > MOST_WAITING || contrast.isNatural(leads[0]!));
    idle = open.size < left ? 0 : idle + (pool.breadth > breadth ? 1 : 2);
    context.onRound(aims.length - open.size);
  }
  await settleAll(() => true);
  return found;

  /** One at a time and in order, since a test that is there already may do for the next mutant too. */
  async function settleAll(isRipe: (each: Held) => boolean): Promise<void> {
    for (const aim of [...open].filter((each) => held.has(each) && isRipe(held.get(each)!))) {
      const shown = await settle(caller.lanes[0]!, aim, held.get(aim)!.leads);
      held.delete(aim);
      if (shown && open.delete(aim)) found.set(shown, [...(found.get(shown) ?? []), aim]);
    }
  }

  async function settle(lane: Lane, aim: Aim, leads: readonly Tried[]): Promise<Tried | undefined> {
    const known = likeliestFor(aim, [...found.keys()], caller.loading.has(aim.slot));
    const [shared] = known.length > 0 ? await contrast.showing(lane, aim, known, 'project') : [];
    return shared ?? contrast.refine(lane, aim, leads, startFor(aim), isOver);
  }
}

async function tryBatch(
  candidates: readonly Candidate[],
  wanted: ReadonlySet<Slot>,
  { caller, stock, pool, proposer }: Search,
): Promise<Tried[]> {
  const replies = await caller.ask(
    caller.lanes[0]!,
    candidates.map(({ call }) => call),
    [],
  );
  const batch = candidates
    .map((candidate, at) => ({ ...candidate, reply: replies[at]! }))
    .filter(({ reply }) => reply.reached);
  for (const tried of batch) {
    stock.learnFrom(tried.call, tried.reply);
    const isNew = pool.add(tried, wanted);
    if (isNew && !tried.reply.error) stock.addValuesOf(tried.call);
    proposer.followUp(
      tried,
      isNew,
      tried.reply.reached!.some((slot) => wanted.has(slot)),
    );
  }
  return batch;
}

/** The calls that reach the mutant: first those in which it may differ, each by a path of its own. */
function likeliestFor({ slot, neighbours, pattern }: Aim, all: readonly Tried[], isLoaded: boolean): Tried[] {
  const paths = new Set<number | undefined>();
  const near = new Set(neighbours);
  const rankOf = ({ call, reply: { reached = [], unchanged = [], trace } }: Tried): number => {
    if (!reached.includes(slot)) {
      if (!isLoaded) return Infinity;
      const texts = pattern ? JSON.stringify(call.items).split(/[\s"(),/]+/) : [];
      return texts.some((text) => pattern!.tellsApart(text)) ? 0 : reached.some((other) => near.has(other)) ? 3 : 4;
    }
    const isRepeat = paths.has(trace) || !paths.add(trace);
    return unchanged.includes(slot) ? 5 : Number(isRepeat);
  };
  return all
    .map((tried) => ({ tried, rank: rankOf(tried) }))
    .filter(({ rank }) => rank < Infinity)
    .toSorted((one, other) => one.rank - other.rank)
    .slice(0, MOST_PER_AIM)
    .map(({ tried }) => tried);
}
