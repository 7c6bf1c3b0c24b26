// Holds back the verdict of an undetected mutant whose switch is only approximate, until its real edit has been tried.
import { isUndetected, type Verdict } from '../mutants/verdict.ts';
import type { Baseline } from './baseline.ts';
import type { Case } from './cases.ts';
import { decide } from './decide.ts';
import type { RecordVerdict } from './docket.ts';

export async function decideExactly(cases: readonly Case[], baseline: Baseline, record: RecordVerdict): Promise<void> {
  const { approximate } = baseline.lanes[0]!.lab.switched;
  const held = new Map<Case, Verdict>();
  await decide(cases, baseline, (each, verdict) => {
    if (each.slot !== undefined && approximate.has(each.mutant) && isUndetected(verdict.status))
      held.set(each, verdict);
    else record(each, verdict);
  });

  const fresh = baseline.wholes.map(({ subject }) => subject);
  const edits = new Map<Case, Case>(
    [...held.keys()].map((each) => [{ ...each, slot: undefined, reaches: [], fresh }, each]),
  );
  await decide([...edits.keys()], baseline, (edit, { status, reason }) => {
    const each = edits.get(edit)!;
    const switched = held.get(each)!;
    record(each, isUndetected(status) ? switched : { ...switched, status, reason });
  });
}
