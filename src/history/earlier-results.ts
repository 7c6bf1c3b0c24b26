// Keeps in the project's report what earlier runs found about the mutants that a partial run did not choose.
import fs from 'node:fs';
import path from 'node:path';
import type { Settings } from '../config/settings.ts';
import { currentText } from '../config/sources.ts';
import { UserError } from '../errors.ts';
import { findMutants, languageOf } from '../languages/index.ts';
import type { Choice } from '../mutants/language.ts';
import type { SourceText } from '../mutants/mutant.ts';
import { loadPlugins } from '../plugins/load.ts';
import { joinReports } from '../reports/join.ts';
import { positionsIn } from '../reports/positions.ts';
import { hasVerdicts, type Report, type ReportedMutant, reportMutant } from '../reports/report.ts';
import { loadReport } from '../reports/store.ts';

type FileResult = Report['files'][string];

/** `whole` are the files of which `report` has every mutant, so that nothing earlier is wanted. */
export async function withEarlierResults(
  settings: Settings,
  report: Report,
  whole: ReadonlySet<string>,
): Promise<Report> {
  const { root } = settings;
  const last = loadReport(root);
  if (!last || !hasVerdicts(last)) return report;
  const { operators = [] } = (last.config ?? {}) as { operators?: string[] };
  const choice = { ...settings, operators, plugins: await loadPlugins(settings) };

  const files: Report['files'] = {};
  for (const [file, result] of Object.entries(decidedIn(last).files)) {
    const text = whole.has(file) ? undefined : (report.files[file]?.source ?? currentText(root, file));
    if (text === undefined) continue;
    const moved = text === result.source ? result : await followEdit(result, { file, text }, choice);
    // A file that is in the middle of an edit, and does not parse, keeps its last text.
    if (moved || !report.files[file]) files[file] = moved ?? result;
  }
  if (Object.keys(files).length === 0) return report;
  const testFiles = Object.entries(last.testFiles ?? {}).filter(([file]) => fs.existsSync(path.join(root, file)));
  const earlier = { ...last, files, testFiles: Object.fromEntries(testFiles) };
  // A recheck that was interrupted has found nothing against the verdict that there was.
  return joinReports(settings.mutation.length > 0 ? [decidedIn(report), earlier, report] : [report, earlier]);
}

function decidedIn(report: Report): Report {
  const files = Object.entries(report.files).map(([file, result]) => [
    file,
    { ...result, mutants: result.mutants.filter(({ status }) => status !== 'Pending') },
  ]);
  return { ...report, files: Object.fromEntries(files) };
}

/** Gives the results their places in the new text, less those of the definitions that have been rewritten. */
async function followEdit(result: FileResult, now: SourceText, choice: Choice): Promise<FileResult | undefined> {
  try {
    const [source] = (await findMutants([now], choice)).sources;
    const finder = await languageOf(now.file)!.loadFinder();
    const [before, after] = [result.source, now.text].map((text) => finder.outline({ ...now, text })?.definitions);
    const earlier = new Map(result.mutants.map((mutant) => [mutant.id, mutant]));
    const positions = positionsIn(now.text);
    const mutants = (source?.mutants ?? []).flatMap((mutant): ReportedMutant[] => {
      const known = earlier.get(mutant.id);
      if (!known || !before || before[mutant.definition] !== after?.[mutant.definition]) return [];
      // The plugin may have changed since.
      if (mutant.pluginEdit && mutant.replacement !== known.replacement) return [];
      const { location, replacement } = reportMutant(mutant, undefined, positions);
      return [{ ...known, location, replacement }];
    });
    return { ...result, source: now.text, mutants };
  } catch (error) {
    if (error instanceof UserError) return undefined;
    throw error;
  }
}
