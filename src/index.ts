// Allele as a library.
import { readOptions, type GivenValues } from './config/options.ts';
import { loadSettings, type Settings } from './config/settings.ts';
import type { Report } from './reports/report.ts';
import type { Controls } from './run.ts';

export { type Card, type Deck, deckOf } from './cards/deck.ts';
export type { Progress } from './engine/progress.ts';
export { RedSuiteError, UserError, type TestFailure } from './errors.ts';
export type { Status } from './mutants/verdict.ts';
export { mutantsOf, type Report, type ReportedMutant } from './reports/report.ts';
export { tally, type Tally } from './reports/score.ts';

/** Options override the project's `allele.yaml`, as flags do. */
export interface Options
  extends Controls, Omit<GivenValues, 'lines' | 'shard' | 'scan' | 'watch' | 'format' | 'threshold'> {
  /** Where to start looking for the project, and what `paths` are relative to. The default is the working folder. */
  cwd?: string;
  /** Lines and ranges, such as `[7, '10-20']`. */
  lines?: readonly (number | string)[];
  /** Such as `'1/4'`. */
  shard?: `${number}/${number}`;
}

/**
 * Tries every mutant, and saves the report as `.allele/out/report.json`. If `signal` aborts, it resolves with what
 * was decided, or rejects with the signal's reason if the mutants were not yet known.
 * Rejects with a `RedSuiteError` if the tests fail with no mutant, or a `UserError` for bad input.
 */
export async function run(options: Options = {}): Promise<Report> {
  if (options.updateManifest) return scan(options);
  const { runProject } = await import('./run.ts');
  return runProject(await settingsFor(options), options);
}

/** Finds the mutants and runs no test: each is Pending, unless it is set aside. */
export async function scan(options: Options = {}): Promise<Report> {
  const { scanProject } = await import('./scan.ts');
  return scanProject(await settingsFor(options), options);
}

function settingsFor({ cwd, signal: _signal, onProgress: _onProgress, ...given }: Options): Promise<Settings> {
  return loadSettings(
    readOptions(given, (key) => `"${key}"`),
    cwd,
  );
}
