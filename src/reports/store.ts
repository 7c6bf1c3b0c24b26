// Keeps the project's latest report on disk.
import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { WriteError } from '../errors.ts';
import { stampOf } from '../stamp.ts';
import type { Report } from './report.ts';

export const REPORT_FILE = '.allele/out/report.json';

/** The report that the latest replaced, for the review page to compare with. */
export const PREVIOUS_FILE = '.allele/out/previous-report';

/** A run has its result, and nowhere to keep it. */
export class UnsavedError extends WriteError {
  readonly report: Report;

  constructor(cause: WriteError, report: Report) {
    super(cause.message);
    this.report = report;
  }
}

export function saveReport(root: string, report: Report): void {
  try {
    fs.copyFileSync(path.join(root, REPORT_FILE), path.join(root, PREVIOUS_FILE), fs.constants.COPYFILE_FICLONE);
  } catch {
    // A first run has none. Any other cause shows when the new report is written.
  }
  writeAtomically(root, REPORT_FILE, `${JSON.stringify(report)}\n`);
}

/** A reader sees the old file or the new one, whole, however many runs write at once. `name` is under `.allele/`. */
export function writeAtomically(root: string, name: string, text: string, options?: { flush: boolean }): void {
  const [file, out] = [path.join(root, name), path.dirname(path.join(root, REPORT_FILE))];
  // A draft that a killed run leaves behind is out of git's sight there.
  const draft = path.join(out, `${randomUUID()}.tmp`);
  try {
    for (const folder of [out, path.dirname(file)]) fs.mkdirSync(folder, { recursive: true });
    fs.writeFileSync(path.join(out, '.gitignore'), '*\n');
    fs.writeFileSync(draft, text, options);
    fs.renameSync(draft, file);
  } catch (error) {
    if (fs.existsSync(draft)) fs.rmSync(draft);
    throw new WriteError(`Cannot write ${name}: ${(error as Error).message}`);
  }
}

/** A run asks more than once, and a large report is slow to parse. */
let loaded: { stamp: string; report: Report | undefined } | undefined;

/** The latest report, or `undefined` if it is missing or damaged. Callers share it, and must not change it. */
export function loadReport(root: string): Report | undefined {
  const file = path.join(root, REPORT_FILE);
  const stamp = file + stampOf(file);
  if (loaded?.stamp !== stamp) loaded = { stamp, report: readReport(file) };
  return loaded.report;
}

export function readReport(file: string): Report | undefined {
  try {
    const report: Report = JSON.parse(fs.readFileSync(file, 'utf8').replace(/^\uFEFF/, ''));
    return isWhole(report) ? report : undefined;
  } catch {
    return undefined;
  }
}

function isWhole({ files }: Report): boolean {
  return Object.values(files).every(
    ({ source, mutants }) =>
      typeof source === 'string' && mutants.every(({ location }) => location.start && location.end),
  );
}
