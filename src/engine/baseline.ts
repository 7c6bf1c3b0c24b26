// Runs the switched project with no mutant on, to learn what each test reaches and whether workers can run it.
import type { TestFailure } from '../errors.ts';
import type { FreshRun } from './fresh-process.ts';
import { type Lab, SHARED } from './lab.ts';
import { type Answer, Lane, onLanes, type Target } from './lane.ts';
import { redSuite } from './red-suite.ts';
import type { Runner, Unit } from './runner.ts';
import { failedBuild } from './stage.ts';
import { type FreshSubject, type Subject, workerSubject } from './subject.ts';

/** With nothing to go by, only a long silence means that the tests are stuck. */
const FIRST_WAIT = { silenceMs: 5 * 60_000, patienceMs: 60 * 60_000 };

const MUTANTS_PER_WORKER = 20;

export interface Baseline {
  lanes: Lane[];
  subjects: Subject[];
  /** Each runner's whole command, and the slots that were reached outside all of its units. */
  wholes: { subject: FreshSubject; reached: ReadonlySet<number>; isolated: boolean }[];
  testFiles: Set<string>;
  /** By key: every unit that the runners listed, whether or not it had to run. */
  units: Map<string, Unit>;
  /** The runners whose sessions have `compileError`. */
  compilers: Runner[];
}

/** The tests pass as written, but not with these files switched. */
export interface Unswitchable {
  files: string[];
}

export async function takeBaseline(lab: Lab): Promise<Baseline | Unswitchable> {
  const baseline: Baseline = {
    lanes: [],
    subjects: [],
    wholes: [],
    testFiles: new Set(),
    units: new Map(),
    compilers: [],
  };
  const doubtful: Doubtful[] = [];
  const { plan } = lab.job;
  const { usual, most } = lab.pace;
  baseline.lanes = Array.from({ length: most }, (_, index) => new Lane(lab, index));
  const targets: Target[] = [];
  let done = 0;

  // A few runners at a time, so that each session is used before it has to make room.
  for (let first = 0; first < plan.runners.length; first += usual) {
    const runners = plan.runners.slice(first, first + usual);
    await lab.openAhead(runners);
    for (const runner of runners) targets.push(...(await enlist(lab, runner, baseline, doubtful)));
    if (lab.isSerial) for (const lane of baseline.lanes.splice(1)) lane.stop();
    const listed = targets.slice(done);
    const warming = warmSpareLanes(baseline.lanes.slice(0, usual), listed);
    const recording = onLanes(baseline.lanes, listed, async (lane, target) => {
      const slow = `${nameOf(target.runner, [target.unit])} has run for a minute with no mutant. Does it end without Allele?`;
      const timer = setTimeout(() => lab.notice(slow), 60_000);
      const answer = await record(lane, target).finally(() => clearTimeout(timer));
      if (answer.outcome === 'passed') baseline.subjects.push(workerSubject(target, answer, lab.job.timeoutFactor));
      else doubtful.push(doubtAbout(target, answer));
      lab.job.onProgress?.({ kind: 'baseline', done: ++done, total: targets.length });
    });
    await Promise.all([recording, warming]);
  }
  for (const { subject } of baseline.wholes) {
    subject.network ||= targets.some(({ runner, may }) => runner === subject.runner && may.includes('network'));
  }

  const unswitchable = await explain(baseline.lanes[0]!, doubtful);
  baseline.subjects.push(...doubtful.map(({ subject }) => subject));
  return unswitchable ?? baseline;
}

/** Opens a runner, notes what its session says, and gives its units. */
async function enlist(lab: Lab, runner: Runner, baseline: Baseline, doubtful: Doubtful[]): Promise<Target[]> {
  const opened = await lab.open(runner, SHARED);
  const whole: FreshSubject = { path: 'fresh', runner, network: lab.isSerial };
  if ('unavailable' in opened) {
    baseline.wholes.push({ subject: whole, reached: new Set(), isolated: true });
    doubtful.push({ subject: whole, reason: opened.unavailable, failures: [] });
    return [];
  }
  const { units, testFiles, isolated, compileError } = opened.session;
  if (compileError) baseline.compilers.push(runner);
  if (units.length > 0) baseline.wholes.push({ subject: whole, reached: opened.notes.reached, isolated });
  for (const file of testFiles) baseline.testFiles.add(file);
  // Units of one kind go together, since they can share a worker.
  const sorted = units.toSorted((one, other) => one.kind.localeCompare(other.kind));
  return sorted.flatMap((unit) => {
    // Two steps of a test script can list the same unit.
    let key = unit.id;
    while (baseline.units.has(key)) key += '+';
    baseline.units.set(key, unit);
    const isNeeded = !isolated || (lab.job.memory?.needs(key, unit.files) ?? true);
    return isNeeded ? [{ runner, unit, key, may: [], waiting: FIRST_WAIT }] : [];
  });
}

