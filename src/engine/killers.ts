// Guesses which tests will kill a mutant, from those that killed its neighbours and those that use what it defines.
import type { Test } from '../mutants/verdict.ts';
import type { Case, Reach } from './cases.ts';
import { namesakeOf, usersOfStatics } from './mentions.ts';
import type { WorkerSubject } from './subject.ts';

/** Nearby kills say the most, so older ones are forgotten. */
const REMEMBERED_KILLS = 40;
/** How much the use of a definition counts, against a kill at the very same place. */
const WEIGHT_OF_USE = 0.05;
/** How likely a kill is, with nothing else to go by, for a test that reaches the mutant and for one that only loads it. */
const [CHANCE_OF_REACHING, CHANCE_OF_ANY] = [0.3, 0.001];

export class Killers {
  /** The latest kills in each definition. */
  readonly #kills = new Map<string, { test: Test; at: number }[]>();
  readonly #usersOf: (each: Case) => ReadonlyMap<Test, number>;

  constructor(cases: readonly Case[]) {
    this.#usersOf = usersOfStatics(cases);
  }

  add({ mutant }: Case, test: Test): void {
    const key = `${mutant.file}\n${mutant.definition}`;
    this.#kills.set(key, [...(this.#kills.get(key) ?? []).slice(1 - REMEMBERED_KILLS), { test, at: mutant.start }]);
  }

  /** The reach's tests that could kill, the most promising first. The one that was just `controlled` saves a run. */
  rank(each: Case, reach: Reach, controlled?: number): number[] {
    const { subject } = reach;
    const scoreOf = this.#scorer(each, this.#scores(each), subject);
    const cost = (test: number): number => subject.aloneMs.get(test) ?? 2 + (subject.warm.testMs.get(test) ?? 0);
    // Where files share a process, each loads its own part of the code, and most tests have nothing to do with it.
    const near = new Set([...reach.differing, ...(subject.unit.files.length > 1 ? (reach.following ?? []) : [])]);
    const least = (test: number): number =>
      reach.outside !== 'differing' || near.has(test) ? CHANCE_OF_REACHING : CHANCE_OF_ANY;
    const chance = (test: number): number => least(test) + scoreOf(test) / (scoreOf(test) + 1);
    return candidatesOf(reach)
      .map((test) => [test, chance(test) / (cost(test) * (test === controlled ? 2 : 3))] as const)
      .sort((a, b) => b[1] - a[1])
      .map(([test]) => test);
  }

  /** The most promising of a mutant's units: the one that killed its neighbours, or has most tests on it for its cost. */
  best(each: Case, reaches: readonly Reach[]): Reach {
    const scores = this.#scores(each);
    const promise = (reach: Reach): number => {
      const scoreOf = this.#scorer(each, scores, reach.subject);
      const score = candidatesOf(reach).reduce((sum, test) => sum + scoreOf(test), 0);
      return (0.1 + Math.sqrt(reach.differing.length) + 100 * score) / Math.sqrt(10 + reach.subject.warm.ms);
    };
    return reaches.map((reach) => [reach, promise(reach)] as const).reduce((a, b) => (b[1] > a[1] ? b : a))[0];
  }

  #scorer(each: Case, scores: ReadonlyMap<Test, number>, { tests }: WorkerSubject): (test: number) => number {
    const users = this.#usersOf(each);
    const isNamesake = each.reaches.some(({ outside }) => outside === 'differing') ? namesakeOf(each) : undefined;
    return (position) => {
      const test = tests[position]!;
      return (scores.get(test) ?? 0) + WEIGHT_OF_USE * ((users.get(test) ?? 0) + (isNamesake?.(test) ? 1 : 0));
    };
  }

  #scores({ mutant }: Case): Map<Test, number> {
    const scores = new Map<Test, number>();
    for (const { test, at } of this.#kills.get(`${mutant.file}\n${mutant.definition}`) ?? []) {
      scores.set(test, (scores.get(test) ?? 0) + 20 / (20 + Math.abs(at - mutant.start)));
    }
    return scores;
  }
}

function candidatesOf({ subject, tests, differing, outside }: Reach): number[] {
  return outside === 'differing' ? [...subject.spans.keys()] : differing.length > 0 ? differing : tests;
}
