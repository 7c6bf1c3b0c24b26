// Decides what one unit makes of one mutant, by running its tests as a plain run does: newly loaded, and in order.
import type { Slot } from '../mutants/switching.ts';
import type { Case, Reach } from './cases.ts';
import { mayBeDiverted, passesWithout, startsFrom } from './controls.ts';
import { detectedIn, type Finding } from './findings.ts';
import type { Lane, Request, Start } from './lane.ts';
import { OUTSIDE, type WorkerSubject } from './subject.ts';
import type { Observation } from './trial.ts';
import { tryFresh } from './try-fresh.ts';

/** A new worker is slow until its code is compiled, and the watching thread cannot count steps. */
const WATCHED_ALLOWANCE = 4;

/** `from` is the least clean start to try. Whenever the outcome is in doubt, a cleaner one follows. */
export async function settle(lane: Lane, each: Case, reach: Reach, from: Start): Promise<Finding> {
  const { subject } = reach;
  for (const start of startsFrom(from)) {
    const { limits, flaky: excused, heavy } = subject;
    const traced = heavy.size === 0;
    const trial: Request = { start, on: [each.slot!], limits, excused: [...excused], traced, uncounted: !traced };
    const answer = await lane.run(subject, trial);
    if (answer.outcome === 'silent') return afterSilence(lane, each, subject, trial);
    if (!('failures' in answer)) break;

    if (answer.outcome === 'passed') {
      if (answer.leftovers > subject.baseline.leftovers || answer.testsRun === 0) break;
      if (start !== 'worker' && !wasReachedAsUsual(answer, each.slot!, reach)) continue;
      const lacks = answer.pristine ? undefined : 'new dependencies';
      return { kind: 'passed', lacks, diverts: traced && mayBeDiverted(subject, answer) };
    }

    const control = await passesWithout(lane, subject, answer, start);
    if (control === true && (await failsAgain(lane, subject, trial, answer))) return detectedIn(subject, answer);
    if (start !== 'worker') continue;
    const flaky = control === true ? answer.failures[0] : control;
    if (!flaky || flaky.test === OUTSIDE) break;
    noteFlaky(lane, subject, flaky.test);
    return settle(lane, each, reach, from);
  }
  return tryFresh(lane, each, subject.fallback);
}

/** If the first hit comes later than in the baseline, or never, something that the worker kept has answered for it. */
export function wasReachedAsUsual({ firstHits }: Observation, slot: Slot, { first }: Reach): boolean {
  return (firstHits[slot] ?? Infinity) <= first;
}

/** A failure that timing could have caused must happen twice. So must one that the mutant had no part in. */
async function failsAgain(lane: Lane, subject: WorkerSubject, trial: Request, first: Observation): Promise<boolean> {
  if (Object.keys(first.firstHits).length > 0 && (!first.racy || first.outcome === 'hung')) return true;
  const { outcome } = await lane.run(subject, trial);
  return outcome === 'failed' || outcome === 'hung';
}

function noteFlaky(lane: Lane, subject: WorkerSubject, test: number): void {
  if (subject.flaky.has(test)) return;
  subject.flaky.add(test);
  const { file, name } = subject.tests[test]!;
  lane.lab.notice(`"${name}" in ${file} is flaky: it both passes and fails on the same code. It kills no mutant.`);
}

/** A worker can fall silent on a busy machine. Only CPU time, measured in a new one, shows a hang. */
async function afterSilence(lane: Lane, each: Case, subject: WorkerSubject, trial: Request): Promise<Finding> {
  const { ms, outsideMs, slowTests, steps } = subject.limits;
  const longest = Object.values(slowTests).reduce((most, limit) => Math.max(most, limit), ms * WATCHED_ALLOWANCE);
  const limits = { ms: longest, outsideMs: Math.max(longest, outsideMs), slowTests: {}, steps };
  const patient = { ...subject, waiting: { ...subject.waiting, silenceMs: subject.waiting.patienceMs } };
  const answer = await lane.run(patient, { ...trial, start: 'worker', watched: true, limits });
  // Where the loop is in switched code, the meter can stop it ahead of the watching thread.
  if (answer.outcome === 'hung' && answer.firstHits[each.slot!] !== undefined) return detectedIn(subject, answer);
  if (answer.outcome !== 'overran') return tryFresh(lane, each, subject.fallback);
  return { kind: 'detected', verdict: { status: 'Timeout', reason: `a test computed for over ${longest} ms` } };
}
