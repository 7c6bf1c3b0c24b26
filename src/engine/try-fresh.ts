// Tries mutants in a fresh process: switched on where they have a slot, else as a real edit.
import { mutatedText } from '../mutants/mutant.ts';
import type { Case } from './cases.ts';
import type { Finding } from './findings.ts';
import { patienceMs, tailOf } from './fresh-process.ts';
import type { FreshOutcome, FreshRequest, Lane } from './lane.ts';
import type { FreshSubject } from './subject.ts';

export async function tryFresh(lane: Lane, { mutant, source, slot }: Case, subject: FreshSubject): Promise<Finding> {
  lane.lab.job.memory?.trail.unobserved.add(mutant);
  const change =
    slot === undefined || lane.lab.switched.workersOnly.has(mutant.file)
      ? { texts: new Map([[mutant.file, mutatedText(source.text, mutant)]]) }
      : { texts: lane.lab.switched.texts, on: [slot] };
  const run = await runChanged(lane, subject, change);
  if (!run)
    return { kind: 'untrusted', reason: 'its tests pass in a worker, but fail in a fresh process with no mutant' };
  if (!run.built)
    return { kind: 'detected', verdict: { status: 'CompileError', reason: `unviable: ${tailOf(run, 3)}` } };
  if (run.outcome === 'passed') return { kind: 'passed' };
  const verdict =
    run.outcome === 'hung'
      ? ({ status: 'Timeout', reason: 'the test command did not end' } as const)
      : ({ status: 'Killed', reason: 'the test command failed' } as const);
  return { kind: 'detected', verdict };
}

/** Gives nothing if the tests fail with no change too. */
export async function runChanged(
  lane: Lane,
  subject: FreshSubject,
  change: Pick<FreshRequest, 'texts' | 'on'>,
): Promise<FreshOutcome | undefined> {
  const { runner, units } = subject;
  const usual = await (subject.usual ??= lane
    .runFresh({ runner, units, texts: lane.lab.switched.texts, network: true })
    .then(({ outcome, ms, notes }) => ({ passed: outcome === 'passed', ms, notes })));
  if (!usual.passed) return undefined;

  const network = (subject.network ||= usual.notes.network);
  const limitMs = patienceMs(usual.ms, lane.lab.job.timeoutFactor);
  const run = await lane.runFresh({ runner, units, ...change, network, limitMs });
  if (network || !run.notes.network || run.outcome === 'passed') return run;
  // The mutant made the tests use a port, which another process may have held.
  subject.network = true;
  return runChanged(lane, subject, change);
}
