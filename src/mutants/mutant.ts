// What a mutant is, in any language.
import type { Words } from './operator.ts';
import type { Scene } from './scene.ts';

/** UTF-16 offsets into a source's text; `end` is exclusive. */
export interface Range {
  start: number;
  end: number;
}

/** One small change to one source file. Pasting `replacement` over its range gives the mutated source. */
export interface Mutant extends Range {
  /** Unique in the project, and unchanged by reformatting or by edits to other definitions. */
  id: string;
  /** Relative to the project, with forward slashes. */
  file: string;
  replacement: string;
  /** The operator's id, `namespace/name`. */
  operator: string;
  /** The operator as reports name it: Stryker's name where it has one, else the id. */
  mutatorName: string;
  /** Tells this change from the operator's others at the same place. */
  label: string;
  /** The name of the enclosing definition, unique in its file. */
  definition: string;
  /** A digest of that definition's code, which layout and comments do not change. Reviews rest on it. */
  definitionHash?: string;
  /** Present if a plugin made it: a digest of the edit, which a new version of the plugin can change under one id. */
  pluginEdit?: string;
  /** What its operator and its language have to say on its card. */
  words?: Words;
  scene?: Scene;
  /** Its number in its file, such as `M017`, where the language has those. */
  shortId?: string;
  /** Other names that `--mutation` takes. One that ends in a slash may be followed by anything. */
  aliases?: string[];
  /** Why it counts as accepted, on the word of another tool's snapshot. */
  inherited?: string;
  /** Present if it is to be run, but kept out of the score: the reason. */
  optional?: string;
  /** Present if the mutant is not to be run. */
  setAside?: { status: 'Ignored' | 'CompileError'; reason: string };
}

export interface SourceText {
  /** Relative to the project, with forward slashes. */
  file: string;
  /** Without a byte-order mark; line ends are as on disk. */
  text: string;
}

export interface Source extends SourceText {
  /** In order of position. */
  mutants: Mutant[];
  /** Each takes up a function's body and changes nothing. It is switched, to show when that runs, and never tried. */
  markers?: readonly Mutant[];
}

export function mutatedText(text: string, mutant: Mutant): string {
  return text.slice(0, mutant.start) + mutant.replacement + text.slice(mutant.end);
}

export function keepMutants(sources: readonly Source[], isKept: (mutant: Mutant) => boolean): Source[] {
  return sources.map((source) => ({ ...source, mutants: source.mutants.filter(isKept) }));
}
