// Guesses which tests will kill a mutant: the one that did before, those that killed its neighbours, and those that
// use what it defines.
import type { Test } from '../mutants/verdict.ts';
import { memoize } from '../memoize.ts';
import type { Case, Reach } from './cases.ts';
import { namesakesOfStatics, usersOfStatics } from './mentions.ts';
import type { WorkerSubject } from './subject.ts';
import type { Memory } from './trail.ts';

/** Nearby kills say the most, so older ones are forgotten. */
const REMEMBERED_KILLS = 40;
/** How much these count, against a kill at the very same place. */
const [WEIGHT_OF_USE, WEIGHT_OF_LAST_KILL] = [0.05, 1000];
/** How likely a kill is, with nothing else to go by, for a test that reaches the mutant and for one that only loads it. */
const [CHANCE_OF_REACHING, CHANCE_OF_ANY] = [0.3, 0.001];

const keyOf = ({ mutant }: Case): string => `${mutant.file}\n${mutant.definition}`;
const nameOf = ({ file, name }: Pick<Test, 'file' | 'name'>): string => `${file}\n${name}`;

export class Killers {
  /** The latest kills in each definition. */
  readonly #kills = new Map<string, { test: Test; at: number }[]>();
  readonly #subjectOf = new Map<Test, WorkerSubject>();
  readonly #usersOf: (each: Case) => ReadonlyMap<Test, number>;
  readonly #namesakesOf: (each: Case) => readonly Test[];
  readonly #lastKillerOf: (each: Case) => Test | undefined;

  constructor(cases: readonly Case[], memory: Memory | undefined) {
    for (const subject of new Set(cases.flatMap(({ reaches }) => reaches.map((reach) => reach.subject))))
      for (const test of subject.tests) this.#subjectOf.set(test, subject);
    const byName = new Map([...this.#subjectOf.keys()].map((test) => [nameOf(test), test]));
    this.#usersOf = usersOfStatics(cases);
    this.#namesakesOf = namesakesOfStatics([...this.#subjectOf.keys()]);
    this.#lastKillerOf = memoize(({ mutant }) => {
      const killer = memory?.lastResult?.(mutant).killedBy;
      return killer && byName.get(nameOf(killer));
    });
  }

  add(each: Case, test: Test): void {
    const earlier = this.#kills.get(keyOf(each)) ?? [];
    this.#kills.set(keyOf(each), [...earlier.slice(1 - REMEMBERED_KILLS), { test, at: each.mutant.start }]);
  }

  hasKilledNear(each: Case, subject: WorkerSubject): boolean {
    return this.#kills.get(keyOf(each))?.some(({ test }) => this.#subjectOf.get(test) === subject) ?? false;
  }

  /** The reach's tests that could kill, the most promising first. The one that was just `controlled` saves a run. */
  rank(each: Case, reach: Reach, controlled?: number): number[] {
    const { subject } = reach;
    const [scores, last] = [this.#scores(each), this.#lastKillerOf(each)];
    const cost = (test: number): number => subject.aloneMs.get(test) ?? 2 + (subject.warm.testMs.get(test) ?? 0);
    // Where files share a process, each loads its own part of the code, and most tests have nothing to do with it.
    const near = new Set([...reach.differing, ...(subject.unit.files.length > 1 ? (reach.following ?? []) : [])]);
    const promise = (test: number): number => {
      if (subject.tests[test] === last) return Infinity;
      const score = scores.get(subject.tests[test]!) ?? 0;
      const least = reach.outside !== 'differing' || near.has(test) ? CHANCE_OF_REACHING : CHANCE_OF_ANY;
      return (least + score / (score + 1)) / (cost(test) * (test === controlled ? 2 : 3));
    };
    const candidates = reach.outside === 'differing' ? [...subject.spans.keys()] : reachingTestsOf(reach);
    return candidates
      .map((test) => [test, promise(test)] as const)
      .sort((a, b) => b[1] - a[1])
      .map(([test]) => test);
  }

  /** The most promising of a mutant's units: the one that killed its neighbours, or has most tests on it for its cost. */
  best(each: Case, reaches: readonly Reach[]): Reach {
    const scores = this.#scores(each);
    const sums = new Map<WorkerSubject | undefined, number>();
    for (const [test, score] of scores)
      sums.set(this.#subjectOf.get(test), (sums.get(this.#subjectOf.get(test)) ?? 0) + score);
    const promise = (reach: Reach): number => {
      const { subject, outside, differing } = reach;
      const score =
        outside === 'differing' || !sums.has(subject)
          ? (sums.get(subject) ?? 0)
          : reachingTestsOf(reach).reduce((sum, test) => sum + (scores.get(subject.tests[test]!) ?? 0), 0);
      return (0.1 + Math.sqrt(differing.length) + 100 * score) / Math.sqrt(10 + subject.warm.ms);
    };
    return reaches.map((reach) => [reach, promise(reach)] as const).reduce((a, b) => (b[1] > a[1] ? b : a))[0];
  }

  #scores(each: Case): Map<Test, number> {
    const scores = new Map<Test, number>();
    const add = (test: Test, score: number): unknown => scores.set(test, (scores.get(test) ?? 0) + score);
    for (const { test, at } of this.#kills.get(keyOf(each)) ?? [])
      add(test, 20 / (20 + Math.abs(at - each.mutant.start)));
    for (const [test, weight] of this.#usersOf(each)) add(test, WEIGHT_OF_USE * weight);
    for (const test of this.#namesakesOf(each)) add(test, WEIGHT_OF_USE);
    const last = this.#lastKillerOf(each);
    if (last) add(last, WEIGHT_OF_LAST_KILL);
    return scores;
  }
}

function reachingTestsOf({ tests, differing }: Reach): number[] {
  return differing.length > 0 ? differing : tests;
}
