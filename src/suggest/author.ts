// What `allele suggest` needs from a language: a way to its public functions, and a way to write tests.
import type { Call, Entry, Reply, Thrown, Value } from '../engine/calls.ts';
import type { Mutant, SourceText } from '../mutants/mutant.ts';

/** A test that has yet to be written down. */
export interface Draft {
  call: Call;
  /** What the original makes of the call. */
  reply: Reply;
  /** The mutants that make something else of it. */
  mutants: Mutant[];
  /** The test file that it belongs in. */
  home: string;
}

/** A test file, with no byte-order mark. */
export interface Home extends SourceText {
  /** The text to take the style from: its own or, for a new file, another test file's. It may be empty. */
  model: string;
  /** The name of the runner that runs it. */
  runner: string;
}

export interface Insertion {
  at: number;
  text: string;
}

export interface WrittenTest {
  /** The end of the name by which the runner knows it. */
  name: string;
  code: string;
}

/** What to put into a test file. Lines end in `\n`. */
export interface Addition {
  /** What the tests need, such as imports. */
  preamble: Insertion[];
  /** Where the tests go. It is the start of a line, or the file's end. */
  at: number;
  tests: WrittenTest[];
}

/** A mutant that changes which texts match. */
export interface Pattern {
  matches(text: string): boolean;
  tellsApart(text: string): boolean;
}

export interface Author {
  /** Makes a source, switched or not, offer its public functions to a worker that cannot find them by itself. */
  expose?(source: SourceText): string;
  /** The test file in which one would look for a source's tests. It may be a new one, where the runner would find that. Missing only if there are none. */
  homeOf(source: SourceText, testFiles: readonly string[]): string | undefined;
  /** Adds what loads these sources, where a worker knows only the code that the tests have loaded. */
  opener?(home: Home, sources: readonly SourceText[]): Addition;
  /** Adds one test for each draft, in order. */
  append(home: Home, drafts: readonly Draft[], entries: ReadonlyMap<string, Entry>): Addition;
  /** Whether the code fell over a value that it was never meant for. No test should pin that. */
  isAccident(error: Thrown): boolean;
  /** Values of no particular type that a test of this source could pass for any other. */
  oddities(file: string): readonly Value[];
  /** The empty collections, where parameters have no types. */
  collections: readonly Value[];
  /** Whether a function can be given more arguments, or fewer, than it has parameters. */
  takesAnyNumber: boolean;
  /** Functions to pass where the tests pass one. */
  functions: readonly Value[];
  /** `code` is the text that the mutant replaces. */
  patternOf?(mutant: Mutant, code: string): Pattern | undefined;
}

export const PINS = "Pins today's behaviour: check that it is what you want.";
