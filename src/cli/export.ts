// `allele export`: converts any tools' reports to marv's JSON, the report schema or a page.
import fs from 'node:fs';
import path from 'node:path';
import { findRoot, realFolder } from '../config/root.ts';
import { UserError } from '../errors.ts';
import { readReports, type ReadFlags, type Readings } from '../reports/read/index.ts';
import { mutantsOf } from '../reports/report.ts';
import { jsonLine } from '../reports/write/json.ts';
import { schemaReport } from '../reports/write/schema.ts';
import { counted, printable, printableLines } from '../reports/write/words.ts';
import { ExitStatus } from './exit-status.ts';
import { marvFiles } from './marv-files.ts';
import { openFile } from './outputs.ts';

export interface ExportFlags extends ReadFlags {
  to: 'marv' | 'schema' | 'html';
}

/** Each file's text, by its absolute path. A file with no text is to be removed. */
type Files = Map<string, string | undefined>;

/** What can be read is exported, but any refusal shows in the exit status. */
export async function exportCommand(paths: string[], flags: ExportFlags): Promise<number> {
  const readings = await readReports(paths, { ...flags, onWait: say });
  const { reports, refusals, notes } = readings;
  for (const { file, cause } of refusals) say(`Cannot read ${file}: ${cause}`);
  notes.forEach(say);
  if (reports.length === 0) {
    const advice = refusals.length > 0 ? '' : ' Run allele, or name one. allele frameworks lists the usual places.';
    throw new UserError(`There is no report to export.${advice}`);
  }

  if (flags.to === 'schema' && flags.output === undefined) process.stdout.write(jsonLine(schemaReport(reports)));
  else {
    const written = write(await filesFor(readings, flags), readings);
    const mutants = reports.reduce((sum, { report }) => sum + mutantsOf(report).length, 0);
    process.stdout.write(`Wrote ${counted(mutants, 'mutant')} to ${printable(written.join(', '))}.\n`);
  }
  return refusals.length > 0 ? ExitStatus.badInput : ExitStatus.success;
}

async function filesFor({ reports, refusals, marv }: Readings, { to, output }: ExportFlags): Promise<Files> {
  const root = findRoot(realFolder(process.cwd()));
  if (to === 'marv') return marvFiles(reports, marv, root);
  if (to === 'html') {
    const { html } = await import('../reports/write/html.ts');
    return new Map([[fileFor(output ?? 'mutation.html', 'mutation.html'), await html(reports, root, refusals)]]);
  }
  return new Map([[fileFor(output!, 'report.json'), jsonLine(schemaReport(reports))]]);
}

/** To marv's users `--output` is a folder, so it may be one here too. */
function fileFor(output: string, name: string): string {
  const isFolder = /[\\/]$/.test(output) || (fs.existsSync(output) && fs.statSync(output).isDirectory());
  return path.resolve(output, isFolder ? name : '');
}

/** Gives the files that it wrote, as the user would type them. */
function write(files: Files, { reports, refusals }: Readings): string[] {
  const real = (file: string): string => (fs.existsSync(file) ? fs.realpathSync(file) : file);
  const inputs = new Set([...reports, ...refusals].map(({ file }) => real(file)));
  const writes = Array.from(files, ([file, text]) => {
    const name = path.relative('.', file);
    if (inputs.has(real(file)))
      throw new UserError(`${name} is one of the reports to export. Choose another --output.`);
    return { name, text, put: openFile(name) };
  });
  for (const { name, text, put } of writes) {
    if (text === undefined) fs.rmSync(name, { force: true });
    else put(text);
  }
  return writes.flatMap(({ name, text }) => (text === undefined ? [] : name));
}

function say(text: string): void {
  process.stderr.write(`${printableLines(text)}\n`);
}
