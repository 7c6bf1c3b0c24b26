// `allele run`: tries the mutants, or with `--scan` only counts them.
import type { GivenValues } from '../config/options.ts';
import { loadSettings, type StrykerInput } from '../config/settings.ts';
import type { Progress } from '../engine/progress.ts';
import { unlessUnchanged } from '../history/unchanged.ts';
import { mutantsOf, type Report } from '../reports/report.ts';
import { meetsThreshold, tally } from '../reports/score.ts';
import { UnsavedError } from '../reports/store.ts';
import { progressOn } from '../reports/write/progress.ts';
import { ExitStatus } from './exit-status.ts';
import { listenForInterruption } from './interruption.ts';
import { Meter } from './meter.ts';
import { openOutputs } from './outputs.ts';

export async function runCommand(given: GivenValues, stryker: StrykerInput): Promise<number> {
  const interruption = listenForInterruption();
  const settings = await loadSettings(given, process.cwd(), stryker);
  const outputs = openOutputs(settings);
  const runsNoTest = settings.scan || settings.updateManifest;
  if (given.watch || (settings.watch && !runsNoTest)) {
    const { watchCommand } = await import('./watch.ts');
    await watchCommand(settings, () => loadSettings(given, process.cwd(), stryker), interruption.signal);
    return interruption.status!;
  }
  const job = async (onProgress: (progress: Progress) => void): Promise<Report> => {
    const start = runsNoTest ? (await import('../scan.ts')).scanProject : (await import('../run.ts')).runProject;
    return start(settings, { signal: interruption.signal, onProgress });
  };

  const meter = new Meter();
  const listeners = [progressOn(meter), outputs.follow];
  const onProgress = (progress: Progress): void => listeners.forEach((listener) => listener(progress));
  const report = await (runsNoTest ? job(onProgress) : unlessUnchanged(settings, onProgress, job))
    .finally(() => meter.stop())
    .catch(async (error: unknown) => {
      if (error instanceof UnsavedError) await outputs.end(error.report);
      // While a build tool or a compiler is still at work, there is nothing to report.
      if (!interruption.signal.aborted || error !== interruption.signal.reason) throw error;
    });
  if (!report) return interruption.status!;

  if (interruption.status && !runsNoTest) meter.say('Interrupted. The report holds what was decided.');
  await outputs.end(report);
  if (interruption.status) return interruption.status;
  if (runsNoTest) return ExitStatus.success;
  return meetsThreshold(tally(mutantsOf(report)), settings.threshold) ? ExitStatus.success : ExitStatus.undetected;
}
