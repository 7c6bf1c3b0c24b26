// Lists a project's mutants without running a test, and accepts them if asked.
import type { Settings } from './config/settings.ts';
import { accept, setAcceptedAside } from './history/accept.ts';
import { isChanged, openPast } from './history/past.ts';
import type { Source } from './mutants/mutant.ts';
import { isDetected, isUndetected } from './mutants/verdict.ts';
import { buildReport, mutantsOf, type Report } from './reports/report.ts';
import { loadReport, saveReport } from './reports/store.ts';
import { honourReviews } from './review/honour.ts';
import type { Controls } from './run.ts';
import { selectMutants } from './selection.ts';

/** The report is saved only where it replaces no verdicts, which are far more costly than a scan. */
export async function scanProject(settings: Settings, { onProgress }: Controls = {}): Promise<Report> {
  const sources = await selectMutants(settings, onProgress);
  const past = await openPast(settings, sources, (text) => onProgress?.({ kind: 'notice', text }));
  if (settings.updateManifest) accept(past, sources);
  await honourReviews(past.state, sources, (text) => onProgress?.({ kind: 'notice', text }));
  setAcceptedAside(past, sources);
  const countChanged = ({ mutants }: Source): number =>
    mutants.filter((each) => !each.setAside && isChanged(past, each)).length;
  const report = buildReport(settings, { sources });
  report.config = {
    ...report.config,
    changed: Object.fromEntries(sources.map((source) => [source.file, countChanged(source)])),
  };
  const last = loadReport(settings.root);
  const hasVerdicts = last && mutantsOf(last).some(({ status }) => isDetected(status) || isUndetected(status));
  if (!hasVerdicts) saveReport(settings.root, report);
  return report;
}
