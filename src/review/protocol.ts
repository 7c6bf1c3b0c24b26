// What the page is given, by its server or from inside its own file, and what it sends back.
import type { Status } from '../mutants/verdict.ts';
import type { ReadFile, ReadMutant, Refusal } from '../reports/read/loaded.ts';
import type { Amendment, Decision, Review } from './review.ts';

/** The index gives a status by its place here. Those that need a person come first. */
export const STATUSES = [
  'Survived',
  'NoCoverage',
  'Killed',
  'Timeout',
  'RuntimeError',
  'CompileError',
  'Ignored',
  'Pending',
] as const satisfies readonly Status[];

/** Each is a piece of JSON, which the page asks for when it first needs it. */
export interface Resources {
  index: Index;
  marks: Marks;
  /** For each sheet's key, a line of lower-case text for each mutant. */
  words: [key: string, lines: string][];
  [sheet: `sheet/${string}`]: SheetData;
}

/** Enough of every mutant to count, filter and list them all. */
export interface Index {
  project: string;
  reports: ReportInfo[];
  refusals: Refusal[];
  operators: string[];
  /** In order of report, then of file. */
  sheets: SheetInfo[];
}

export interface ReportInfo {
  id: string;
  tool: string;
  /** Its file, relative to the project. */
  name: string;
  /** Whether its mutants can be tried again. */
  own: boolean;
  /** Whether it is the run before the project's latest, which is there only to be compared. */
  earlier?: boolean;
  thresholds: { high: number; low: number };
  notes: string[];
}

/** Its lists have an item for each mutant, in order of position. */
export interface SheetInfo {
  report: string;
  file: string;
  /** Changes whenever the sheet does. */
  stamp: string;
  /** One to a line. */
  ids: string;
  /** A digit each. */
  statuses: string;
  operators: number[];
}

export interface SheetData extends Pick<ReadFile, 'source' | 'sourceState' | 'language'> {
  mutants: ShownMutant[];
  /** Many mutants are reached by the same tests, so each set is given once, by places in `tests`. */
  testSets: number[][];
  tests: { file: string; name: string }[];
}

export interface ShownMutant extends Omit<ReadMutant, 'coveredBy' | 'killedBy' | 'marv'> {
  /** Places in `testSets`. */
  covering?: number;
  killing?: number;
}

export interface Marks {
  /** Tells a later state of the reviews from an earlier one. */
  stamp: number;
  marks: Mark[];
  /** The reviews whose code has changed or gone. */
  orphans: Review[];
}

/** A mutant, in any state of its report. */
export interface Address {
  sheet: string;
  id: string;
}

export interface Mark extends Address {
  decision?: Decision;
  note?: string;
  lapsed?: boolean;
}

/** The server sends this when the page connects, and again whenever it changes. */
export interface Pulse {
  /** The stamps of the index and of the marks. */
  index: number;
  marks: number;
  /** How far the runs that are going on have come. */
  run?: { done: number; total: number };
  /** Why the reviews cannot be read. */
  problem?: string;
}

/** What the page can ask its server to do. */
export interface Commands {
  review(request: Address & Amendment): Promise<Marks>;
  forget(request: { id: string }): Promise<Marks>;
  recheck(request: Address): Promise<{ status: Status }>;
  /** Adds the run before the latest to the index, if there was one. */
  recall(request: object): Promise<{ found: boolean }>;
}

export function sheetKey({ report, file }: Pick<SheetInfo, 'report' | 'file'>): string {
  return `${report}/${file}`;
}
