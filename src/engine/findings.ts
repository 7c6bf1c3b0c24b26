// What trying a mutant on some tests can show.
import type { Verdict } from '../mutants/verdict.ts';
import type { WorkerSubject } from './subject.ts';
import type { Observation } from './trial.ts';

export type Finding =
  | { kind: 'detected'; verdict: Verdict }
  /** Unless `sure`, the tests passed without all of their unit, or beside dependencies that had run before. */
  | { kind: 'passed'; sure: boolean }
  | { kind: 'untrusted'; reason: string };

export function detectedIn(subject: WorkerSubject, { outcome, failures, shape }: Observation): Finding {
  const { test, name, message } = failures[0]!;
  const killedBy = shape === subject.baseline.shape ? subject.tests[test] : undefined;
  const reason = killedBy ? message : `${name}: ${message}`;
  return { kind: 'detected', verdict: { status: outcome === 'hung' ? 'Timeout' : 'Killed', reason, killedBy } };
}
