// The whole job: from settings to mutants, to verdicts, to one report.
import type { Settings } from './config/settings.ts';
import type { Job } from './engine/job.ts';
import { judge } from './engine/judge.ts';
import { judgeChanges } from './history/differential.ts';
import { loadSwitcher } from './languages/index.ts';
import { buildReport, type Report } from './reports/report.ts';
import { saveReport } from './reports/store.ts';
import { planTests } from './runners/index.ts';
import { selectMutants } from './selection.ts';
import { judgeWithTypes } from './typecheck.ts';

/** How a caller follows a run, and ends it early. */
export type Controls = Pick<Job, 'signal' | 'onProgress'>;

export async function runProject(
  settings: Settings,
  { signal, onProgress }: Controls = {},
  warmth?: Job['warmth'],
): Promise<Report> {
  const { root, coverage, ignoreStatic, inPlace, maxWorkers, timeoutFactor } = settings;
  const sources = await selectMutants(settings, onProgress);
  const plan = await planTests(settings, { mutated: sources.map(({ file }) => file) });

  const job = {
    root,
    sources,
    plan,
    coverage,
    ignoreStatic,
    inPlace,
    maxWorkers,
    timeoutFactor,
    signal,
    onProgress,
    warmth,
  };
  const { verdicts, tests, testFiles } = await judgeChanges(settings, job, async (rest) => {
    const whole = { ...rest, switcher: await loadSwitcher(sources, root) };
    return settings.typecheck ? judgeWithTypes(whole, settings.tsconfig, judge) : judge(whole);
  });
  if (
    tests.length === 0 &&
    verdicts.size > 0 &&
    [...verdicts.values()].every(({ status }) => status === 'NoCoverage')
  ) {
    onProgress?.({ kind: 'notice', text: noTestsHint(plan.runners[0]?.name) });
  }

  const mutated = sources.filter(({ file }) => !testFiles.has(file));
  const report = buildReport(settings, { sources: mutated, verdicts, tests });
  saveReport(root, report);
  return report;
}

function noTestsHint(runner: string | undefined): string {
  return runner
    ? `No tests found: ${runner} has none to run, so no mutant is covered. Write a first test, then run Allele again.`
    : 'No tests found: the project has no test runner that Allele knows. Write a first test, and a test script that runs it.';
}
