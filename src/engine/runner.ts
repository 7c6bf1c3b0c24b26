// What the engine needs from a test runner.
import type { Trial, TrialResult } from './trial.ts';

export type Environment = Readonly<Record<string, string | undefined>>;

/** A program to start, without a shell unless `shell` is set. */
export interface Command {
  program: string;
  args: readonly string[];
  cwd: string;
  env?: Environment;
  shell?: boolean;
}

/** The tests that share a process in a plain run: one file where the runner isolates files, else the suite. */
export interface Unit {
  /** The same in every copy of the project. */
  id: string;
  /** Relative to the project. */
  files: readonly string[];
  /** One worker can run, one after another, all units of one kind. */
  kind: string;
}

export interface Worker {
  /** Resolves as `silent` when nothing was heard for `silenceMs`, or no result came within `patienceMs`. */
  run(trial: Trial, waiting: { silenceMs: number; patienceMs: number }): Promise<TrialResult>;
  stop(): void;
}

/** A runner, started in one copy of the project, with the project's own settings. */
export interface Session {
  units: readonly Unit[];
  /** Tests and their set-up, relative to the project. These are never mutated. */
  testFiles: readonly string[];
  /** False where units can share a process in a plain run, in no fixed order. */
  isolated: boolean;
  /** Resolves to the reason where no worker could be started. A kept session may give one that has run before. */
  startWorker(unit: Unit, mustBeNew?: boolean): Promise<Worker | { unavailable: string }>;
  /**
   * Only where the runner checks the code that it loads, in a way that switched code escapes, as ts-jest checks types.
   * Gives the error with which it would refuse `text` in place of `file`. Calls must not overlap.
   */
  compileError?: ((file: string, text: string) => Promise<string | undefined>) | undefined;
  /**
   * Only where the session can serve another run. Has it forget what it knows of these files, given by absolute path,
   * whose content has changed. Resolves to false if it then differs from a new session, and must be closed.
   */
  refresh?: ((edited: readonly string[]) => Promise<boolean>) | undefined;
  close(): Promise<void>;
}

export interface Place {
  /** The project's folder in a scratch copy. */
  copy: string;
  /** A folder for the session's own files. */
  temp: string;
  /** To pass to every process, so that switched code can report from it. */
  env: Environment;
  signal: AbortSignal;
}

export interface Runner {
  name: string;
  /** The plain test command in a copy of the project: whole, or for some units only. */
  command(copy: string, units?: readonly Unit[]): Command;
  /** Adds to a command's environment what switched code needs to work. */
  withRuntime(env: Environment): Environment;
  /** Starts the fast path, or says why there is none. */
  open(place: Place): Promise<Session | { unavailable: string }>;
}

/** How a project is tested. */
export interface TestPlan {
  runners: readonly Runner[];
  /** What must run in a copy of the project, in order, between a change to its sources and its tests. */
  builds(copy: string): Command[];
}
