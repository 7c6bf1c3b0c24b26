// What the engine is given, and what it gives back.
import type { Mutant, Source } from '../mutants/mutant.ts';
import type { Switcher } from '../mutants/switching.ts';
import type { Test, Verdict } from '../mutants/verdict.ts';
import type { Case } from './cases.ts';
import type { Progress } from './progress.ts';
import type { TestPlan } from './runner.ts';
import type { Memory } from './trail.ts';
import type { Warmth } from './warm/warmth.ts';

export interface Job {
  /** The project's folder. */
  root: string;
  /** Every mutant in these that is chosen, and not set aside, gets a verdict. */
  sources: readonly Source[];
  /** The others are switched too, since their hits show what the tests run. Without this, all are chosen. */
  isChosen?: (mutant: Mutant) => boolean;
  switcher: Switcher;
  plan: TestPlan;
  /** Which tests a mutant must pass: those that reach it, all if any does, or all. */
  coverage: 'per-test' | 'all' | 'off';
  /** Whether to change the project's own files, and no copy's. */
  inPlace: boolean;
  /** Whether a mutant that is reached only outside tests is Ignored, and not tried. */
  ignoreStatic?: boolean;
  /** Without it, see pace.ts. */
  maxWorkers?: number;
  timeoutFactor: number;
  /** Says that a mutant no longer needs a verdict, because one has come from elsewhere. */
  isMoot?: (mutant: Mutant) => boolean;
  memory?: Memory;
  /** What earlier runs have kept for this one, and where it keeps the same for the next. */
  warmth?: Warmth;
  /** Takes the mutants with the tests that reach them. The run then ends, with nothing tried. */
  takeCases?: (cases: readonly Case[]) => void;
  /** Ends the run early, with the verdicts that it has. */
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
}

/** Whether this run is to speak for the mutant, by a trial or by an earlier verdict. */
export function isInScope({ isChosen }: Pick<Job, 'isChosen'>, mutant: Mutant): boolean {
  return !mutant.setAside && (isChosen?.(mutant) ?? true);
}

export interface Judgement {
  /** A mutant that is missing here was not decided. */
  verdicts: ReadonlyMap<Mutant, Verdict>;
  tests: readonly Test[];
  /** Files that a runner knows as tests or their set-up. Their mutants were not tried, and belong in no report. */
  testFiles: ReadonlySet<string>;
}
