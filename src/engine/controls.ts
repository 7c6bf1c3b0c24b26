// Runs with no mutant, which show whether a failure in a worker can be blamed on one.
import { heavyTestsOf, lightTestsOf } from './heavy.ts';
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

/** Whether the unit has passed with the tests of its baseline and, if it ran whole, has left no more behind. */
export function isLikeBaseline(
  { baseline }: WorkerSubject,
  run: Answer,
  only?: readonly number[],
): run is Observation & { outcome: 'passed' } {
  return run.outcome === 'passed' && run.shape === baseline.shape && (!!only || run.leftovers <= baseline.leftovers);
}

/** Whether a test of a traced run left its path, and is not known to do so with no mutant. */
export function mayBeDiverted(subject: WorkerSubject, run: Observation): boolean {
  return straysIn(subject, run).some((test) => !subject.unsteady.has(test));
}

/** The same, once it is known which tests take another path with no mutant too. */
export async function wasDiverted(
  lane: Lane,
  subject: WorkerSubject,
  run: Observation,
  start: Start,
): Promise<boolean> {
  if (!mayBeDiverted(subject, run)) return false;
  await (subject.steadying ??= control(lane, subject, start).then((plain) => plain && noteStrays(subject, plain)));
  return mayBeDiverted(subject, run);
}

function noteStrays(subject: WorkerSubject, plain: Observation): void {
  for (const test of straysIn(subject, plain)) subject.unsteady.add(test);
}

/** Finds the cheapest start from which a used worker repeats the unit's baseline, and what a run then costs. */
export function rehearse(lane: Lane, subject: WorkerSubject): Promise<void> {
  return (subject.rehearsal ??= (async () => {
    subject.heavy = heavyTestsOf(subject.warm);
    let repeat = await findFloor(lane, subject);
    // The other tests may need the heavy ones.
    if (!repeat && subject.heavy.size > 0) {
      subject.heavy = new Set();
      repeat = await findFloor(lane, subject);
    }
    if (!repeat) return lane.stop();
    const leftOut = [...subject.heavy].map((test) => subject.spans.get(test)!);
    subject.warm = costsOf(repeat, leftOut);
    noteStrays(subject, repeat);
    if (leftOut.length > 0) return;
    subject.steadying ??= Promise.resolve();
    // The baseline's times can be mostly those of a cold start.
    subject.heavy = heavyTestsOf(subject.warm);
    const light = lightTestsOf(subject);
    if (light && (await control(lane, subject, subject.floor, light))?.outcome !== 'passed') subject.heavy = new Set();
  })());
}

/** Gives the run that passed from there, unless only a new worker will do. */
async function findFloor(lane: Lane, subject: WorkerSubject): Promise<Observation | undefined> {
  const tests = lightTestsOf(subject);
  const passing = async (start: Start): Promise<Observation | undefined> => {
    const run = await control(lane, subject, start, tests);
    return run?.outcome === 'passed' ? run : undefined;
  };
  subject.floor = 'project';
  let first = await passing('project');
  if (first?.pristine && !tests) subject.cleanMs = Math.min(subject.cleanMs, first.ms);
  // A worker that comes from another unit has forgotten everything, which shows nothing about keeping dependencies.
  if (first?.pristine && first.dependencies) first = await passing('project');
  if (first && (first.pristine || tookUsualPath(subject, first))) return first;

  const clean = await passing('all');
  // Where even a clean start takes another path, the path is a matter of chance, and no sign of what was kept.
  if (first && clean && !tookUsualPath(subject, clean)) return first;
  subject.floor = clean ? 'all' : 'worker';
  return clean;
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

  if (witness !== undefined && start !== 'worker' && !subject.dependent.has(witness)) {
    const alone = await control(lane, subject, start, [witness]);
    if (alone?.outcome === 'passed' && alone.testsRun === 1) return true;
    subject.dependent.add(witness);
  }
  const upToIt = isSameTest ? Array.from({ length: test + 1 }, (_, position) => position) : undefined;
  const together = await control(lane, subject, start, upToIt);
  return together?.outcome === 'passed' || together?.failures[0];
}
