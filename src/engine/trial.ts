// What the engine and a worker say to each other, as lines of JSON. Every runtime speaks it.
import type { CallReport, CallRequest } from './calls.ts';

/**
 * How much a worker forgets before a trial. With `tests` it evaluates the test code again, with `project` all of
 * the project's code, and with `all` the dependencies and the test environment too, as a new process would.
 */
export type Reset = 'tests' | 'project' | 'all';

/** What tests can touch that another worker would notice: the project's files, or a fixed port or a database. */
export type Resource = 'files' | 'network';

/** When computing counts as a hang. Both the time and the steps must be exceeded. */
export interface Limits {
  /** CPU time for a test that `slowTests` does not list. */
  ms: number;
  /** CPU time by test position. */
  slowTests: Record<number, number>;
  /** CPU time for loading, and for any other stretch between tests. */
  outsideMs: number;
  /** Hits and loop turns in one test or stretch. */
  steps: number;
}

export interface Trial extends CallRequest {
  unit: string;
  /** The slots of the mutants to switch on. */
  on: readonly number[];
  reset: Reset;
  /** Positions of the only tests to run. A position counts all of the unit's tests, skipped ones too. */
  tests?: readonly number[];
  /** Positions of tests whose failures do not count. */
  excused?: readonly number[];
  /** Run on after a failure, and report names and coverage. */
  record?: boolean;
  /** Report spans although mutants are on. */
  traced?: boolean;
  /** Only the mutants that are on, and the entries of functions, need be counted. A worker may load again to gain by that. */
  uncounted?: boolean;
  limits?: Limits;
  /** Enforce the time limit from another thread too, at the price of the worker. */
  watched?: boolean;
  /**
   * Only in a kept worker's first trial of a new run: the absolute paths of the files that have changed since its last.
   * A worker that cannot forget them is `spent`.
   */
  edited?: readonly string[];
  /** The first touch of any other resource ends the trial. */
  may: readonly Resource[];
}

/** The position of whatever runs outside a test, or while several tests run at once. */
export type Outside = -1;

/** A value, for people: a text's start, or words for what is no text, number or truth value. */
export type Glimpse = boolean | number | string | { text: string };

/**
 * A result and its operands. A unit reports two of each kind for a slot. The kind is made of the result's truth, the
 * operands' order, and which of them are 0, 1 or -1. A slot alone says that it was hit too often to be watched.
 */
export type Seen = [slot: number, result: Glimpse, left: Glimpse, right: Glimpse] | [slot: number];

/** One test, or one stretch outside the tests, in the order in which they ran. */
export interface Span {
  test: number | Outside;
  /** A hash of which slots were hit, and how often. */
  trace: number;
  /** Time spent, without any that was skipped. */
  ms: number;
  recorded?: {
    steps: number;
    reached: number[];
    /** Those reached slots whose probe saw no difference at any hit. */
    unchanged: number[];
    seen?: Seen[];
  };
}

export interface Failure {
  test: number | Outside;
  file?: string;
  name: string;
  message: string;
  /** In a language that compiles as it loads: the code that the mutant edited did not compile. */
  uncompiled?: boolean;
}

/** The files that tests take in, by absolute path. */
export interface Inputs {
  /** As code. */
  loaded: string[];
  /** In any other way, or only to see whether they exist. */
  read: string[];
  /** Folders. */
  listed: string[];
}

export interface Observation extends CallReport {
  outcome: 'passed' | 'failed' | 'hung';
  failures: Failure[];
  /** Only where no mutant was on, or the trial is `traced`. */
  spans: Span[];
  /** Only when recording: every test, by position. */
  tests: { file: string; name: string }[];
  /** A hash of the tests' names and the hooks' number. */
  shape: number;
  testsRun: number;
  /** For each mutant that was on and hit: the test in which that first happened. */
  firstHits: Record<number, number | Outside>;
  /** How many things were left that may fail or hang the plain command later, such as an open server. */
  leftovers: number;
  /** Whether the worker holds state that only a reset of `all` forgets. */
  dependencies: boolean;
  /** Whether the trial began as a new process would. */
  pristine: boolean;
  /** Whether timers, sockets or other processes took part, so that another run could go another way. */
  racy: boolean;
  /** Whether the project's files may have changed. */
  wrote: boolean;
  /** Whether a child process or a thread was started. */
  spawned: boolean;
  /** Whether a child process loaded a file that only a worker can switch. */
  ranUnswitched?: boolean;
  /** Only where a mutant was on: every slot that was hit. */
  reached: number[];
  /** What this worker has not yet reported for the unit. */
  inputs?: Inputs;
  /** Only when recording: the values of the tests' environment variables, so that no card shows one. */
  environment?: string[];
  ms: number;
  /** How much of that the tests spent waiting, in real time. */
  idleMs?: number;
}

export type TrialResult =
  | Observation
  /** The tests touched a resource that the trial may not. Nothing was harmed. */
  | { outcome: 'needs'; resources: Resource[] }
  /** This worker cannot do the reset, or has grown too large. Nothing ran. */
  | { outcome: 'spent' }
  /** The worker died, or the tests did what only a fresh process can judge, such as ending the process. */
  | { outcome: 'lost'; reason: string }
  /** A watched trial computed for too long, and the worker is gone. */
  | { outcome: 'overran' }
  /** The worker stopped answering. */
  | { outcome: 'silent' };

export type WorkerMessage = { hello: string; pid: number } | { beat: true } | { result: TrialResult };
