// Follows the feeds of the runs that are going on, and lays their verdicts over the project's last report.
import fs from 'node:fs';
import type { ReadFile, ReadReport } from '../reports/read/loaded.ts';
import { highlightingOf, type ReportedMutant } from '../reports/report.ts';
import { type FeedLine, feedsIn, isAlive } from './live-feed.ts';
import type { Pulse } from './protocol.ts';

interface Run {
  /** How many bytes of its feed have been taken in. */
  read: number;
  total: number;
  tried: Set<string>;
  files: Map<string, LiveFile>;
}

interface LiveFile {
  source: string;
  mutants: Map<string, ReportedMutant>;
  /** The last result of laying them over `base`, until another verdict comes. */
  laid?: { base: ReadFile | undefined; result: ReadFile };
}

export class LiveResults {
  readonly #root: string;
  readonly #runs = new Map<string, Run>();

  constructor(root: string) {
    this.#root = root;
  }

  get progress(): Pulse['run'] {
    const runs = [...this.#runs.values()];
    const sum = (count: (run: Run) => number): number => runs.reduce((all, run) => all + count(run), 0);
    return runs.length > 0 ? { done: sum(({ tried }) => tried.size), total: sum(({ total }) => total) } : undefined;
  }

  /** Says whether there is news. */
  poll(): boolean {
    const feeds = feedsIn(this.#root).filter(isAlive);
    const ended = [...this.#runs.keys()].filter((feed) => !feeds.includes(feed));
    for (const feed of ended) this.#runs.delete(feed);
    return feeds.filter((feed) => this.#readOn(feed)).length + ended.length > 0;
  }

  /** A verdict of the last report is shown until a new one comes, unless its file has been edited. */
  over(report: ReadReport): ReadReport {
    const files = new Map(Object.entries(report.files));
    for (const [file, live] of [...this.#runs.values()].flatMap((run) => [...run.files])) {
      const base = files.get(file);
      if (!live.laid || live.laid.base !== base) {
        const kept = base?.source === live.source ? base.mutants.filter(({ id }) => !live.mutants.has(id)) : [];
        const mutants = [...kept, ...live.mutants.values()];
        live.laid = { base, result: { language: highlightingOf(file), source: live.source, mutants } };
      }
      files.set(file, live.laid.result);
    }
    return { ...report, files: Object.fromEntries(files) };
  }

  #readOn(feed: string): boolean {
    const run = this.#runs.get(feed) ?? { read: 0, total: 0, tried: new Set(), files: new Map() };
    const bytes = bytesFrom(feed, run.read);
    const whole = bytes.lastIndexOf('\n') + 1;
    if (whole === 0) return false;
    this.#runs.set(feed, run);
    run.read += whole;
    for (const line of bytes.toString('utf8', 0, whole - 1).split('\n')) take(run, JSON.parse(line));
    return true;
  }
}

function take(run: Run, line: FeedLine): void {
  if ('total' in line) run.total = line.total;
  else if ('source' in line) run.files.set(line.file, { source: line.source, mutants: new Map() });
  else {
    const live = run.files.get(line.file)!;
    live.mutants.set(line.mutant.id, line.mutant);
    live.laid = undefined;
    if (!line.reused) run.tried.add(line.mutant.id);
  }
}

/** Gives nothing if the run has just ended. */
function bytesFrom(file: string, offset: number): Buffer {
  let descriptor: number;
  try {
    descriptor = fs.openSync(file, 'r');
  } catch {
    return Buffer.alloc(0);
  }
  const bytes = Buffer.alloc(Math.max(0, fs.fstatSync(descriptor).size - offset));
  const length = fs.readSync(descriptor, bytes, { position: offset });
  fs.closeSync(descriptor);
  return bytes.subarray(0, length);
}
