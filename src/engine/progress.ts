// What the engine tells whoever is waiting for it.
import type { Mutant, SourceText } from '../mutants/mutant.ts';
import type { Verdict } from '../mutants/verdict.ts';

export type Progress =
  /** These sources have been read. */
  | { kind: 'found'; sources: readonly SourceText[] }
  /** Of so many mutants, these are new or rewritten, keep their verdicts, and have to be tried. */
  | { kind: 'plan'; mutants: number; changed: number; reused: number; toRun: number }
  /** The run is about to try this many mutants. */
  | { kind: 'start'; mutants: number; files: number }
  /** The tests are running with no mutant; `done` of `total` test files have finished. */
  | { kind: 'baseline'; done: number; total: number }
  /** TypeScript has ruled on `done` of `total` mutants. */
  | { kind: 'typecheck'; done: number; total: number }
  /** A mutant has its verdict. A later event for the same mutant replaces this one. */
  | { kind: 'verdict'; mutant: Mutant; verdict: Verdict; reused?: boolean }
  /** One sentence that the user should read, such as why a file takes the slow path. */
  | { kind: 'notice'; text: string };

export const NOTHING_CHANGED = 'Nothing that the verdicts rest on has changed, so no test was run.';
