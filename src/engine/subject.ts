// What the run knows about one unit of tests.
import { digest } from '../digest.ts';
import type { Test } from '../mutants/verdict.ts';
import type { Notes } from './fresh-process.ts';
import { patienceMs } from './fresh-process.ts';
import type { Start, Target } from './lane.ts';
import type { Runner, Unit } from './runner.ts';
import type { Limits, Observation, Span } from './trial.ts';

export const OUTSIDE = -1;
/** Less computing than this is never a hang. */
const LEAST_HANG_MS = 250;
const SCOUTS_SHARE = 1 / 3;
const [LEAST_HANG_STEPS, TIMES_ITS_OWN_STEPS] = [1e6, 100];

/** Tests that run in fresh processes. */
export interface FreshSubject {
  path: 'fresh';
  runner: Runner;
  /** Without them, the whole command. */
  units?: readonly Unit[];
  network: boolean;
  /** The run with no mutant, made when first needed. */
  usual?: Promise<{ passed: boolean; ms: number; notes: Notes }>;
}

/** A unit that runs in workers. */
export interface WorkerSubject extends Target {
  path: 'worker';
  baseline: Observation;
  tests: readonly Test[];
  /** Each test's span in the baseline. A test that was skipped, or ran beside others, has none. */
  spans: ReadonlyMap<number, Span>;
  limits: Limits;
  /** The least clean start from which the whole unit repeats its baseline. */
  floor: Exclude<Start, 'tests'>;
  /** What a whole run costs in a warm worker, measured before the first trial. */
  rehearsal?: Promise<void>;
  warm: { ms: number; loadMs: number; testMs: ReadonlyMap<number, number> };
  /** Known once the unit is rehearsed. See heavy.ts. */
  heavy: ReadonlySet<number>;
  /** The least that a whole run from a reset of `all` has cost. */
  cleanMs: number;
  /** The cheapest start from which a test, alone, repeats its baseline, where that is not `tests`. */
  alone: Map<number, Start | 'never'>;
  /** Tests that have failed alone with no mutant. */
  dependent: Set<number>;
  /** What a test has taken alone. It may have to do set-up that, among the others, an earlier test does. */
  aloneMs: Map<number, number>;
  /** Tests that have taken another path with no mutant. */
  unsteady: Set<number>;
  /** A whole run with no mutant that has looked for those. */
  steadying?: Promise<void>;
  /** Tests that have failed with no mutant. */
  flaky: Set<number>;
  /** The same tests in a fresh process, for what a worker cannot judge. */
  fallback: FreshSubject;
}

export type Subject = FreshSubject | WorkerSubject;

export function workerSubject(target: Target, baseline: Observation, timeoutFactor: number): WorkerSubject {
  const { runner, unit, key, may } = target;
  const hangMs = (usualMs: number): number => Math.max(LEAST_HANG_MS, Math.round(usualMs * timeoutFactor));
  const most = (spans: Span[], measure: (span: Span) => number): number =>
    spans.reduce((largest, span) => Math.max(largest, measure(span)), 0);
  const ofTests = baseline.spans.filter(({ test }) => test !== OUTSIDE);
  const outside = baseline.spans.filter(({ test }) => test === OUTSIDE);
  // Short, since a report lists them for every mutant.
  const prefix = Number.parseInt(digest(key), 16).toString(36).slice(-7);
  const slow = ofTests.filter(({ ms }) => hangMs(ms) > LEAST_HANG_MS);

  return {
    path: 'worker',
    runner,
    unit,
    key,
    may,
    baseline,
    waiting: {
      silenceMs: 1000 + hangMs(most(baseline.spans, ({ ms }) => ms)),
      patienceMs: patienceMs(baseline.ms, timeoutFactor),
    },
    tests: baseline.tests.map((test, position) => ({ ...test, id: prefix + position.toString(36) })),
    spans: new Map(ofTests.map((span) => [span.test, span])),
    limits: {
      ms: LEAST_HANG_MS,
      slowTests: Object.fromEntries(slow.map(({ test, ms }) => [test, hangMs(ms)])),
      outsideMs: hangMs(most(outside, ({ ms }) => ms)),
      steps: mostSteps(baseline.spans) * 2,
    },
    floor: 'project',
    warm: costsOf(baseline),
    heavy: new Set(),
    cleanMs: baseline.ms,
    alone: new Map(),
    dependent: new Set(),
    aloneMs: new Map(),
    unsteady: new Set(),
    flaky: new Set(),
    fallback: { path: 'fresh', runner, units: [unit], network: may.includes('network') },
  };
}

const mostSteps = (spans: readonly Span[]): number =>
  spans.reduce((most, { recorded }) => Math.max(most, recorded!.steps), 0);

/** A mutant can move work from one test to another, so each may take the steps of any. But some tests need far fewer. */
export function limitsFor({ baseline, limits }: WorkerSubject, tests: readonly number[] | undefined): Limits {
  if (!tests || limits.steps <= LEAST_HANG_STEPS) return limits;
  const chosen = new Set([OUTSIDE, ...tests]);
  const own = mostSteps(baseline.spans.filter(({ test }) => chosen.has(test))) * TIMES_ITS_OWN_STEPS;
  return { ...limits, steps: Math.min(limits.steps, Math.max(LEAST_HANG_STEPS, own)) };
}

/** For a trial whose hang counts only once another has repeated it. */
export function scoutingLimitsFor(subject: WorkerSubject, tests: readonly number[] | undefined): Limits {
  const limits = limitsFor(subject, tests);
  const sooner = Object.entries(limits.slowTests).map(([test, ms]) => [test, Math.max(limits.ms, ms * SCOUTS_SHARE)]);
  return { ...limits, slowTests: Object.fromEntries(sooner) };
}

/** The cheapest start that is as clean as a new process. */
export function cleanStart({ floor }: WorkerSubject): WorkerSubject['floor'] {
  return floor === 'worker' ? 'worker' : 'all';
}

/** A survivor needs a clean start in the end. Where that costs little more than any other, it may as well come first. */
export function survivorsStart({ floor, cleanMs, warm }: WorkerSubject): WorkerSubject['floor'] {
  return floor === 'project' && cleanMs <= 1.3 * warm.ms ? 'all' : floor;
}

/** `others` are the spans of tests that the run has left out. */
export function costsOf({ ms, spans }: Observation, others: readonly Span[] = []): WorkerSubject['warm'] {
  const ran = spans.filter(({ test }) => test !== OUTSIDE);
  const timeOf = (some: readonly Span[]): number => some.reduce((sum, span) => sum + span.ms, 0);
  const testMs = new Map([...ran, ...others].map((span) => [span.test, span.ms]));
  return { ms: ms + timeOf(others), loadMs: ms - timeOf(ran), testMs };
}
