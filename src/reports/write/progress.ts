// Puts the engine's progress into words and numbers for a meter.
import type { Progress } from '../../engine/progress.ts';
import type { Mutant } from '../../mutants/mutant.ts';
import { isUndetected } from '../../mutants/verdict.ts';
import { counted } from './words.ts';

export interface Reading {
  /** Time left is estimated afresh whenever this changes. */
  activity: string;
  done: number;
  total: number;
  remark?: string;
}

/** Where progress is shown: a terminal, an editor or an agent. */
export interface Gauge {
  show(reading: Reading): void;
  /** For a line that stays. */
  say(text: string): void;
}

export function progressOn(meter: Gauge): (progress: Progress) => void {
  const decided = new Set<Mutant>();
  const undetected = new Set<Mutant>();
  let total = 0;
  let unreached = 0;
  let typesLeft = 0;

  return (progress) => {
    switch (progress.kind) {
      case 'notice':
        return meter.say(progress.text);
      case 'plan': {
        const { mutants, changed, reused, toRun } = progress;
        return meter.say(`${counted(mutants, 'mutant')}: ${changed} changed, ${reused} reused, ${toRun} to run.`);
      }
      case 'start':
        total = progress.mutants;
        return meter.show({ activity: 'Starting the tests', done: 0, total: 0 });
      case 'baseline':
        // Trials may begin while test files are still running, and are then the better measure.
        if (decided.size === unreached) meter.show({ ...progress, activity: 'Running the tests with no mutant' });
        return;
      case 'typecheck':
        typesLeft = progress.total - progress.done;
        if (total > 0 && decided.size >= total) meter.show({ ...progress, activity: 'Checking types' });
        return;
      case 'verdict': {
        if (progress.reused) return;
        const { mutant, verdict } = progress;
        if (!decided.has(mutant) && /^(?:NoCoverage|CompileError)$/.test(verdict.status)) unreached++;
        decided.add(mutant);
        if (isUndetected(verdict.status)) undetected.add(mutant);
        else undetected.delete(mutant);
        // Mutants that no test reaches are decided in one go, which would flatter the estimate of time left.
        const activity = decided.size === unreached ? 'Reading coverage' : 'Trying mutants';
        const remark = `${undetected.size} undetected${typesLeft > 0 ? `, ${typesLeft} to type-check` : ''}`;
        return meter.show({ activity, done: decided.size, total, remark });
      }
    }
  };
}
