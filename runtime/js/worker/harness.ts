// What the worker needs from a runner's adapter.
import type { Reset } from '../../../src/engine/trial.ts';
import type { Restore } from './shared-objects.ts';
import type { Tally } from './tally.ts';

export interface Harness {
  /** The unit that the worker was started for. */
  firstUnit: string;
  /** Matches the paths of the runner's own packages, which are never loaded again. */
  packages: RegExp;
  /**
   * What a plain run does after the last test. With `kill` it ends the process within moments. With `wait` it lets
   * the process end by itself, so that timers still fire and an open server is a hang.
   */
  ending: 'kill' | 'wait';
  /** Whether something of the runner's keeps the process alive while the tests run. */
  keptAlive: boolean;
  /** Saves the globals and prototypes that the tests see. */
  save(): Restore;
  /** Undoes what the last trial left in the runner, such as mocks and fake timers. */
  tidy(): void | Promise<void>;
  /**
   * Forgets the modules that the runner loaded itself, and for `all` the test environment too. The globals have been
   * restored by then. Returns false where that cannot be done.
   */
  forget(reset: Reset, unit: string): boolean | Promise<boolean>;
  /** Forgets what outlasts a reset of `all`, of any file that may have been edited. Returns false where that cannot be done. */
  forgetEdited(): boolean | Promise<boolean>;
  /** Whether the runner holds dependencies or an environment that only a reset of `all` forgets. */
  holdsDependencies(): boolean;
  /** Evaluates the unit's test files, and runs the chosen tests until the tally is decided. */
  run(unit: string, tally: Tally): Promise<void>;
  /**
   * Called when the tests wait for something that nothing is left to bring about. Without it, that is a hang.
   * It must lead `run` to resolve, or set `tally.lost`.
   */
  onExhausted?(tally: Tally): void;
  /** Called where a plain run's process would exit, unless the tally is decided by then. */
  onEnded?(tally: Tally): Promise<void>;
}
