// The whole job: from settings to mutants, to verdicts, to one report.
import type { Settings } from './config/settings.ts';
import type { Job } from './engine/job.ts';
import { judge } from './engine/judge.ts';
import { mutantsReachedBy } from './engine/survey.ts';
import { judgeChanges } from './history/differential.ts';
import { loadSwitcher } from './languages/index.ts';
import { verdictsFromLcov } from './lcov/spare.ts';
import type { Mutant, Source } from './mutants/mutant.ts';
import type { Report } from './reports/report.ts';
import { openFeed } from './review/live-feed.ts';
import { planTests } from './runners/index.ts';
import { scopeOf } from './scope.ts';
import { selectMutants } from './selection.ts';
import { judgeWithTypes } from './typecheck.ts';

/** How a caller follows a run, and ends it early. */
export type Controls = Pick<Job, 'signal' | 'onProgress'>;

export function runProject(settings: Settings, controls: Controls = {}, warmth?: Job['warmth']): Promise<Report> {
  const feed = openFeed(settings.root);
  const onProgress: Controls['onProgress'] = (progress) => {
    feed.follow(progress);
    controls.onProgress?.(progress);
  };
  return judgeProject(settings, { signal: controls.signal, onProgress }, warmth).finally(feed.close);
}

async function judgeProject(
  settings: Settings,
  { signal, onProgress }: Controls,
  warmth: Job['warmth'],
): Promise<Report> {
  const { root, coverage, ignoreStatic, inPlace, maxWorkers, timeoutFactor } = settings;
  const notify = (text: string): void => onProgress?.({ kind: 'notice', text });
  const jobFor = async (sources: readonly Source[]): Promise<Omit<Job, 'switcher'>> => {
    const plan = await planTests(settings, { mutated: mutatedFiles(sources) });
    const options = { coverage, ignoreStatic, inPlace, maxWorkers, timeoutFactor };
    return { root, sources, plan, ...options, signal, onProgress, warmth };
  };

  const selected = await selectMutants(settings, onProgress, signal);
  const scope = await scopeOf(settings, selected, notify, async (surveyed) =>
    mutantsReachedBy(surveyed, { ...(await jobFor(selected)), switcher: await loadSwitcher(selected, root) }),
  );
  if (scope.isEmpty) return scope.conclude({ isInterrupted: !!signal?.aborted });

  const spared = await verdictsFromLcov(settings, scope.chosen, notify, signal);
  const chosen = new Set(scope.chosen.flatMap(({ mutants }) => mutants).filter((mutant) => !spared.has(mutant)));
  const job = { ...(await jobFor(scope.switched)), isChosen: (mutant: Mutant) => chosen.has(mutant) };
  const { verdicts, tests, testFiles } = await judgeChanges(settings, job, async (rest) => {
    const whole = { ...rest, switcher: await loadSwitcher(selected, root) };
    return settings.typecheck ? judgeWithTypes(whole, settings.tsconfig, judge) : judge(whole);
  });
  // A test file need not have run, and a command's tests may well miss all of a diff or a shard.
  const mayHaveTests = tests.length + testFiles.size > 0 || !!(settings.since ?? settings.shard);
  if (!mayHaveTests && verdicts.size > 0 && [...verdicts.values()].every(({ status }) => status === 'NoCoverage')) {
    notify(noTestsHint(job.plan.runners[0]?.name));
  }
  return scope.conclude({
    verdicts: new Map([...spared, ...verdicts]),
    tests,
    testFiles,
    isInterrupted: !!signal?.aborted,
  });
}

/** In a workspace, these decide which packages' tests run. */
function mutatedFiles(sources: readonly Source[]): string[] {
  const mutated = sources.filter(({ mutants }) => mutants.length > 0);
  return (mutated.length > 0 ? mutated : sources).map(({ file }) => file);
}

function noTestsHint(runner: string | undefined): string {
  return runner
    ? `No tests found: ${runner} has none to run, so no mutant is covered. Write a first test, then run Allele again.`
    : 'No tests found: the project has no test runner that Allele knows. Write a first test, and a test script that runs it.';
}
