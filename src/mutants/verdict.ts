// What a run found out about one mutant.

export type Status =
  | 'Killed'
  | 'Timeout'
  | 'Survived'
  | 'NoCoverage'
  | 'CompileError'
  | 'Ignored'
  | 'Pending'
  | 'RuntimeError';

export interface Test {
  /** Unique in the run. */
  id: string;
  /** Relative to the project, with forward slashes. */
  file: string;
  name: string;
}

/** Stands for a value that may have come from an environment variable. */
export const HIDDEN = '(hidden)';

/** One evaluation of a comparison, a sum or a condition. The values are short, and spelt as in source code. */
export interface Sighting {
  file: string;
  /** The test's name. Missing outside the tests. */
  test?: string;
  result: string;
  /** A condition's own value is its `left`. Empty where it was not seen. */
  left: string;
  right: string;
}

/** What the tests brought to a mutant's place while no mutant was on. */
export interface Evidence {
  sightings: Sighting[];
  /** Whether every kind of value that got there is among the sightings. */
  isWhole: boolean;
  /** Whether a probe saw the mutant give the original's value every time. */
  isUnchanged: boolean;
}

export interface Verdict {
  status: Status;
  reason?: string;
  killedBy?: Test;
  /** The tests that reach the mutant, where coverage was measured per test. */
  coveredBy?: readonly Test[];
  /** The keys of the units that reach it in workers. */
  units?: readonly string[];
  /** Whether it is reached outside any test, as when a module loads. */
  static?: boolean;
  /** Only for a survivor. */
  evidence?: Evidence;
}

export function isDetected(status: Status): boolean {
  return status === 'Killed' || status === 'Timeout';
}

export function isUndetected(status: Status): boolean {
  return status === 'Survived' || status === 'NoCoverage';
}
