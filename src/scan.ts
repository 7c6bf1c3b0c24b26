// Lists a project's mutants without running a test.
import type { Settings } from './config/settings.ts';
import { isDetected, isUndetected } from './mutants/verdict.ts';
import { buildReport, mutantsOf, type Report } from './reports/report.ts';
import { loadReport, saveReport } from './reports/store.ts';
import type { Controls } from './run.ts';
import { selectMutants } from './selection.ts';

/** The report is saved only where it replaces no verdicts, which are far more costly than a scan. */
export async function scanProject(settings: Settings, { onProgress }: Controls = {}): Promise<Report> {
  const report = buildReport(settings, { sources: await selectMutants(settings, onProgress) });
  const last = loadReport(settings.root);
  const hasVerdicts = last && mutantsOf(last).some(({ status }) => isDetected(status) || isUndetected(status));
  if (!hasVerdicts) saveReport(settings.root, report);
  return report;
}
