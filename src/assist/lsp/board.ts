// Keeps one project's cards up to date with its report, its reviews and any run that is going on. No code runs.
import fs from 'node:fs';
import path from 'node:path';
import { type Card, deckOf } from '../../cards/deck.ts';
import { UserError } from '../../errors.ts';
import { isDetected, isUndetected } from '../../mutants/verdict.ts';
import { mutantsOf, type Report, type ReportedMutant } from '../../reports/report.ts';
import { readReport, REPORT_FILE } from '../../reports/store.ts';
import { LiveResults } from '../../review/live-results.ts';
import { REVIEWS_FILE } from '../../review/review.ts';
import { mapMutants, withReviews } from '../reviewed.ts';

const NOTHING: Report = { schemaVersion: '2', thresholds: { high: 0, low: 0 }, files: {} };

export class Board {
  readonly root: string;
  /** When the report was written. */
  writtenAt = 0;
  readonly #warn: (text: string) => void;
  readonly #live: LiveResults;
  readonly #cards = new Map<string, Card[]>();
  #stamp = '';
  #saved = NOTHING;
  #reviewed = NOTHING;
  #justDetected = new Set<string>();

  constructor(root: string, warn: (text: string) => void) {
    [this.root, this.#warn] = [root, warn];
    this.#live = new LiveResults(root);
  }

  /** Says whether there is news. */
  async refresh(): Promise<boolean> {
    // A run saves its report before it removes its feed, so in this order no marker comes back for a moment.
    const hasLiveNews = this.#live.poll();
    if (hasLiveNews) {
      const live = Object.values(this.#live.over(NOTHING).files).flatMap(({ mutants }) => mutants);
      this.#justDetected = new Set(live.filter(({ status }) => isDetected(status)).map(({ id }) => id));
    }
    const [report, reviews] = [REPORT_FILE, REVIEWS_FILE].map((file) => statOf(path.join(this.root, file)));
    const stamp = [report, reviews].map((stats) => [stats?.ino, stats?.size, stats?.ctimeMs]).join();
    if (stamp === this.#stamp) return hasLiveNews;

    [this.#stamp, this.writtenAt] = [stamp, report?.mtimeMs ?? 0];
    this.#saved = keepUntried(readReport(path.join(this.root, REPORT_FILE)) ?? NOTHING, this.#saved);
    this.#reviewed = await withReviews(this.root, this.#saved).catch((error: unknown) => {
      if (!(error instanceof UserError)) throw error;
      this.#warn(error.message);
      return this.#saved;
    });
    this.#cards.clear();
    return true;
  }

  /** The text that the file had in the run. */
  sourceOf(file: string): string | undefined {
    return this.#reviewed.files[file]?.source;
  }

  /** One for each undetected mutant. */
  cardsOf(file: string): Card[] {
    const result = this.#reviewed.files[file];
    if (result && !this.#cards.has(file))
      this.#cards.set(file, [...deckOf({ ...this.#reviewed, files: { [file]: result } }).byId.values()]);
    return (this.#cards.get(file) ?? []).filter(({ id }) => !this.#justDetected.has(id));
  }
}

/** A run that was cut short has killed nothing by not getting to it. */
function keepUntried(report: Report, earlier: Report): Report {
  const undetected = mutantsOf(earlier).filter(({ status }) => isUndetected(status));
  const known = new Map(undetected.map((mutant) => [mutant.id, mutant]));
  return mapMutants(report, (mutant): ReportedMutant => {
    const old = mutant.status === 'Pending' && known.get(mutant.id);
    return old ? { ...old, location: mutant.location } : mutant;
  });
}

function statOf(file: string): fs.Stats | undefined {
  return fs.existsSync(file) ? fs.statSync(file, { throwIfNoEntry: false }) : undefined;
}
