// Keeps a library up to date with the reports' files and with the runs that are going on.
import path from 'node:path';
import type { Readings } from '../reports/read/index.ts';
import { PREVIOUS_FILE, readReport, REPORT_FILE } from '../reports/store.ts';
import { stampOf } from '../stamp.ts';
import { type Library, libraryOf, ownReport, type ShownReport } from './library.ts';
import { LiveResults } from './live-results.ts';

export interface ShelfOptions {
  root: string;
  readings: Readings;
  readAgain(): Promise<Readings>;
  /** Whether the project's own runs belong here, even before one has left a report. */
  awaitsRuns: boolean;
}

export class Shelf {
  readonly live: LiveResults;
  library: Library;
  readings: Readings;
  readonly #options: ShelfOptions;
  /** Every file that has been read or refused: one that is being written again may be missing for a moment. */
  readonly #watched = new Set<string>();
  #stamp: string;
  #earlier: { stamp: string; report?: ShownReport } | undefined;

  constructor(options: ShelfOptions) {
    [this.#options, this.readings] = [options, options.readings];
    this.live = new LiveResults(options.root);
    this.#stamp = this.#stampOfFiles();
    this.library = this.#gather();
  }

  /** Says whether the library has changed. */
  async refresh(): Promise<boolean> {
    // A run saves its report before it removes its feed, so in this order no verdict is ever missing.
    const hasLiveNews = this.#followsRuns() && this.live.poll();
    const stamp = this.#stampOfFiles();
    const isRewritten = stamp !== this.#stamp;
    this.#stamp = stamp;
    if (isRewritten) this.readings = await this.#options.readAgain();
    if (isRewritten && this.#earlier) this.recall();
    else if (isRewritten || hasLiveNews) this.library = this.#gather();
    return isRewritten || hasLiveNews;
  }

  /** From now on the library has the run before the latest. Says whether there is one. */
  recall(): boolean {
    const { root } = this.#options;
    const file = path.join(root, PREVIOUS_FILE);
    if (this.#earlier?.stamp !== stampOf(file)) {
      const report = this.#followsRuns() ? readReport(file) : undefined;
      const earlier = report && { ...ownReport(root, report), id: 'earlier', file, own: false, earlier: true };
      this.#earlier = { stamp: stampOf(file), report: earlier };
    }
    this.library = this.#gather();
    return this.#earlier?.report !== undefined;
  }

  #followsRuns(): boolean {
    return this.#options.awaitsRuns || this.readings.reports.some(({ own }) => own);
  }

  #gather(): Library {
    const { root } = this.#options;
    const reports: ShownReport[] = [...this.readings.reports];
    if (this.live.progress && !reports.some(({ own }) => own)) reports.unshift(ownReport(root));
    const current = reports.map((shown) => (shown.own ? { ...shown, report: this.live.over(shown.report) } : shown));
    return libraryOf(root, current.concat(this.#earlier?.report ?? []), this.readings.refusals);
  }

  #stampOfFiles(): string {
    const { root, awaitsRuns } = this.#options;
    if (awaitsRuns) this.#watched.add(path.join(root, REPORT_FILE));
    for (const { file } of [...this.readings.reports, ...this.readings.refusals]) this.#watched.add(path.resolve(file));
    return Array.from(this.#watched, stampOf).join();
  }
}
