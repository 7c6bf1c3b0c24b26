// Runs with no mutant, which show whether a failure in a worker can be blamed on one.
import type { Answer, Lane, Start } from './lane.ts';
import { costsOf, OUTSIDE, type WorkerSubject } from './subject.ts';
import type { Failure, Observation } from './trial.ts';

/** The starts from which a whole unit can be run, from the cheapest to the cleanest. */
export function startsFrom(floor: Start): WorkerSubject['floor'][] {
  const starts = ['project', 'all', 'worker'] as const;
  return starts.slice(Math.max(0, starts.indexOf(floor as 'project')));
}

async function control(
  lane: Lane,
  subject: WorkerSubject,
  start: Start,
  tests?: readonly number[],
): Promise<Observation | undefined> {
  const answer = await lane.run(subject, { start, on: [], tests, excused: [...subject.flaky] });
  return 'failures' in answer ? answer : undefined;
}

/** The tests that took another path than in the baseline. */
function straysIn(subject: WorkerSubject, { spans }: Observation): number[] {
  return spans.flatMap(({ test, trace }) => (test === OUTSIDE || trace === subject.spans.get(test)?.trace ? [] : test));
}

function tookUsualPath(subject: WorkerSubject, run: Observation): boolean {
  return run.shape === subject.baseline.shape && straysIn(subject, run).length === 0;
}

/** Whether a whole unit has passed with the tests of its baseline, and has left no more behind. */
export function isLikeBaseline({ baseline }: WorkerSubject, run: Answer): run is Observation & { outcome: 'passed' } {
  return run.outcome === 'passed' && run.shape === baseline.shape && run.leftovers <= baseline.leftovers;
}

/** Whether the mutants of a traced run turned any test from its path. Some tests take another with no mutant too. */
export async function wasDiverted(
  lane: Lane,
  subject: WorkerSubject,
  run: Observation,
  start: Start,
): Promise<boolean> {
  const strays = straysIn(subject, run);
  if (strays.length === 0) return false;
  const unsteady = await (subject.unsteady ??= control(lane, subject, start).then(
    (plain) => new Set(plain && straysIn(subject, plain)),
  ));
  return strays.some((test) => !unsteady.has(test));
}

/** Finds the cheapest start from which a used worker repeats the unit's baseline, and what a run then costs. */
export function rehearse(lane: Lane, subject: WorkerSubject): Promise<void> {
  return (subject.rehearsal ??= (async () => {
    let first = await control(lane, subject, 'project');
    if (first?.pristine) subject.cleanMs = Math.min(subject.cleanMs, first.ms);
    // A worker that comes from another unit has forgotten everything, which shows nothing about keeping dependencies.
    if (first?.pristine && first.dependencies) first = await control(lane, subject, 'project');
    if (first?.outcome === 'passed') subject.warm = costsOf(first);
    if (first?.outcome === 'passed' && (first.pristine || tookUsualPath(subject, first))) return;

    const clean = await control(lane, subject, 'all');
    // Where even a clean start takes another path, the path is a matter of chance, and no sign of what was kept.
    if (first?.outcome === 'passed' && clean?.outcome === 'passed' && !tookUsualPath(subject, clean)) return;
    subject.floor = clean?.outcome === 'passed' ? 'all' : 'worker';
    if (clean?.outcome === 'passed') subject.warm = costsOf(clean);
    else lane.stop();
  })());
}

/** Whether one test, alone, passes by the very path that it took among the others in the baseline. */
export async function repeatsAlone(lane: Lane, subject: WorkerSubject, test: number, start: Start): Promise<boolean> {
  if (lane.controlled(subject) === test) return true;
  const run = await control(lane, subject, start, [test]);
  const repeats = run?.outcome === 'passed' && run.testsRun === 1 && tookUsualPath(subject, run);
  if (!repeats) return false;
  lane.lastControl = { target: subject, test };
  subject.aloneMs.set(test, Math.min(run.ms, subject.aloneMs.get(test) ?? Infinity));
  return true;
}

/** Whether what failed with a mutant passes without it. If not, gives what failed then, where that is known. */
export async function passesWithout(
  lane: Lane,
  subject: WorkerSubject,
  failed: Observation,
  start: Start,
): Promise<true | Failure | undefined> {
  const { test } = failed.failures[0]!;
  const [firstTest] = subject.spans.keys();
  // A mutant can change which tests there are, and then a position means nothing.
  const isSameTest = test !== OUTSIDE && failed.tests.length === 0 && failed.shape === subject.baseline.shape;
  const witness = isSameTest ? test : failed.testsRun === 0 ? firstTest : undefined;

  if (witness !== undefined && start !== 'worker' && subject.alone.get(witness) !== 'never') {
    const alone = await control(lane, subject, start, [witness]);
    if (alone?.outcome === 'passed' && alone.testsRun === 1) return true;
  }
  const upToIt = isSameTest ? Array.from({ length: test + 1 }, (_, position) => position) : undefined;
  const together = await control(lane, subject, start, upToIt);
  return together?.outcome === 'passed' || together?.failures[0];
}
