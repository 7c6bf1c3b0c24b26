// Does what an editor or an agent asks of one project: one job at a time, on workers that stay warm in between.
import { deckOf } from '../cards/deck.ts';
import { changeOf, findChange, lastReport } from '../cards/look-up.ts';
import type { GivenValues } from '../config/options.ts';
import { loadSettings, type Settings } from '../config/settings.ts';
import { currentText } from '../config/sources.ts';
import { Warmth } from '../engine/warm/warmth.ts';
import { RedSuiteError, UserError } from '../errors.ts';
import { isDetected } from '../mutants/verdict.ts';
import { oneAtATime } from '../one-at-a-time.ts';
import { asLastRun, recheckMutants } from '../recheck.ts';
import { type Change, changesOf } from '../reports/change.ts';
import type { Report } from '../reports/report.ts';
import { loadReport } from '../reports/store.ts';
import { ignoreMutants } from '../review/ignore.ts';
import type { Review } from '../review/review.ts';
import { type Controls, runProject } from '../run.ts';
import { type Suggestions, type SuggestOptions, suggestTests } from '../suggest/suggest.ts';

/** Workers hold memory, and an editor stays open for days. */
const IDLE_MS = 5 * 60_000;

export interface Rechecked {
  /** The project's report, with the new verdicts. */
  report: Report;
  asked: Change[];
  /** The ids that were asked for, and whose code is no longer there. */
  gone: string[];
  /** The other mutants that were undetected, and now are detected. */
  alsoDetected: Change[];
}

export class Assistant {
  readonly #folder: string;
  readonly #inTurn = oneAtATime();
  readonly #warmth = new Warmth(() => false);
  readonly #closing = new AbortController();
  #idle: NodeJS.Timeout | undefined;

  /** The paths of a run are relative to `folder`. */
  constructor(folder: string) {
    this.#folder = folder;
  }

  run(given: GivenValues, controls: Controls): Promise<Report> {
    return this.#job(given, controls, runProject);
  }

  /** With the operators of the last run, if there was one, so that its mutants keep their places. */
  runFile(file: string, controls: Controls): Promise<Report> {
    return this.#job({ paths: [file] }, controls, (settings, ...rest) => {
      const last = loadReport(settings.root);
      return runProject(last ? asLastRun(settings, last, settings.paths) : settings, ...rest);
    });
  }

  /** One new test often kills several mutants, so the undetected ones in the same definitions are tried too. */
  recheck(ids: readonly string[], controls: Controls): Promise<Rechecked> {
    return this.#job({}, controls, async (settings, ...rest) => {
      const { root } = settings;
      const last = lastReport(root);
      const named = ids.map((id) => changeOf(last, id));
      const files = named.map(({ file }) => file);
      const { byId } = deckOf(last);
      const isEdited = files.some((file) => currentText(root, file) !== last.files[file]!.source);
      // An edit may have taken some of the ids away, and brought new mutants.
      if (isEdited) await runProject(asLastRun(settings, last, files), ...rest);
      else await recheckMutants(settings, withNeighbours(named, last), ...rest);

      const report = lastReport(root);
      const changes = changesOf(report);
      const wanted = new Set(named.map(({ mutant }) => mutant.id));
      const asked = changes.filter(({ mutant }) => wanted.has(mutant.id));
      return {
        report,
        asked,
        gone: [...wanted].filter((id) => !asked.some(({ mutant }) => mutant.id === id)),
        alsoDetected: changes.filter(
          ({ mutant: { id, status } }) => byId.has(id) && !wanted.has(id) && isDetected(status),
        ),
      };
    });
  }

  suggest(options: SuggestOptions): Promise<Suggestions> {
    return this.#job({}, options, async (settings, { signal }) => {
      // The search starts workers of its own, and can then have the scratch copy with the warm caches.
      await this.#warmth.close();
      return suggestTests(settings, { ...options, signal });
    });
  }

  /** Runs no test, so it does not wait its turn. */
  async ignore(ids: readonly string[], why: { reason: string; equivalent?: boolean }): Promise<Review[]> {
    const settings = await loadSettings({}, this.#folder);
    const last = loadReport(settings.root);
    const whole = ids.map((id) => (last && findChange(last, id)?.mutant.id) ?? id);
    return ignoreMutants(settings, whole, why);
  }

  /** Cuts every job short. Resolves once all processes have ended. */
  close(): Promise<void> {
    this.#closing.abort();
    return this.#cool();
  }

  #cool(): Promise<void> {
    return this.#inTurn(() => this.#warmth.close());
  }

  #job<Result>(
    given: GivenValues,
    { signal: own, onProgress }: Controls,
    work: (settings: Settings, controls: Controls, warmth: Warmth | undefined) => Promise<Result>,
  ): Promise<Result> {
    const signal = AbortSignal.any([this.#closing.signal, ...(own ? [own] : [])]);
    return this.#inTurn(async () => {
      clearTimeout(this.#idle);
      try {
        signal.throwIfAborted();
        const settings = await loadSettings(given, this.#folder);
        const result = await work(settings, { signal, onProgress }, settings.inPlace ? undefined : this.#warmth);
        signal.throwIfAborted();
        return result;
      } catch (error) {
        if (signal.aborted) throw new UserError('Cancelled.');
        // After a fault of Allele's own, nothing that was kept can be trusted.
        if (!(error instanceof UserError || error instanceof RedSuiteError)) await this.#warmth.close();
        throw error;
      } finally {
        this.#idle = setTimeout(() => this.#cool(), IDLE_MS).unref();
      }
    });
  }
}

function withNeighbours(named: readonly Change[], report: Report): string[] {
  const neighbours = named.flatMap(({ file, mutant }) =>
    report.files[file]!.mutants.filter(({ card }) => card && card.definition === mutant.card?.definition),
  );
  return [...new Set([...named.map(({ mutant }) => mutant), ...neighbours].map(({ id }) => id))];
}
