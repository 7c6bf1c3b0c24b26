// Counts verdicts, and works out the score.
import { isDetected, isUndetected, type Status } from '../mutants/verdict.ts';
import type { ReportedMutant } from './report.ts';

export interface Tally {
  total: number;
  byStatus: Partial<Record<Status, number>>;
  detected: number;
  undetected: number;
  /** In per cent. Absent if no mutant counts towards it. */
  score?: number;
}

export function tally(mutants: readonly Pick<ReportedMutant, 'status'>[]): Tally {
  const byStatus: Tally['byStatus'] = {};
  for (const { status } of mutants) byStatus[status] = (byStatus[status] ?? 0) + 1;
  const detected = mutants.filter(({ status }) => isDetected(status)).length;
  const undetected = mutants.filter(({ status }) => isUndetected(status)).length;
  const scored = detected + undetected;
  return {
    total: mutants.length,
    byStatus,
    detected,
    undetected,
    score: scored ? (100 * detected) / scored : undefined,
  };
}

export function meetsThreshold({ score = 100 }: Tally, threshold = 100): boolean {
  return score >= threshold;
}
