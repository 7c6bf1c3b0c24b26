// Passes a run's verdicts, as they come, to any review page of the project: through a file that lasts as long as the run.
import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import type { Progress } from '../engine/progress.ts';
import { type Positions, positionsIn } from '../reports/positions.ts';
import { type ReportedMutant, reportMutant } from '../reports/report.ts';
import { writeAtomically } from '../reports/store.ts';

/** A feed's name is its run's process id, a dash, and more. The folder's has the version of the lines. */
export const FEEDS_FOLDER = '.allele/out/live-1';

/** A file's source comes before its first mutant. */
export type FeedLine =
  | { total: number }
  | { file: string; source: string }
  | { file: string; mutant: ReportedMutant; reused?: boolean };

const FLUSH_MS = 250;

export interface Feed {
  follow(progress: Progress): void;
  close(): void;
}

export function openFeed(root: string): Feed {
  const name = `${FEEDS_FOLDER}/${process.pid}-${randomUUID()}.jsonl`;
  const texts = new Map<string, string>();
  const positions = new Map<string, Positions>();
  const waiting: Progress[] = [];
  let exists = false;

  function linesOf(progress: Progress): FeedLine[] {
    if (progress.kind === 'found') for (const { file, text } of progress.sources) texts.set(file, text);
    if (progress.kind === 'start') return [{ total: progress.mutants }];
    if (progress.kind !== 'verdict') return [];
    const { mutant, verdict, reused } = progress;
    const { file } = mutant;
    const first = positions.has(file) ? [] : [{ file, source: texts.get(file)! }];
    if (first.length > 0) positions.set(file, positionsIn(texts.get(file)!));
    // Tests' ids mean nothing until the report lists them.
    const { status, reason } = verdict;
    return [...first, { file, mutant: reportMutant(mutant, { status, reason }, positions.get(file)!), reused }];
  }

  const timer = setInterval(() => {
    const lines = waiting.splice(0).flatMap(linesOf);
    if (lines.length === 0) return;
    const text = lines.map((line) => `${JSON.stringify(line)}\n`).join('');
    try {
      if (exists) fs.appendFileSync(path.join(root, name), text);
      else writeAtomically(root, name, text);
      if (!exists) for (const dead of feedsIn(root).filter((feed) => !isAlive(feed))) fs.rmSync(dead, { force: true });
      exists = true;
    } catch {
      // The run matters more than the view of it. If the report cannot be written either, that is said.
      clearInterval(timer);
    }
  }, FLUSH_MS).unref();

  return {
    follow: (progress) => void waiting.push(progress),
    close() {
      clearInterval(timer);
      if (exists) fs.rmSync(path.join(root, name), { force: true });
    },
  };
}

export function feedsIn(root: string): string[] {
  const folder = path.join(root, FEEDS_FOLDER);
  return fs.existsSync(folder) ? fs.readdirSync(folder).map((name) => path.join(folder, name)) : [];
}

/** A run that is killed leaves its feed behind. */
export function isAlive(feed: string): boolean {
  try {
    return process.kill(Number.parseInt(path.basename(feed)), 0);
  } catch {
    return false;
  }
}
