// A workplace with some texts in it, built and ready for the tests.
import { UserError } from '../errors.ts';
import { type FreshRun, runFresh, tailOf } from './fresh-process.ts';
import type { Command, TestPlan } from './runner.ts';
import type { Workplace } from './scratch/copy.ts';

export class Stage {
  readonly place: Workplace;
  readonly #plan: TestPlan;
  readonly #signal: AbortSignal;
  #texts: ReadonlyMap<string, string> | undefined;
  #restore: (() => void) | undefined;

  constructor(place: Workplace, plan: TestPlan, signal: AbortSignal) {
    [this.place, this.#plan, this.#signal] = [place, plan, signal];
  }

  /** Gives the run of the build if that failed. Texts that were built before are not built again. */
  async prepare(
    texts: ReadonlyMap<string, string>,
    adapt = (command: Command) => command,
  ): Promise<FreshRun | undefined> {
    this.#restore?.();
    if (this.#restore && this.#texts === texts) return undefined;
    this.#restore = this.#texts = undefined;
    this.place.sync(texts);
    const builds = this.#plan.builds(this.place.root);
    for (const command of builds) {
      const run = await runFresh(adapt(command), this.#signal);
      if (run.outcome !== 'passed') return run;
    }
    this.#texts = texts;
    if (builds.length > 0 || !this.place.isCopy) this.save();
    return undefined;
  }

  /** Saves the files as they now are, and gives the way back, which the next `prepare` takes too. */
  save(): () => void {
    return (this.#restore = this.place.save());
  }
}

export function failedBuild(run: FreshRun): UserError {
  return new UserError(`The build fails with no mutant:\n${tailOf(run)}`);
}
