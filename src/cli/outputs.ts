// Sends a run's result to each place that `--format` names.
import fs from 'node:fs';
import path from 'node:path';
import type { Format, Output } from '../config/formats.ts';
import type { Settings } from '../config/settings.ts';
import { UserError } from '../errors.ts';
import type { Report } from '../reports/report.ts';
import { REPORT_FILE } from '../reports/store.ts';
import type { Style } from '../reports/write/style.ts';
import { runText, scanText } from '../reports/write/text.ts';
import { duration } from '../reports/write/words.ts';
import { PLAIN, styleOf } from './terminal.ts';

const writers: Record<Format, (report: Report, settings: Settings, style: Style) => string> = {
  text(report, { scan, updateManifest, threshold }, style) {
    if (scan || updateManifest) return scanText(report, style);
    const footer = style.colors.dim(`Took ${duration(performance.now())}. The full report is in ${REPORT_FILE}.`);
    return `${runText(report, style, threshold)}${footer}\n`;
  },
  json: (report) => `${JSON.stringify(report)}\n`,
};

/** A file that cannot be written is better found before the run than after it. */
export function prepareOutputs(outputs: readonly Output[]): void {
  const files = outputs.flatMap(({ file }) => file ?? []);
  for (const [index, file] of files.entries()) {
    if (files.indexOf(file) < index)
      throw new UserError(`--format names ${file} twice. Give each format its own file.`);
    writing(file, () => {
      fs.mkdirSync(path.dirname(file), { recursive: true });
      const stats = fs.statSync(file, { throwIfNoEntry: false });
      if (stats?.isDirectory()) throw new Error('it is a folder.');
      fs.accessSync(stats ? file : path.dirname(file), fs.constants.W_OK);
    });
  }
}

export function writeOutputs(report: Report, settings: Settings): void {
  for (const { format, file } of settings.format) {
    const text = writers[format](report, settings, file ? PLAIN : styleOf(process.stdout));
    if (file) writing(file, () => fs.writeFileSync(file, text));
    else process.stdout.write(text);
  }
}

function writing(file: string, action: () => void): void {
  try {
    action();
  } catch (error) {
    throw new UserError(`Cannot write ${file}: ${(error as Error).message}`);
  }
}
