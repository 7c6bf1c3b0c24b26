// Guesses which tests will kill a mutant, from those that killed its neighbours.
import type { Test } from '../mutants/verdict.ts';
import type { Case, Reach } from './cases.ts';

/** Nearby kills say the most, so older ones are forgotten. */
const REMEMBERED_KILLS = 40;

export class Killers {
  /** The latest kills in each definition. */
  readonly #kills = new Map<string, { test: Test; at: number }[]>();

  add({ mutant }: Case, test: Test): void {
    const key = `${mutant.file}\n${mutant.definition}`;
    this.#kills.set(key, [...(this.#kills.get(key) ?? []).slice(1 - REMEMBERED_KILLS), { test, at: mutant.start }]);
  }

  /** The reach's tests that could kill, the most promising first. */
  rank(each: Case, { subject, tests, differing, outside }: Reach): number[] {
    const scores = this.#scores(each);
    const candidates = outside === 'differing' ? [...subject.spans.keys()] : differing.length > 0 ? differing : tests;
    const cost = (test: number): number => subject.aloneMs.get(test) ?? 2 + (subject.warm.testMs.get(test) ?? 0);
    const promise = (test: number): number => (0.001 + (scores.get(subject.tests[test]!) ?? 0)) / cost(test);
    return candidates
      .map((test) => [test, promise(test)] as const)
      .sort((a, b) => b[1] - a[1])
      .map(([test]) => test);
  }

  /** The most promising of a mutant's units: the one that killed its neighbours, or has most tests on it for its cost. */
  best(each: Case, reaches: readonly Reach[]): Reach {
    const scores = this.#scores(each);
    const promise = ({ subject, differing }: Reach): number => {
      const killed = differing.reduce((sum, test) => sum + (scores.get(subject.tests[test]!) ?? 0), 0);
      return (0.1 + Math.sqrt(differing.length) + 100 * killed) / Math.sqrt(10 + subject.warm.ms);
    };
    return reaches.map((reach) => [reach, promise(reach)] as const).reduce((a, b) => (b[1] > a[1] ? b : a))[0];
  }

  #scores({ mutant }: Case): Map<Test, number> {
    const scores = new Map<Test, number>();
    for (const { test, at } of this.#kills.get(`${mutant.file}\n${mutant.definition}`) ?? []) {
      scores.set(test, (scores.get(test) ?? 0) + 20 / (20 + Math.abs(at - mutant.start)));
    }
    return scores;
  }
}
