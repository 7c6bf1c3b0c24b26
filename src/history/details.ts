// Gives reused verdicts the details that snapshots leave out, such as their tests, from this machine's last report.
import type { Judgement } from '../engine/job.ts';
import type { Mutant } from '../mutants/mutant.ts';
import type { Status, Test, Verdict } from '../mutants/verdict.ts';
import { mutantsOf } from '../reports/report.ts';
import { loadReport } from '../reports/store.ts';

/** `isCurrent` says whether a test file that did not run again is still there. */
export function withReused(
  root: string,
  judgement: Judgement,
  reused: ReadonlyMap<Mutant, Status>,
  isCurrent: (file: string) => boolean,
): Judgement {
  if (reused.size === 0) return judgement;
  const last = loadReport(root);
  const earlier = new Map(last && mutantsOf(last).map((mutant) => [mutant.id, mutant]));
  const ran = new Set(judgement.tests.map(({ file }) => file));
  const byName = new Map(judgement.tests.map((test) => [`${test.file}\n${test.name}`, test]));

  const tests = [...judgement.tests];
  const byEarlierId = new Map<string, Test | undefined>();
  for (const [file, { tests: named }] of Object.entries(last?.testFiles ?? {})) {
    for (const { id, name } of named) {
      const test = ran.has(file) || !isCurrent(file) ? byName.get(`${file}\n${name}`) : { id, file, name };
      if (test && !ran.has(file)) tests.push(test);
      byEarlierId.set(id, test);
    }
  }

  const verdicts = new Map(judgement.verdicts);
  for (const [mutant, status] of reused) {
    const known = earlier.get(mutant.id)?.status === status ? earlier.get(mutant.id) : undefined;
    const verdict: Verdict = { status, reason: known?.statusReason, static: known?.static };
    verdict.killedBy = byEarlierId.get(known?.killedBy?.[0] ?? '');
    verdict.coveredBy = known?.coveredBy?.map((id) => byEarlierId.get(id)).filter((test) => test !== undefined);
    verdicts.set(mutant, verdict);
  }
  return { ...judgement, verdicts, tests };
}
