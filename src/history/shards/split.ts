// Splits mutants between shards. The result follows from the mutants and their estimated costs, and nothing else.
//
// Code that belongs to a few test files stays in one shard, so that the others need not try anything in those. Code that
// many tests share keeps every shard's workers busy wherever it goes. Its estimates are poor, and the errors of neighbours
// are alike. So it is cut into many short runs that go round the shards, and each gets its part of whatever is slow.
import type { Mutant } from '../../mutants/mutant.ts';

/** The mutants of the sources that the same test files load, in order of file and position. */
export interface Group {
  mutants: readonly Mutant[];
  /** How many test files those are. */
  tests: number;
}

const FEW_TESTS = 3;
/** How far above an even share a shard may go to keep a group whole. */
const SLACK = 1.1;
/** With so few mutants, starting the tests takes longer than trying them, and an even split gains less. */
const FEW_MUTANTS = 100;
const SLACK_FOR_FEW = 1.5;
/** About this many runs would fill a shard. */
const RUNS_PER_SHARD = 256;

/** Gives each shard's mutants. */
export function split(groups: readonly Group[], count: number, costOf: (mutant: Mutant) => number): Mutant[][] {
  const weigh = (mutants: readonly Mutant[]): number => mutants.reduce((sum, mutant) => sum + costOf(mutant), 0);
  const weighed = groups.map((group) => ({ ...group, cost: weigh(group.mutants) }));
  const share = weighed.reduce((sum, { cost }) => sum + cost, 0) / count;
  const shards = Array.from({ length: count }, () => ({ cost: 0, pieces: [] as (readonly Mutant[])[] }));
  const lightest = (): (typeof shards)[number] => shards.reduce((one, other) => (other.cost < one.cost ? other : one));
  const place = (mutants: readonly Mutant[]): void => {
    const shard = lightest();
    shard.cost += weigh(mutants);
    shard.pieces.push(mutants);
  };

  const loose: (readonly Mutant[])[] = [];
  for (const { mutants, tests, cost } of weighed.toSorted((one, other) => other.cost - one.cost)) {
    const fits = lightest().cost + cost <= share * (mutants.length < FEW_MUTANTS ? SLACK_FOR_FEW : SLACK);
    // Where no test is known to load the code, any may.
    if (fits && tests >= 1 && tests <= FEW_TESTS) place(mutants);
    else loose.push(mutants);
  }
  for (const mutants of loose) for (const run of cut(mutants, share / RUNS_PER_SHARD, costOf)) place(run);
  return shards.map(({ pieces }) => pieces.flat());
}

/** A run ends with a definition once it has half the `size`, and anywhere once it has all of it. */
function cut(mutants: readonly Mutant[], size: number, costOf: (mutant: Mutant) => number): Mutant[][] {
  const runs: Mutant[][] = [];
  let cost = Infinity;
  for (const mutant of mutants) {
    const isBoundary = mutant.definition !== runs.at(-1)?.at(-1)?.definition;
    if (cost >= (isBoundary ? size / 2 : size)) {
      runs.push([]);
      cost = 0;
    }
    runs.at(-1)!.push(mutant);
    cost += costOf(mutant);
  }
  return runs;
}
