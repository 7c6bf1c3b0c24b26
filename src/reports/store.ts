// Keeps the project's latest report on disk.
import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { UserError } from '../errors.ts';
import type { Report } from './report.ts';

export const REPORT_FILE = '.allele/out/report.json';

/** A reader sees the old report or the new one, whole, however many runs write at once. */
export function saveReport(root: string, report: Report): void {
  const file = path.join(root, REPORT_FILE);
  const draft = `${file}.${randomUUID()}.tmp`;
  const text = `${JSON.stringify(report)}\n`;
  try {
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(path.join(path.dirname(file), '.gitignore'), '*\n');
    fs.writeFileSync(draft, text);
    fs.renameSync(draft, file);
  } catch (error) {
    if (fs.existsSync(draft)) fs.rmSync(draft);
    throw new UserError(`Cannot write ${REPORT_FILE}: ${(error as Error).message}`);
  }
}

/** The latest report, or `undefined` if it is missing or damaged. */
export function loadReport(root: string): Report | undefined {
  try {
    const report: Report = JSON.parse(fs.readFileSync(path.join(root, REPORT_FILE), 'utf8'));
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
