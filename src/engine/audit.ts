// Applies the definition of a verdict to some edits, trusting none of the engine's shortcuts.
import { UserError } from '../errors.ts';
import type { SourceText } from '../mutants/mutant.ts';
import { type FreshRun, patienceMs, runFresh } from './fresh-process.ts';
import { redSuite } from './red-suite.ts';
import type { Runner } from './runner.ts';
import { openScratch } from './scratch/scratch.ts';

type Outcome = FreshRun['outcome'];

export interface Audit {
  root: string;
  runners: readonly Runner[];
  /** Each is one file's whole text with one mutant in it. */
  edits: readonly SourceText[];
  timeoutFactor: number;
  signal?: AbortSignal;
  onOutcome?: (outcome: Outcome, index: number) => void;
}

/** Runs one edit at a time, since nothing is known of what the tests share. Gives nothing for those not reached. */
export async function audit(job: Audit): Promise<(Outcome | undefined)[]> {
  const { runners, edits, signal = new AbortController().signal } = job;
  if (runners.length === 0) throw new UserError('There is no test runner to audit the report with.');
  const outcomes: (Outcome | undefined)[] = edits.map(() => undefined);
  const scratch = await openScratch(job.root);
  const copy = scratch.copy('audit');

  async function runAll(edit?: SourceText, limitMs?: number): Promise<FreshRun> {
    copy.sync(new Map(edit && [[edit.file, edit.text]]));
    const release = await scratch.lockNetwork(signal);
    try {
      let ms = 0;
      for (const runner of runners) {
        const run = await runFresh(runner.command(copy.root), signal, limitMs);
        if (run.outcome !== 'passed') return run;
        ms += run.ms;
      }
      return { outcome: 'passed', ms, output: '' };
    } finally {
      release();
    }
  }

  try {
    const usual = await runAll();
    if (usual.outcome !== 'passed') throw redSuite([], usual);
    for (const [index, edit] of edits.entries()) {
      const { outcome } = await runAll(edit, patienceMs(usual.ms, job.timeoutFactor));
      outcomes[index] = outcome;
      job.onOutcome?.(outcome, index);
    }
  } catch (error) {
    if (!signal.aborted) throw error;
  } finally {
    scratch.close();
  }
  return outcomes;
}
