// Tries mutants that were asked for by id with as few test files as can settle them.
import type { Job, Judgement } from '../engine/job.ts';
import type { Mutant } from '../mutants/mutant.ts';
import { isDetected, isUndetected } from '../mutants/verdict.ts';
import { mutantsOf } from '../reports/report.ts';
import { loadReport } from '../reports/store.ts';
import type { Past } from './past.ts';
import type { Recall } from './recall.ts';

type Judge = (job: Omit<Job, 'switcher'>) => Promise<Judgement>;

/**
 * No verdict is reused. A kill is looked for where it was last time. A survivor goes through the test files that have
 * changed or, if none has, through those that reach it.
 */
export function retrying(root: string, past: Past, recalled: Recall, judge: Judge): { recalled: Recall; judge: Judge } {
  const units = Object.entries(past.suite?.units ?? {});
  const loadersOf = (files: readonly string[]): string[] =>
    units.filter(([, ground]) => files.some((file) => past.grounds.loads(ground, file))).map(([unit]) => unit);
  const [likely, cleared] = [new Map(recalled.likely), new Map(recalled.cleared)];
  const reachedByCleared = new Map(recalled.reachedByCleared);
  const [needed, killers, reserve] = [new Set<string>(), new Set<string | undefined>(), new Set<string>()];
  const testFilesOf = coverageIn(root);

  for (const [mutant, outcome] of recalled.settled) {
    if (!isUndetected(outcome.status)) {
      for (const { unit } of outcome.grounds) killers.add(unit);
      for (const unit of loadersOf([mutant.file])) reserve.add(unit);
      continue;
    }
    const again = loadersOf(testFilesOf(mutant) ?? [mutant.file]);
    for (const unit of again) needed.add(unit);
    cleared.set(mutant, cleared.get(mutant)?.filter(({ unit }) => !again.includes(unit!)) ?? []);
    reachedByCleared.delete(mutant);
    if (cleared.get(mutant)!.length > 0) likely.set(mutant, outcome);
  }
  const isNeeded = (unit: string): boolean => recalled.needs(unit) || needed.has(unit);
  const kills = [...recalled.settled].flatMap(([mutant, { status }]) => (isUndetected(status) ? [] : [mutant]));
  return {
    recalled: {
      ...recalled,
      settled: new Map(),
      likely,
      cleared,
      reachedByCleared,
      needs: (unit) => isNeeded(unit) || reserve.has(unit),
    },
    judge: [...reserve].every((unit) => isNeeded(unit) || killers.has(unit))
      ? judge
      : killersFirst(judge, kills, (unit) => isNeeded(unit) || killers.has(unit)),
  };
}

/** A pass in only some units is no verdict, so then all are run. */
function killersFirst(judge: Judge, kills: readonly Mutant[], needs: (unit: string) => boolean): Judge {
  return async (job) => {
    const first = await judge({
      ...job,
      memory: { ...job.memory!, needs },
      onProgress(progress) {
        const isDoubtful =
          progress.kind === 'verdict' && kills.includes(progress.mutant) && !isDetected(progress.verdict.status);
        if (!isDoubtful) job.onProgress?.(progress);
      },
    });
    const verdicts = new Map(
      [...first.verdicts].filter(([mutant, { status }]) => !kills.includes(mutant) || isDetected(status)),
    );
    return job.signal?.aborted || kills.every((mutant) => verdicts.has(mutant)) ? { ...first, verdicts } : judge(job);
  };
}

/** The test files that reach a mutant, if the last report names any and it is reached nowhere else. */
function coverageIn(root: string): (mutant: Mutant) => string[] | undefined {
  const last = loadReport(root);
  const known = new Map(last && mutantsOf(last).map((mutant) => [mutant.id, mutant]));
  return ({ id }) => {
    const { coveredBy, static: isStatic } = known.get(id) ?? {};
    const ids = new Set(isStatic ? [] : coveredBy);
    const files = Object.entries(last?.testFiles ?? {}).filter(([, { tests }]) =>
      tests.some((test) => ids.has(test.id)),
    );
    return files.length > 0 ? files.map(([file]) => file) : undefined;
  };
}
