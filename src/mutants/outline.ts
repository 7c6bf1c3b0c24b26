// A file's code as hashes that layout, comments and line ends do not change.
import type { Range } from './mutant.ts';

/** The body of one function. It can only matter to tests that enter it. */
export interface Part extends Range {
  /** Short, and unchanged by edits to other definitions. */
  name: string;
  /** Leaves out the parts inside it. */
  hash: string;
}

interface Imports {
  /** Whether the file imports by a pattern, so that any new file may become part of it. */
  importsByPattern?: boolean;
}

/** One hash for all of a file's code. It is quicker to make than an outline, and changes with the layout. */
export interface Gist extends Imports {
  hash: string;
}

export interface Outline extends Imports {
  /** All that lies outside the parts, and so matters to whatever loads the file. */
  frame: string;
  parts: Part[];
  /** By name, with all that each holds. */
  definitions: Record<string, string>;
}
