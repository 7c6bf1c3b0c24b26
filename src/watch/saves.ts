// Decides, from the changes to files, when a round is to start and when it is out of date.
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';

/** A save is often several changes. It is over after a silence of this length. */
const QUIET_MS = 20;
/** A file that changes without a pause must not hold back a round for ever. */
const LONGEST_SAVE_MS = 500;
/** What a round causes to be written, as through `tee`, may come this long after its end. */
const ECHO_MS = 300;
/** A file that is no code, and changes during so many rounds in a row, is taken to be written by them. */
const MOST_ECHOES = 3;

export interface Turn {
  /** Absolute paths. There are none for the first round. */
  changed: readonly string[];
  /** Aborts when code changes again. */
  outdated: AbortSignal;
}

export class Saves {
  readonly #isCode: (file: string) => boolean;
  readonly #onEcho: (file: string) => void;
  readonly #events = new EventTarget();
  readonly #changed = new Set<string>();
  /** By file: in how many rounds in a row it has changed, and the last of them. */
  readonly #echoes = new Map<string, { count: number; round: number }>();
  #outdated = new AbortController();
  #round = 0;
  #endedAt = Infinity;
  #changedAt = 0;

  constructor(isCode: (file: string) => boolean, onEcho: (file: string) => void) {
    [this.#isCode, this.#onEcho] = [isCode, onEcho];
  }

  note(file: string): void {
    if (this.#isCode(file)) this.#outdated.abort();
    else if (this.#isEcho(file)) return;
    this.#changed.add(file);
    this.#changedAt = performance.now();
    this.#events.dispatchEvent(new Event('change'));
  }

  /** Gives the first turn at once. Asking for the next says that the round is over. Ends when `signal` aborts. */
  async *turns(signal: AbortSignal): AsyncGenerator<Turn> {
    while (!signal.aborted) {
      const changed = [...this.#changed];
      this.#changed.clear();
      [this.#outdated, this.#endedAt] = [new AbortController(), Infinity];
      this.#round++;
      yield { changed, outdated: this.#outdated.signal };
      // The next round answers for these too.
      if (this.#outdated.signal.aborted) for (const file of changed) this.#changed.add(file);
      this.#endedAt = performance.now();
      if (this.#changed.size === 0) await once(this.#events, 'change', { signal }).catch(() => {});
      await this.#silence();
    }
  }

  async #silence(): Promise<void> {
    const latest = performance.now() + LONGEST_SAVE_MS;
    while (performance.now() < Math.min(this.#changedAt + QUIET_MS, latest)) await sleep(QUIET_MS / 4);
  }

  #isEcho(file: string): boolean {
    if (performance.now() > this.#endedAt + ECHO_MS) {
      this.#echoes.delete(file);
      return false;
    }
    const { count = 0, round = 0 } = this.#echoes.get(file) ?? {};
    if (count === MOST_ECHOES || round === this.#round) return count === MOST_ECHOES;
    const now = round === this.#round - 1 ? count + 1 : 1;
    this.#echoes.set(file, { count: now, round: this.#round });
    if (now === MOST_ECHOES) this.#onEcho(file);
    return now === MOST_ECHOES;
  }
}
