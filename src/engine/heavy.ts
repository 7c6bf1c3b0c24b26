// A few tests can take much of a unit's time. They run last, and only where they must.
import type { WorkerSubject } from './subject.ts';

const LEAST_MS = 150;
const TIMES_THE_MEDIAN = 20;

export function heavyTestsOf({ ms: total, testMs }: WorkerSubject['warm']): Set<number> {
  const times = [...testMs.values()].toSorted((one, other) => one - other);
  const least = Math.max(LEAST_MS, (times[times.length >> 1] ?? 0) * TIMES_THE_MEDIAN);
  const heavy = [...testMs].filter(([, ms]) => ms >= least);
  return new Set(heavy.reduce((sum, [, ms]) => sum + ms, 0) >= total / 3 ? heavy.map(([test]) => test) : []);
}

/** The positions of all other tests, or nothing where that is the whole unit. */
export function lightTestsOf({ tests, heavy }: WorkerSubject): number[] | undefined {
  return heavy.size > 0 ? [...tests.keys()].filter((test) => !heavy.has(test)) : undefined;
}

/** What a run of the light tests costs, as a share of a whole one. */
export function lightShareOf({ heavy, warm }: WorkerSubject): number {
  return 1 - [...heavy].reduce((sum, test) => sum + warm.testMs.get(test)!, 0) / warm.ms;
}