/** With fewer units than lanes, the others start their workers meanwhile, if there are mutants enough for them. */
async function warmSpareLanes(lanes: readonly Lane[], targets: readonly Target[]): Promise<void> {
  const worthwhile = Math.floor(lanes[0]!.lab.switched.slotCount / MUTANTS_PER_WORKER);
  const spare = targets.length > 0 ? lanes.slice(targets.length, worthwhile) : [];
  const loadOnly = { start: 'all', on: [], tests: [] } as const;
  await Promise.all(spare.map((lane, index) => lane.run(targets[index % targets.length]!, loadOnly)));
}

/** A failure in a used worker may be the fault of the unit before. */
async function record(lane: Lane, target: Target): Promise<Answer> {
  const answer = await lane.run(target, { start: 'all', on: [], record: true });
  if (answer.outcome === 'passed') return answer;
  const again = await lane.run(target, { start: 'worker', on: [], record: true });
  if (again.outcome !== 'passed') lane.stop();
  return again;
}

/** Tests that did not pass in a worker. */
interface Doubtful {
  subject: FreshSubject;
  reason: string;
  failures: readonly TestFailure[];
}

function doubtAbout({ runner, unit, may }: Target, answer: Answer): Doubtful {
  const failures = 'failures' in answer ? answer.failures : [];
  const reason = 'reason' in answer ? answer.reason : (failures[0]?.message ?? 'it does not answer');
  return { subject: { path: 'fresh', runner, units: [unit], network: may.includes('network') }, reason, failures };
}

/** Finds whose fault the failures are: the tests' own, the switching's, or the worker's. */
async function explain(lane: Lane, doubtful: readonly Doubtful[]): Promise<Unswitchable | undefined> {
  const { lab } = lane;
  const run = (subject: Pick<FreshSubject, 'runner' | 'units'>, files: Iterable<string>) => {
    const some = new Map([...files].map((file) => [file, lab.switched.texts.get(file)!]));
    const texts = some.size === lab.switched.texts.size ? lab.switched.texts : some;
    return lane.runFresh({
      runner: subject.runner,
      units: subject.units,
      texts,
      network: true,
      limitMs: FIRST_WAIT.patienceMs,
    });
  };

  for (const runner of new Set(doubtful.map(({ subject }) => subject.runner))) {
    const named = doubtful.filter(({ subject, failures }) => subject.runner === runner && failures.length > 0);
    if (named.length === 0) continue;
    const asWritten = await run({ runner, units: named.flatMap(({ subject }) => subject.units!) }, []);
    if (asWritten.outcome !== 'passed')
      throw redSuite(
        named.flatMap(({ failures }) => failures),
        asWritten,
      );
  }

  for (const { subject, reason } of doubtful) {
    const switched = await run(subject, lab.switched.texts.keys());
    if (switched.outcome === 'passed') {
      subject.usual = Promise.resolve({ passed: true, ms: switched.ms, notes: switched.notes });
      subject.network ||= switched.notes.network;
      lab.notice(
        `${nameOf(subject.runner, subject.units)} must start afresh for each mutant, which is slower: ${reason}`,
      );
      continue;
    }
    const asWritten = await run(subject, []);
    if (asWritten.outcome !== 'passed') throw asWritten.built ? redSuite([], asWritten) : failedBuild(asWritten);
    return { files: await culprits([...lab.switched.texts.keys()], (files) => run(subject, files)) };
  }
  return undefined;
}

/** Halves a set of files with which the tests fail, down to those that make them fail. */
async function culprits(files: string[], run: (files: string[]) => Promise<FreshRun>): Promise<string[]> {
  if (files.length <= 1) return files;
  const found: string[] = [];
  for (const half of [files.slice(0, files.length >> 1), files.slice(files.length >> 1)]) {
    if ((await run(half)).outcome !== 'passed') found.push(...(await culprits(half, run)));
  }
  return found.length > 0 ? found : files;
}

function nameOf(runner: Runner, units: readonly Unit[] | undefined): string {
  const files = units?.flatMap((unit) => unit.files) ?? [];
  return files.length === 1 ? files[0]! : runner.name;
}
