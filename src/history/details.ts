// Gives verdicts the details that snapshots leave out, such as their tests, from this machine's last report.
import type { Judgement } from '../engine/job.ts';
import type { Memory } from '../engine/trail.ts';
import type { Mutant } from '../mutants/mutant.ts';
import type { Evidence, Status, Test, Verdict } from '../mutants/verdict.ts';
import { mutantsOf } from '../reports/report.ts';
import { loadReport } from '../reports/store.ts';

export interface Reuse {
  root: string;
  /** The verdicts that stand with no test run. */
  reused: ReadonlyMap<Mutant, Status>;
  /** Mutants that some tests, which did not run again, are known to reach and to pass. */
  partly: readonly Mutant[];
  /** Whether a test file that did not run again is still there. */
  isCurrent(file: string): boolean;
}

export function withReused(judgement: Judgement, { root, reused, partly, isCurrent }: Reuse): Judgement {
  if (reused.size + partly.length === 0) return judgement;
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
  const recalled = (mutant: Mutant, status: Status): Verdict => {
    const known = earlier.get(mutant.id)?.status === status ? earlier.get(mutant.id) : undefined;
    return {
      status,
      reason: known?.statusReason,
      static: known?.static,
      killedBy: byEarlierId.get(known?.killedBy?.[0] ?? ''),
      coveredBy: known?.coveredBy?.map((id) => byEarlierId.get(id)).filter((test) => test !== undefined),
      evidence: known?.card?.evidence,
    };
  };

  const verdicts = new Map(judgement.verdicts);
  for (const [mutant, status] of reused) verdicts.set(mutant, recalled(mutant, status));
  const wasLeft = ({ file }: { file: string }): boolean => !ran.has(file) && isCurrent(file);
  for (const mutant of partly) {
    const now = judgement.verdicts.get(mutant);
    if (now?.status === 'Survived') verdicts.set(mutant, joined(recalled(mutant, 'Survived'), now, wasLeft));
  }
  return { ...judgement, verdicts, tests };
}

export function lastResults(root: string): NonNullable<Memory['lastResult']> {
  const last = loadReport(root);
  const mutants = new Map(last && mutantsOf(last).map((mutant) => [mutant.id, mutant]));
  const tests = new Map<string | undefined, Pick<Test, 'file' | 'name'>>(
    Object.entries(last?.testFiles ?? {}).flatMap(([file, each]) =>
      each.tests.map(({ id, name }) => [id, { file, name }]),
    ),
  );
  return ({ id }) => ({ status: mutants.get(id)?.status, killedBy: tests.get(mutants.get(id)?.killedBy?.[0]) });
}

/** What the test files that ran have shown, and what the others showed before. */
function joined(before: Verdict, now: Verdict, wasLeft: (each: { file: string }) => boolean): Verdict {
  const left = before.coveredBy?.filter(wasLeft);
  const wasSeenAgain = Boolean(now.coveredBy?.length || now.static);
  if (left?.length === 0 && !before.static && wasSeenAgain) return now;
  const both = (flag: keyof Evidence & `is${string}`): boolean =>
    Boolean(before.evidence?.[flag] && (!wasSeenAgain || now.evidence?.[flag]));
  return {
    ...now,
    static: now.static || before.static,
    coveredBy: [...(left ?? []), ...(now.coveredBy ?? [])],
    evidence: {
      sightings: [...(before.evidence?.sightings.filter(wasLeft) ?? []), ...(now.evidence?.sightings ?? [])],
      isWhole: both('isWhole'),
      isUnchanged: both('isUnchanged'),
    },
  };
}
