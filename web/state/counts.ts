// How many mutants have each status, in the order of STATUSES.
import { isDetected, isUndetected, type Status } from '../../src/mutants/verdict.ts';
import { STATUSES } from '../../src/review/protocol.ts';
import type { Entry } from './catalogue.ts';
import { hits, statuses } from './filter.ts';

export type Counts = number[];

export const noCounts = (): Counts => STATUSES.map(() => 0);

/** Counts the mutants that pass the filters. */
export function countsOf(entries: readonly Entry[], column = statuses.value): Counts {
  const [counts, passing] = [noCounts(), hits.value];
  for (const { first, end } of entries) for (let row = first; row < end; row++) counts[column[row]!]! += passing[row]!;
  return counts;
}

export function addTo(sum: Counts, counts: Counts): Counts {
  for (let at = 0; at < sum.length; at++) sum[at]! += counts[at]!;
  return sum;
}

export function howMany(counts: Counts, which: Status | ((status: Status) => boolean) = () => true): number {
  if (typeof which === 'string') return counts[STATUSES.indexOf(which)]!;
  return counts.reduce((sum, count, at) => sum + (which(STATUSES[at]!) ? count : 0), 0);
}

/** In per cent. `missed` says which mutants count against it. */
export function scoreOf(counts: Counts, missed: Parameters<typeof howMany>[1] = isUndetected): number | undefined {
  const detected = howMany(counts, isDetected);
  const scored = detected + howMany(counts, missed);
  return scored > 0 ? (100 * detected) / scored : undefined;
}
