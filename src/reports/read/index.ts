// Reads the reports of any mutation tester.
import fs from 'node:fs';
import path from 'node:path';
import { findRoot, realFolder } from '../../config/root.ts';
import { UserError } from '../../errors.ts';
import { headOf } from './content.ts';
import { loadFile, UNKNOWN } from './load.ts';
import type { LoadedReport, Refusal } from './loaded.ts';
import { loadMarvConfig, type MarvConfig, type MarvFlags } from './marv-config.ts';
import { requestsFor } from './requests.ts';

export type { LoadedReport, ReadFile, ReadMutant, ReadReport, Refusal } from './loaded.ts';

export interface ReadFlags extends MarvFlags {
  /** More folders that sources may be read from. */
  sourceRoot?: string[];
  /** Hears of work that will take a while. */
  onWait?(sentence: string): void;
}

export interface Readings {
  reports: LoadedReport[];
  refusals: Refusal[];
  /** The port, and where and how to export, from the flags, `.marv.yml` and the defaults. */
  marv: Pick<MarvConfig, 'port' | 'output' | 'merge'>;
  /** Sentences for the terminal: those of each report, and any about `.marv.yml`. */
  notes: string[];
}

/**
 * Reads the files and folders that are named. With none, it reads the project's own report and those of `.marv.yml`,
 * or else those in the usual places. A bad report is refused, and the rest load; bad flags throw a `UserError`.
 */
export async function readReports(
  paths: readonly string[],
  flags: ReadFlags = {},
  folder = process.cwd(),
): Promise<Readings> {
  const cwd = realFolder(folder);
  const project = findRoot(cwd);
  const marv = await loadMarvConfig(flags, cwd);
  const roots = (flags.sourceRoot ?? []).map((root) => realFolder(path.resolve(cwd, root)));
  const shown = (file: string): string => path.relative(cwd, file) || '.';

  const outcomes = new Map<string, LoadedReport | Refusal>();
  for (const { path: entry, files, searched, otherwise, framework } of requestsFor(paths, marv, cwd, project)) {
    const known = files.map((file) => fs.realpathSync(file));
    for (const file of known.filter((each) => !outcomes.has(each))) {
      try {
        outcomes.set(
          file,
          await loadFile(file, {
            cwd,
            project,
            roots,
            marv,
            framework,
            searched: searched ? entry : undefined,
            onWait: flags.onWait,
          }),
        );
      } catch (error) {
        const cause = causeOf(error);
        if (!searched || (cause !== UNKNOWN && seemsReport(file))) outcomes.set(file, { file: shown(file), cause });
      }
    }
    if (otherwise && !known.some((file) => outcomes.has(file)))
      outcomes.set(entry + otherwise, { file: shown(entry), cause: otherwise });
  }

  const reports = [...outcomes.values()].filter((outcome) => 'report' in outcome);
  const refusals = [...outcomes.values()].filter((outcome) => 'cause' in outcome);
  const notes = reports.flatMap((report) => report.notes.map((note) => `${shown(report.file)}: ${note}`));
  return { reports, refusals, marv, notes: [...marv.notes, ...notes] };
}

function causeOf(error: unknown): string {
  if (error instanceof UserError) return error.message;
  if (error instanceof Error && 'syscall' in error) return `It cannot be read: ${error.message}.`;
  throw error;
}

/** A search comes across other programs' files, whose faults are no news. */
function seemsReport(file: string): boolean {
  const signs = /muta(nt|tion|tor)|outcomes|schemaVersion/i;
  try {
    return signs.test(file.split(path.sep).slice(-3).join('/')) || signs.test(headOf(file));
  } catch {
    return false;
  }
}
