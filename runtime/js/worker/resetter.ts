// Takes the worker back to the state that a trial asks to start from.
import type { Reset, Trial } from '../../../src/engine/trial.ts';
import type { Harness } from './harness.ts';
import { wasTakenInAtStart } from './inputs.ts';
import { forgetModules, holdsDependencies } from './node-modules.ts';
import {
  lapsesSoFar,
  nodeObjects,
  restoreNodeModules,
  type Restore,
  saveObjects,
  saveProcess,
} from './shared-objects.ts';

const together =
  (...steps: Restore[]): Restore =>
  () =>
    steps.forEach((step) => step());

export class Resetter {
  readonly #harness: Harness;
  readonly #pristineNode = together(saveObjects(nodeObjects()), saveProcess(), restoreNodeModules);
  #pristineRealm: Restore;
  /** The shared objects as loading the kept dependencies left them. Missing if a mutant had a hand in that. */
  #withDependencies: Restore | undefined;
  /** The same for the kept modules of the project. */
  #withProject: Restore | undefined;
  #unit: string | undefined;
  #reset: Reset = 'all';
  /** Whether the tests have left a global that no reset removes. */
  #isMarked = false;

  constructor(harness: Harness) {
    this.#harness = harness;
    this.#pristineRealm = harness.save();
  }

  holdsDependencies(): boolean {
    return this.#harness.holdsDependencies() || holdsDependencies();
  }

  /**
   * Whether the trial would get a dearer reset than it asks for, only because each load since the last reset of `all`
   * met a mutant. One load with none then pays off. A unit that is visited for a single trial is not worth it.
   */
  lacksCleanLoad({ unit, reset, on }: Trial): boolean {
    if (unit !== this.#unit || reset === 'all' || on.length === 0) return false;
    return !this.#withDependencies && this.holdsDependencies();
  }

  /** Resets at least as much as the trial asks. Gives the reset that it did, or nothing if it could not. */
  async reset(trial: Trial): Promise<Reset | undefined> {
    if (trial.edited && (trial.edited.some(wasTakenInAtStart) || !(await this.#harness.forgetEdited())))
      return undefined;
    const isNew = this.#unit === undefined;
    const reset = (this.#reset = this.#choose(trial));
    this.#unit = trial.unit;
    if (isNew) return reset;

    await this.#harness.tidy();
    if (reset === 'tests') this.#withProject!();
    else if (reset === 'project') this.#withDependencies!();
    else this.#restorePristine();
    if (trial.edited && this.#isMarked) return undefined;

    const hadDependencies = reset === 'all' && this.#harness.holdsDependencies();
    if (reset !== 'tests') {
      this.#withProject = undefined;
      forgetModules(reset);
    }
    if (reset === 'all') this.#withDependencies = undefined;
    if (!(await this.#harness.forget(reset, trial.unit))) return undefined;
    // The test environment may be a new one.
    if (hadDependencies) this.#pristineRealm = this.#harness.save();
    return reset;
  }

  /** To call when the test files have loaded, if no mutant was hit on the way. */
  keepLoadedState(): void {
    if (this.#reset === 'tests') return;
    this.#withProject = together(this.#harness.save(), saveObjects(nodeObjects()), saveProcess());
    if (this.#reset === 'all') this.#withDependencies = this.#withProject;
  }

  /** The project's modules may have been left in the middle of a change. */
  distrustProject(): void {
    this.#withProject = undefined;
  }

  #restorePristine(): void {
    const lapses = lapsesSoFar();
    this.#pristineRealm();
    this.#isMarked ||= lapsesSoFar() > lapses;
    this.#pristineNode();
  }

  #choose({ unit, reset }: Trial): Reset {
    if (unit !== this.#unit || reset === 'all') return 'all';
    if (reset === 'tests' && this.#withProject) return 'tests';
    return this.#withDependencies && this.holdsDependencies() ? 'project' : 'all';
  }
}
