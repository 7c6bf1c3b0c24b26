// What the lanes of a run share: the scratch copies, the runners started in them, and the network.
import path from 'node:path';
import { type FreshRun, type Notes, readNotes } from './fresh-process.ts';
import type { Job } from './job.ts';
import { Pace } from './pace.ts';
import type { Command, Environment, Runner, Session } from './runner.ts';
import type { Workplace } from './scratch/copy.ts';
import type { Release } from './scratch/lock.ts';
import type { Scratch } from './scratch/scratch.ts';
import { Stage } from './stage.ts';
import type { Switched } from './switched.ts';
import { ownFilesIn, variables } from './variables.ts';

/** The copy for all tests that write no files. */
export const SHARED = 'shared';

export interface Opened {
  session: Session;
  /** The project's folder in the session's copy. */
  copy: string;
  /** What the runner's main process reached while it started: in its config, its plugins or a global set-up. */
  notes: Notes;
  /** Undoes what tests wrote. The shared copy has no need. */
  restore?: () => void;
}

type Opening = Promise<Opened | { unavailable: string }>;

interface Entry {
  runner: Runner;
  copyName: string;
  opening: Opening;
}

/** A session is a process, so only so many for each worker stay open. */
const SESSIONS_PER_WORKER = 3;

export class Lab {
  readonly job: Job;
  readonly signal: AbortSignal;
  readonly scratch: Scratch;
  readonly switched: Switched;
  readonly pace: Pace;
  /** The slots that the build itself reaches. It would have to run again for each of their mutants. */
  readonly reachedByBuild = new Set<number>();
  /** Held for good once a global set-up turns out to use a fixed port or a database. */
  #network: Release | undefined;
  readonly #stages = new Map<string, Stage>();
  readonly #prepared = new Map<string, Promise<FreshRun | undefined>>();
  /** The one that was asked for last comes last. */
  readonly #sessions = new Set<Entry>();
  /** The session that each lane asked for last, which it may be using. */
  readonly #inUse = new Map<object, Entry>();
  #closing: Promise<unknown> = Promise.resolve();

  constructor(job: Job, signal: AbortSignal, scratch: Scratch, switched: Switched) {
    [this.job, this.signal, this.scratch, this.switched] = [job, signal, scratch, switched];
    this.pace = new Pace(job.maxWorkers);
  }

  /** Whether there is one lane, and one copy in use at a time. */
  get isSerial(): boolean {
    return this.job.inPlace || this.#network !== undefined;
  }

  notice(text: string): void {
    this.job.onProgress?.({ kind: 'notice', text });
  }

