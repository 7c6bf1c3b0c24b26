// What Allele needs from a language: which files are its own, their mutants, and a way to switch them.
import type { Source, SourceText } from './mutant.ts';
import type { Site } from './operator.ts';
import type { Gist, Outline } from './outline.ts';
import type { Plugin } from './plugins.ts';
import type { Catalogue } from './selection.ts';
import type { Switcher } from './switching.ts';

/** Light to import: the parser and the operators come with the `load` functions. */
export interface Language {
  name: string;
  /** With the dot. */
  extensions: readonly string[];
  /** Globs of the files with those extensions that nobody wants mutated, such as tests and build output. */
  notSources: readonly string[];
  /** Globs of the files that decide how tests are built and run, and which packages are installed. */
  settingsFiles: readonly string[];
  /** For each import of a file by a relative path in `text`, the paths that it may mean. */
  localImports(text: string): string[][];
  loadFinder(): Promise<Finder>;
  /** `root` is the project's folder. */
  loadSwitcher(root: string): Promise<Switcher>;
}

export interface Finder {
  /** Its operators and filters, with those that the plugins have for it. */
  catalogue(plugins: readonly Plugin[]): Catalogue<Site>;
  /** Takes all files at once, for the languages whose compiler is slow to start. Other languages' words are passed over. */
  find(texts: readonly SourceText[], choice: Choice): Promise<Findings>;
  /** Gives nothing for a file in which any change of text may matter. */
  outline(source: SourceText): Outline | undefined;
  /** Where a language has this, it stands in for the outline of a file that counts as a whole. */
  gist?(source: SourceText): Gist | undefined;
}

export interface Choice {
  /** The words of `--operators`. None means `defaults`. */
  operators: readonly string[];
  /** The words of `--filters`. */
  filters?: readonly string[];
  plugins?: readonly Plugin[];
  /** The project's folder, where the texts are a project's files. */
  root?: string;
  /** For a language that has to wait for a build tool. */
  signal?: AbortSignal;
  notify?(text: string): void;
  tsconfig?: string;
}

export interface Findings {
  sources: Source[];
  /** Things worth telling the user that stop nothing, such as a skipped file. */
  notices: string[];
}
