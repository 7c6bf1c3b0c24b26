// What a runner's adapter reports to while it runs a trial's tests.
import type { Failure, Span, Trial } from '../../../src/engine/trial.ts';
import { beginSpan, endSpan, hangReason, OUTSIDE, scramble } from './meter.ts';
import { readChildrenNotes, wasRefused } from './resources.ts';

const LONGEST_MESSAGE = 400;

export interface TestName {
  /** Relative to the project. */
  file: string;
  name: string;
}

export class Tally {
  readonly failures: Failure[] = [];
  readonly spans: Span[] = [];
  readonly tests: TestName[] = [];
  shape = 0;
  testsRun = 0;
  /** See `Observation.leftovers`. */
  leftovers = 0;
  /** Set when the tests do what only a fresh process can judge. */
  lost: string | undefined;
  /** Set once the runner would have reported. An error after that may or may not be seen by a plain run. */
  late = false;

  readonly #trial: Trial;
  readonly #chosen: ReadonlySet<number> | undefined;
  readonly #onLoaded: () => void;
  readonly #running = new Set<number>();

  constructor(trial: Trial, onLoaded: () => void) {
    this.#trial = trial;
    this.#chosen = trial.tests && new Set(trial.tests);
    this.#onLoaded = onLoaded;
  }

  /** Registers the next test, and gives its position. */
  add(file: string, name: string): number {
    for (let index = 0; index < name.length; index++) this.shape = (this.shape * 31 + name.charCodeAt(index)) | 0;
    return this.tests.push({ file, name }) - 1;
  }

  /** The test files are evaluated, and have registered this many hooks. */
  loaded(hooks: number): void {
    this.shape = scramble(this.shape + hooks);
    this.#onLoaded();
  }

  isChosen(test: number): boolean {
    return this.#chosen?.has(test) ?? true;
  }

  /** Whether no further test need run. */
  get isDecided(): boolean {
    if (this.lost !== undefined || wasRefused() || hangReason() !== undefined) return true;
    return this.failures.length > 0 && !this.#trial.record;
  }

  /** Whether failures are read by people, and so worth describing in full. */
  get isRecording(): boolean {
    return this.#trial.record === true;
  }

  /** Call ahead of the test's `beforeEach` hooks. */
  begin(test: number): void {
    this.testsRun++;
    this.#running.add(test);
    this.nextSpan();
  }

  /** Call after the test's `afterEach` hooks. */
  end(test: number): void {
    if (this.#running.delete(test)) this.nextSpan();
  }

  fail(test: number, error: unknown): void {
    if (this.#trial.excused?.includes(test)) return;
    this.failures.push({ test, ...this.tests[test]!, message: messageOf(error) });
  }

  /** For a hook, an import, or an error that nothing caught. */
  failOutside(where: Partial<TestName> & { name: string }, error: unknown): void {
    if (this.late) this.leftovers++;
    else this.failures.push({ test: OUTSIDE, ...where, message: messageOf(error) });
  }

  nextSpan(): void {
    readChildrenNotes();
    const span = endSpan(this.isRecording);
    const isTraced = this.#trial.on.length === 0 || this.#trial.traced;
    if (isTraced && (span.test !== OUTSIDE || span.trace !== 0 || span.ms > 1)) {
      this.spans.push(span);
    }
    beginSpan(this.#running.size === 1 ? [...this.#running][0]! : OUTSIDE);
  }
}

export function messageOf(error: unknown): string {
  const message = (error as { message?: unknown } | undefined)?.message ?? error;
  return (typeof message === 'object' ? 'an object was thrown' : String(message)).slice(0, LONGEST_MESSAGE);
}