  #environment(copy: Workplace, notes: string, on: readonly number[]): Environment {
    return {
      [variables.slots]: String(this.switched.slotCount),
      [variables.mutants]: on.join(','),
      [variables.copy]: copy.root,
      [variables.original]: this.job.root,
      ...ownFilesIn(notes),
    };
  }

  async withNetwork<Result>(needed: boolean, action: () => Promise<Result>): Promise<Result> {
    const release = needed && !this.#network ? await this.scratch.lockNetwork(this.signal) : undefined;
    try {
      return await action();
    } finally {
      release?.();
    }
  }

  stage(copyName: string): Stage {
    const name = this.job.inPlace ? SHARED : copyName;
    if (!this.#stages.has(name))
      this.#stages.set(name, new Stage(this.scratch.workplace(name), this.job.plan, this.signal));
    return this.#stages.get(name)!;
  }

  /** Gives the run of the build if that failed. */
  async prepare(stage: Stage, runner: Runner, texts: ReadonlyMap<string, string>): Promise<FreshRun | undefined> {
    const notes = path.join(this.scratch.tempFolder(), 'notes');
    const failed = await stage.prepare(texts, (command) => this.instrumented(command, runner, stage.place, notes, []));
    for (const slot of readNotes(notes).reached) this.reachedByBuild.add(slot);
    return failed;
  }

  instrumented(command: Command, runner: Runner, copy: Workplace, notes: string, on: readonly number[]): Command {
    return { ...command, env: { ...runner.withRuntime(command.env ?? {}), ...this.#environment(copy, notes, on) } };
  }

  /** The runner's session in the named copy, started when needed. It stays open until `user` asks for another. */
  async open(runner: Runner, copyName: string, user: object = this): Opening {
    await this.makeWayFor(copyName);
    // The set-ups of two runners may want the same port.
    if (this.#network) await this.#closeSessions((each) => each.runner !== runner);
    const entry = [...this.#sessions].find((each) => each.runner === runner && each.copyName === copyName) ?? {
      runner,
      copyName,
      opening: this.#startAll([runner], copyName).then(([opened]) => opened!),
    };
    this.#sessions.delete(entry);
    this.#sessions.add(entry);
    this.#inUse.set(user, entry);
    await this.#closeIdle(0);
    return entry.opening;
  }

  /** Starts sessions in the shared copy side by side, for `open` to find. */
  async openAhead(runners: readonly Runner[]): Promise<void> {
    if (this.isSerial || runners.length < 2) return;
    await this.#closeIdle(runners.length);
    const all = await this.#startAll(runners, SHARED);
    runners.forEach((runner, index) =>
      this.#sessions.add({ runner, copyName: SHARED, opening: Promise.resolve(all[index]!) }),
    );
    // Their set-ups may have been in each other's way.
    if (this.isSerial) await this.#closeSessions(() => true);
  }

  /** In a serial run, ends the sessions whose set-up would stand in the way of the named copy's. */
  async makeWayFor(copyName: string): Promise<void> {
    if (!this.isSerial) return;
    for (const name of this.#prepared.keys()) if (name !== copyName) this.#prepared.delete(name);
    await this.#closeSessions((each) => each.copyName !== copyName);
  }

  async close(): Promise<void> {
    await this.#closeSessions(() => true);
    await this.#closing;
    this.#network?.();
  }

  async #startAll(runners: readonly Runner[], copyName: string): Promise<Awaited<Opening>[]> {
    // A session's teardown must not undo the set-up of its successor.
    await this.#closing;
    const stage = this.stage(copyName);
    if (!this.#prepared.has(copyName))
      this.#prepared.set(copyName, this.prepare(stage, runners[0]!, this.switched.texts));
    if (await this.#prepared.get(copyName)) return runners.map(() => ({ unavailable: 'the build fails' }));

    const release = this.#network ?? (await this.scratch.lockNetwork(this.signal));
    try {
      const all = await Promise.all(runners.map((runner) => this.#start(runner, stage, copyName !== SHARED)));
      if (all.some((opened) => 'notes' in opened && opened.notes.network)) this.#network = release;
      return all;
    } finally {
      if (release !== this.#network) release();
    }
  }

  async #start(runner: Runner, stage: Stage, isWritten: boolean): Opening {
    const temp = this.scratch.tempFolder();
    const notesFile = path.join(temp, 'notes');
    const env = this.#environment(stage.place, notesFile, []);
    const place = { copy: stage.place.root, temp, env, signal: this.signal };
    const warmth = isWritten ? undefined : this.job.warmth;
    const session = await (warmth?.open(runner, place, this) ?? runner.open(place));
    if ('unavailable' in session) return session;
    return {
      session,
      copy: stage.place.root,
      notes: readNotes(notesFile),
      restore: isWritten ? stage.save() : undefined,
    };
  }

  /** Leaves room for so many more. */
  async #closeIdle(room: number): Promise<void> {
    const excess = this.#sessions.size + room - SESSIONS_PER_WORKER * this.pace.usual;
    if (excess <= 0) return;
    const inUse = new Set(this.#inUse.values());
    const idle = [...this.#sessions].filter((entry) => !inUse.has(entry)).slice(0, excess);
    await this.#closeSessions((entry) => idle.includes(entry));
  }

  async #closeSessions(isMeant: (entry: Entry) => boolean): Promise<void> {
    const entries = [...this.#sessions].filter(isMeant);
    if (entries.length === 0) return;
    for (const entry of entries) this.#sessions.delete(entry);
    const closings = entries.map(async ({ opening }) => {
      const opened = await opening;
      if ('session' in opened) await opened.session.close();
    });
    await (this.#closing = Promise.allSettled([this.#closing, ...closings]));
  }
}
