// Applies the definition of a verdict to some edits, trusting none of the engine's shortcuts.
import type { SourceText } from '../mutants/mutant.ts';
import { type FreshRun, patienceMs, runFresh } from './fresh-process.ts';
import { redSuite } from './red-suite.ts';
import type { TestPlan } from './runner.ts';
import { openScratch } from './scratch/scratch.ts';
import { failedBuild, Stage } from './stage.ts';

type Outcome = FreshRun['outcome'];

export interface Audit {
  root: string;
  plan: TestPlan;
  /** Each is one file's whole text with one mutant in it. */
  edits: readonly SourceText[];
  timeoutFactor: number;
  signal?: AbortSignal;
  onOutcome?: () => void;
}

/** Runs one edit at a time, since nothing is known of what the tests share. Gives nothing for one that was not run or does not build. */
export async function audit(job: Audit): Promise<(Outcome | undefined)[]> {
  const { plan, edits, signal = new AbortController().signal } = job;
  const outcomes: (Outcome | undefined)[] = edits.map(() => undefined);
  const scratch = await openScratch(job.root);
  const stage = new Stage(scratch.workplace('audit'), plan, signal);

  async function runAll(edit?: SourceText, limitMs?: number): Promise<FreshRun | undefined> {
    const unbuilt = await stage.prepare(new Map(edit && [[edit.file, edit.text]]));
    if (unbuilt && !edit) throw failedBuild(unbuilt);
    if (unbuilt) return undefined;
    const release = await scratch.lockNetwork(signal);
    try {
      let ms = 0;
      for (const runner of plan.runners) {
        const run = await runFresh(runner.command(stage.place.root), signal, limitMs);
        if (run.outcome !== 'passed') return run;
        ms += run.ms;
      }
      return { outcome: 'passed', ms, output: '' };
    } finally {
      release();
    }
  }

  try {
    const usual = (await runAll())!;
    if (usual.outcome !== 'passed') throw redSuite([], usual);
    for (const [index, edit] of edits.entries()) {
      outcomes[index] = (await runAll(edit, patienceMs(usual.ms, job.timeoutFactor)))?.outcome;
      job.onOutcome?.();
    }
  } catch (error) {
    if (!signal.aborted) throw error;
  } finally {
    scratch.close();
  }
  return outcomes;
}
