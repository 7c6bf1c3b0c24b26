// What trying a mutant on some tests can show.
import type { Verdict } from '../mutants/verdict.ts';
import type { WorkerSubject } from './subject.ts';
import type { Observation } from './trial.ts';

/**
 * What keeps a pass from being final: the unit's other tests have not run, or none has; the dependencies had run
 * before; or the mutant is only expected to change nothing. A probe cannot show what a getter would have done.
 */
export type Lack = 'other tests' | 'all tests' | 'new dependencies' | 'a trial';

export type Finding =
  /** `alone` has the slots that were hit, where one test ran by itself. */
  | { kind: 'detected'; verdict: Verdict; subject?: WorkerSubject; alone?: readonly number[]; uncompiled?: boolean }
  | { kind: 'passed'; lacks?: Lack }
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
