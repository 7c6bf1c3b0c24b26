// Lists a project's mutants without running a test, and accepts them if asked.
import type { Settings } from './config/settings.ts';
import { accept, setAcceptedAside } from './history/accept.ts';
import { isChanged, openPast } from './history/past.ts';
import type { Source } from './mutants/mutant.ts';
import { buildReport, hasVerdicts, type Report } from './reports/report.ts';
import { loadReport, saveReport } from './reports/store.ts';
import { honourReviews } from './review/honour.ts';
import type { Controls } from './run.ts';
import { scopeOf } from './scope.ts';
import { selectMutants } from './selection.ts';

/** The report is saved only where it replaces no verdicts, which are far more costly than a scan. */
export async function scanProject(settings: Settings, { onProgress }: Controls = {}): Promise<Report> {
  const notify = (text: string): void => onProgress?.({ kind: 'notice', text });
  const { chosen: sources } = await scopeOf(settings, await selectMutants(settings, onProgress), notify);
  const past = await openPast(settings, sources, notify);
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
  if (!last || !hasVerdicts(last)) saveReport(settings.root, report);
  return report;
}
