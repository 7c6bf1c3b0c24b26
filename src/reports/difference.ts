// What a report has to say that an earlier one did not.
import { isDetected, isUndetected, type Status } from '../mutants/verdict.ts';
import { type Change, changesOf } from './change.ts';
import { mutantsOf, type Report } from './report.ts';

export interface Difference {
  /** Mutants that need attention, and were not there before or had another status. */
  found: Change[];
  /** Mutants that needed attention, and are now detected. */
  detected: Change[];
  /** How many others needed attention, and are now gone or set aside. */
  gone: number;
}

export function needsAttention(status: Status | undefined): boolean {
  return status !== undefined && (isUndetected(status) || status === 'RuntimeError');
}

export function differenceOf(earlier: Report, later: Report): Difference {
  const before = new Map(mutantsOf(earlier).map(({ id, status }) => [id, status]));
  const changes = changesOf(later);
  const stillThere = changes.filter(({ mutant }) => needsAttention(before.get(mutant.id)));
  const detected = stillThere.filter(({ mutant }) => isDetected(mutant.status));
  const remaining = stillThere.filter(({ mutant }) => needsAttention(mutant.status));
  return {
    found: changes.filter(({ mutant }) => needsAttention(mutant.status) && mutant.status !== before.get(mutant.id)),
    detected,
    gone: [...before.values()].filter(needsAttention).length - detected.length - remaining.length,
  };
}
