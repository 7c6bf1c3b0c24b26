// Answers with the last report where no file has been touched since, before any source is parsed or any ground checked.
import fs from 'node:fs';
import path from 'node:path';
import { listFiles } from '../config/project-files.ts';
import type { Settings } from '../config/settings.ts';
import { digest } from '../digest.ts';
import { NOTHING_CHANGED, type Progress } from '../engine/progress.ts';
import type { Report } from '../reports/report.ts';
import { loadReport, REPORT_FILE, writeAtomically } from '../reports/store.ts';
import { stampOf } from '../stamp.ts';
import { version } from '../version.ts';
import { keeper } from './keeper.ts';
import { FINE_GROUNDS, SNAPSHOTS, Store } from './store.ts';

const FILE = '.allele/out/last-run.json';

interface LastRun {
  /** Of the version, the settings, and the names and stamps of all files. */
  digest: string;
  /** What the tests took in, of which git may list nothing. */
  inputs: string[];
  /** The report may have others too, from earlier runs. */
  sources: string[];
  mutants: number;
}

type Listener = (progress: Progress) => void;

export async function unlessUnchanged(
  settings: Settings,
  onProgress: Listener,
  run: (onProgress: Listener) => Promise<Report>,
): Promise<Report> {
  if (!restsOnFilesAlone(settings)) return run(onProgress);
  const { root, notices } = settings;
  const listed = (await listFiles(root)).filter((file) => !file.startsWith('.allele/'));
  const ignored = fs.globSync(['.!(allele|git)', '.allele/*.yaml'], { cwd: root });
  const before = JSON.stringify([version, settings]) + stampsOf(root, [...listed, ...ignored, ...settings.paths]);
  const digestWith = (inputs: readonly string[]): string => {
    const own = fs.globSync([`${SNAPSHOTS}/{**,.*}`, REPORT_FILE], { cwd: root });
    return digest(before + stampsOf(root, [...inputs, ...own]));
  };
  const last = readLastRun(root);
  const known = last?.inputs && last.digest === digestWith(last.inputs) && loadReport(root);
  if (last && known) {
    for (const text of notices) onProgress({ kind: 'notice', text });
    onProgress({ kind: 'plan', mutants: last.mutants, changed: 0, reused: last.mutants, toRun: 0 });
    onProgress({ kind: 'notice', text: NOTHING_CHANGED });
    return { ...known, files: Object.fromEntries(last.sources.map((file) => [file, known.files[file]!])) };
  }

  // Making Allele's folder changes the project's, so that comes first.
  const keep = keeper(() => {});
  keep(() => writeAtomically(root, FILE, '{}'));
  const began = Date.now() + 1;
  let mutants: number | undefined;
  let hasNotices = false;
  const report = await run((progress) => {
    // What is said of the sources would have to be said again.
    hasNotices ||= progress.kind === 'notice' && mutants === undefined && !notices.includes(progress.text);
    if (progress.kind === 'plan') mutants = progress.mutants;
    onProgress(progress);
  });
  if (!mutants || hasNotices || !isFinal(report, loadReport(root))) return report;
  const inputs = [
    ...new Set([SNAPSHOTS, FINE_GROUNDS].flatMap((folder) => new Store(root, () => {}, folder).inputs())),
  ];
  const next: LastRun = { digest: digestWith(inputs), inputs, sources: Object.keys(report.files), mutants };
  if (!inputs.some((file) => hasChangedSince(began, path.join(root, file))))
    keep(() => writeAtomically(root, FILE, JSON.stringify(next)));
  return report;
}

/** Git's history, another tool's coverage and a plugin's code can change with no file of the project. */
function restsOnFilesAlone({
  mutateAll,
  mutation,
  since,
  shard,
  plugins,
  coverageCommand,
  reuseLcov,
}: Settings): boolean {
  return !(mutateAll || mutation.length > 0 || since || shard || plugins.length > 0 || coverageCommand || reuseLcov);
}

/** Whether the next run would try nothing, and the saved report has just these verdicts in these files. */
function isFinal(report: Report, saved: Report | undefined): boolean {
  return Object.entries(report.files).every(([file, { mutants }]) => {
    const theirs = saved?.files[file]?.mutants;
    return (
      theirs?.length === mutants.length &&
      mutants.every(({ status }, at) => status === theirs[at]!.status && !/Pending|RuntimeError/.test(status))
    );
  });
}

function stampsOf(root: string, files: readonly string[]): string {
  return files.map((file) => file + stampOf(path.join(root, file))).join('\n');
}

function hasChangedSince(time: number, file: string): boolean {
  const stats = fs.existsSync(file) ? fs.statSync(file) : undefined;
  return stats ? stats.ctimeMs >= time : hasChangedSince(time, path.dirname(file));
}

/** Losing it costs only time. */
function readLastRun(root: string): LastRun | undefined {
  try {
    return JSON.parse(fs.readFileSync(path.join(root, FILE), 'utf8')) as LastRun;
  } catch {
    return undefined;
  }
}
