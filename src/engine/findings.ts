// What trying a mutant on some tests can show.
import type { Verdict } from '../mutants/verdict.ts';
import type { WorkerSubject } from './subject.ts';
import type { Observation } from './trial.ts';

/** What keeps a pass from being final. */
export type Lack =
  /** The mutant is only expected to change nothing. A probe cannot show what a getter would have done. */
  | 'a trial'
  /** None of the unit has run with it. */
  | 'all tests'
  /** It has left the light tests that reach it on their paths. */
  | 'heavy tests'
  /** It has passed all tests that reach it. */
  | 'other tests'
  /** It has passed the whole unit, but the dependencies had run before. */
  | 'new dependencies';

export type Finding =
  /** `alone` has the slots that were hit, where one test ran by itself. */
  | { kind: 'detected'; verdict: Verdict; subject?: WorkerSubject; alone?: readonly number[]; uncompiled?: boolean }
  /** `diverts` says that a test was seen to leave its path. */
  | { kind: 'passed'; lacks?: Lack; diverts?: boolean }
  | { kind: 'untrusted'; reason: string };

export function detectedIn(
  subject: WorkerSubject,
  { outcome, failures, shape, reached }: Observation,
  isAlone = false,
): Finding {
  const { test, name, message, uncompiled } = failures[0]!;
  const killedBy = shape === subject.baseline.shape ? subject.tests[test] : undefined;
  const reason = killedBy ? message : `${name}: ${message}`;
  const verdict: Verdict = { status: outcome === 'hung' ? 'Timeout' : 'Killed', reason, killedBy };
  return { kind: 'detected', verdict, subject, alone: isAlone ? reached : undefined, uncompiled };
}
