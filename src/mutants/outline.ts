// A file's code as hashes that layout, comments and line ends do not change.
import type { Range } from './mutant.ts';

/** The body of one function. It can only matter to tests that enter it. */
export interface Part extends Range {
  /** Short, and unchanged by edits to other definitions. */
  name: string;
  /** Leaves out the parts inside it. */
  hash: string;
}

export interface Outline {
  /** All that lies outside the parts, and so matters to whatever loads the file. */
  frame: string;
  parts: Part[];
  /** By name, with all that each holds. */
  definitions: Record<string, string>;
}
