// Shows on standard error how far a long job has come: a live bar on a terminal, else a line now and then.
import type { Reading } from '../reports/write/progress.ts';
import { clipEnd, duration, printableLines } from '../reports/write/words.ts';
import { styleOf } from './terminal.ts';

const REDRAW_MS = 100;
const LOG_EVERY_MS = 15_000;
const SHORTEST_ESTIMATE_MS = 1000;
const CLEAR_LINE = '\r\u001B[K';

export class Meter {
  readonly #timer: NodeJS.Timeout;
  readonly #interactive = styleOf(process.stderr).interactive;
  #reading: Reading | undefined;
  #began = { at: 0, done: 0 };

  constructor() {
    this.#timer = setInterval(() => this.#draw(), this.#interactive ? REDRAW_MS : LOG_EVERY_MS).unref();
  }

  show(reading: Reading): void {
    if (reading.activity !== this.#reading?.activity) this.#began = { at: performance.now(), done: reading.done };
    this.#reading = reading;
  }

  /** Prints a line that stays, above the bar. */
  say(text: string): void {
    process.stderr.write(`${this.#interactive ? CLEAR_LINE : ''}${printableLines(text)}\n`);
  }

  stop(): void {
    clearInterval(this.#timer);
    if (this.#interactive && this.#reading) process.stderr.write(`${CLEAR_LINE}\n`);
  }

  #draw(): void {
    if (!this.#reading) return;
    const { activity, done, total, remark } = this.#reading;
    const facts = [total > 0 && `${done}/${total}`, remark, this.#timeLeft(this.#reading)].filter(Boolean);
    if (!this.#interactive) return this.say([activity, ...facts].join(', '));

    const { columns, colors } = styleOf(process.stderr);
    const width = Math.min(30, Math.floor(columns / 4));
    const filled = total > 0 ? Math.floor((width * Math.min(done, total)) / total) : 0;
    const bar = colors.cyan('━'.repeat(filled)) + colors.dim('─'.repeat(width - filled));
    process.stderr.write(`${CLEAR_LINE}${bar} ${clipEnd([activity, ...facts].join(' · '), columns - width - 2)}`);
  }

  #timeLeft({ done, total }: Reading): string | undefined {
    const elapsed = performance.now() - this.#began.at;
    const gained = done - this.#began.done;
    if (gained <= 0 || done >= total || elapsed < SHORTEST_ESTIMATE_MS) return undefined;
    return `${duration((elapsed / gained) * (total - done))} left`;
  }
}
