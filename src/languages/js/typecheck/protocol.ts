// What passes between a run and the process that checks types for it.
import type { Source } from '../../../mutants/mutant.ts';

export interface Request {
  root: string;
  /** Relative to `root`. */
  tsconfig: string;
  sources: readonly Source[];
}

export type Reply =
  /** By mutant id, TypeScript's objection, or null where it has none. */
  | { rulings: [id: string, objection: string | null][] }
  | { notice: string }
  /** A mistake of the user's. */
  | { mistake: string };
