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

export interface Verdict {
  status: Status;
  reason?: string;
  killedBy?: Test;
  /** The tests that reach the mutant, where coverage was measured per test. */
  coveredBy?: readonly Test[];
  /** Whether it is reached outside any test, as when a module loads. */
  static?: boolean;
}

export function isDetected(status: Status): boolean {
  return status === 'Killed' || status === 'Timeout';
}

export function isUndetected(status: Status): boolean {
  return status === 'Survived' || status === 'NoCoverage';
}
