// Sends a run's result to each place that `--format` names.
import fs from 'node:fs';
import path from 'node:path';
import { type Format, type Output, outputFiles } from '../config/formats.ts';
import type { Settings } from '../config/settings.ts';
import { UserError } from '../errors.ts';
import type { Report } from '../reports/report.ts';
import { REPORT_FILE } from '../reports/store.ts';
import { agentText } from '../reports/write/agent.ts';
import { githubAnnotations } from '../reports/write/github.ts';
import { jsonLine } from '../reports/write/json.ts';
import { markdown } from '../reports/write/markdown.ts';
import { sarif } from '../reports/write/sarif.ts';
import { PLAIN, type Style } from '../reports/write/style.ts';
import { runText, scanText } from '../reports/write/text.ts';
import { duration } from '../reports/write/words.ts';
import { styleOf } from './terminal.ts';
import { streamVerdicts, type VerdictStream } from './verdict-stream.ts';

type Writer = (report: Report, settings: Settings, style: Style) => string | Promise<string>;

const writers: Record<Exclude<Format, 'jsonl'>, Writer> = {
  text(report, { scan, updateManifest, threshold }, style) {
    if (scan || updateManifest) return scanText(report, style);
    const footer = style.colors.dim(`Took ${duration(performance.now())}. The full report is in ${REPORT_FILE}.`);
    return `${runText(report, style, threshold)}${footer}\n`;
  },
  agent: (report, settings) => (settings.scan ? scanText(report, PLAIN) : agentText(report, settings)),
  json: jsonLine,
  markdown: (report, { threshold }) => markdown(report, threshold),
  github: githubAnnotations,
  sarif,
  html: async (report, { root }) => (await import('../reports/write/html.ts')).htmlOfRun(report, root),
};

/** All the outputs as one. */
export function openOutputs(settings: Settings): VerdictStream {
  const files = outputFiles(settings.format);
  const twice = files.find((file, index) => files.indexOf(file) < index);
  if (twice) throw new UserError(`--format names ${twice} twice. Give each format its own file.`);
  const outputs = settings.format.map((output) => openOutput(output, settings));
  return {
    follow: (progress) => outputs.forEach((output) => output.follow(progress)),
    async end(report) {
      for (const output of outputs) await output.end(report);
    },
  };
}

function openOutput({ format, file }: Output, settings: Settings): VerdictStream {
  const write = file ? openFile(file) : (text: string) => void process.stdout.write(text);
  if (format === 'jsonl') {
    // Even a run with no mutant replaces the last one's lines.
    write('');
    return streamVerdicts(write);
  }
  const style = file ? PLAIN : styleOf(process.stdout);
  return { follow() {}, end: async (report) => write(await writers[format](report, settings, style)) };
}

/** Finds out before the run whether the file can be written. What it holds stays until the first write. */
export function openFile(file: string): (text: string) => void {
  const attempt = (action: () => void): void => {
    try {
      action();
    } catch (error) {
      throw new UserError(`Cannot write ${file}: ${(error as Error).message}`);
    }
  };
  attempt(() => {
    fs.mkdirSync(path.dirname(file), { recursive: true });
    const stats = fs.statSync(file, { throwIfNoEntry: false });
    if (stats?.isDirectory()) throw new Error('it is a folder.');
    fs.accessSync(stats ? file : path.dirname(file), fs.constants.W_OK);
  });
  // Other commands of the same step add to the summary too.
  let flag = file === process.env['GITHUB_STEP_SUMMARY'] ? 'a' : 'w';
  return (text) => {
    attempt(() => fs.writeFileSync(file, text, { flag }));
    flag = 'a';
  };
}
