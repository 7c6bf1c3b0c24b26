// Narrows the selected mutants to what `--since` and `--shard` ask for, and saves a report that may be only a part.
import type { Settings } from './config/settings.ts';
import type { Surveyed } from './engine/survey.ts';
import { WriteError } from './errors.ts';
import { withEarlierResults } from './history/earlier-results.ts';
import type { Changes } from './history/since/changes.ts';
import { keepMutants, type Mutant, type Source } from './mutants/mutant.ts';
import { joinReports } from './reports/join.ts';
import { buildReport, type Findings, type Report } from './reports/report.ts';
import { saveReport, UnsavedError } from './reports/store.ts';
import { counted } from './reports/write/words.ts';
import type { SelectedSource } from './selection.ts';

export interface Scope {
  /** Every selected source, with this machine's mutants only. */
  chosen: Source[];
  /** Every selected source, with all its mutants if any machine tries one. They show which functions a test enters. */
  switched: Source[];
  /** Whether `--since` or `--shard` has left nothing to do. */
  isEmpty: boolean;
  /** Saves the project's report, and gives one of the chosen mutants alone. */
  conclude(results: Results): Promise<Report>;
}

export interface Results extends Omit<Findings, 'sources'> {
  /** Sources that have turned out to be tests. */
  testFiles?: ReadonlySet<string>;
  isInterrupted: boolean;
}

/** Without `survey`, which runs tests, only the text decides what `--since` chooses. */
export async function scopeOf(
  settings: Settings,
  selected: readonly SelectedSource[],
  notify: (text: string) => void,
  survey?: (surveyed: Surveyed) => Promise<ReadonlySet<Mutant>>,
): Promise<Scope> {
  const { root, since, shard, hasOwnPaths, lines, mutation } = settings;
  const changes = await findChanges(settings, selected);
  const part =
    shard && (await (await import('./history/shards/shard.ts')).takePart(shard, settings, selected, changes));
  const reached = changes?.testware.size ? await survey?.(changes) : undefined;

  const wanted = keepMutants(selected, (each) => !changes || changes.mutants.has(each) || !!reached?.has(each));
  const chosen = keepMutants(wanted, (each) => !part || part.own.has(each));
  const share = (some: Source[], all: readonly Source[]): string =>
    `${count(some)} of ${counted(count(all), 'mutant')}`;
  if (changes) notify(`The changes since ${since} (${changes.base.slice(0, 7)}) concern ${share(wanted, selected)}.`);
  if (shard) notify(`Shard ${shard.index}/${shard.count} has ${share(chosen, wanted)}.`);

  const isPartial = hasOwnPaths || !!changes || lines.length + mutation.length > 0;
  const whole = selected.filter(
    ({ isWhole, mutants }, at) => isWhole && mutation.length === 0 && chosen[at]!.mutants.length === mutants.length,
  );
  return {
    chosen,
    switched: selected.map((source, at) => (wanted[at]!.mutants.length > 0 ? source : wanted[at]!)),
    isEmpty: !!(changes ?? shard) && count(chosen) === 0,
    async conclude({ testFiles, isInterrupted, ...findings }) {
      const mutated = (sources: Source[]): Source[] => sources.filter(({ file }) => !testFiles?.has(file));
      const report = buildReport(settings, { ...findings, sources: mutated(chosen) });
      if (part) report.config = { ...report.config, shard: part.labelOf(report, { isPartial, isInterrupted }) };
      const kept =
        isPartial || part ? await withEarlierResults(settings, report, new Set(whole.map(({ file }) => file))) : report;
      // The other shards' mutants are Pending.
      const all = part ? joinReports([kept, buildReport(settings, { sources: mutated(wanted) })]) : kept;
      try {
        saveReport(root, all);
      } catch (error) {
        throw error instanceof WriteError ? new UnsavedError(error, report) : error;
      }
      return report;
    },
  };
}

async function findChanges(settings: Settings, sources: readonly Source[]): Promise<Changes | undefined> {
  if (settings.since === undefined) return undefined;
  const { changesSince } = await import('./history/since/changes.ts');
  return changesSince(settings.since, settings, sources);
}

function count(sources: readonly Source[]): number {
  return sources.reduce((sum, { mutants }) => sum + mutants.length, 0);
}
