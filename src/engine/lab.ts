// What the lanes of a run share: the scratch copies, the runners started in them, and the network.
import path from 'node:path';
import { type FreshRun, type Notes, readNotes } from './fresh-process.ts';
import type { Job } from './job.ts';
import type { Command, Environment, Runner, Session } from './runner.ts';
import type { Workplace } from './scratch/copy.ts';
import type { Release } from './scratch/lock.ts';
import type { Scratch } from './scratch/scratch.ts';
import { Stage } from './stage.ts';
import type { Switched } from './switched.ts';
import { variables } from './variables.ts';

/** The copy for all tests that write no files. */
export const SHARED = 'shared';

export interface Opened {
  session: Session;
  /** What the runner's main process reached while it started: in its config, its plugins or a global set-up. */
  notes: Notes;
  /** Undoes what tests wrote. The shared copy has no need. */
  restore?: () => void;
}

export class Lab {
  readonly job: Job;
  readonly signal: AbortSignal;
  readonly scratch: Scratch;
  readonly switched: Switched;
  /** The slots that the build itself reaches. It would have to run again for each of their mutants. */
  readonly reachedByBuild = new Set<number>();
  /** Held for good once a global set-up turns out to use a fixed port or a database. */
  #network: Release | undefined;
  readonly #stages = new Map<string, Stage>();
  readonly #prepared = new Map<string, Promise<FreshRun | undefined>>();
  readonly #sessions = new Map<string, Map<Runner, Promise<Opened | { unavailable: string }>>>();

  constructor(job: Job, signal: AbortSignal, scratch: Scratch, switched: Switched) {
    [this.job, this.signal, this.scratch, this.switched] = [job, signal, scratch, switched];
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
      [variables.notes]: notes,
      [variables.copy]: copy.root,
      [variables.original]: this.job.root,
      // A process that is killed leaves its temporary files behind. Here they go with the run.
      ...Object.fromEntries(['TMPDIR', 'TEMP', 'TMP'].map((name) => [name, path.dirname(notes)])),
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

  /** The runner's session in the named copy, started on first use. */
  async open(runner: Runner, copyName: string): Promise<Opened | { unavailable: string }> {
    await this.makeWayFor(copyName);
    const sessions = this.#sessions.get(copyName) ?? new Map();
    this.#sessions.set(copyName, sessions);
    if (!sessions.has(runner)) sessions.set(runner, this.#start(runner, copyName));
    return sessions.get(runner)!;
  }

  /** In a serial run, ends the sessions whose set-up would stand in the way of the named copy's. */
  async makeWayFor(copyName: string): Promise<void> {
    if (this.isSerial) await this.#closeSessions([...this.#sessions.keys()].filter((name) => name !== copyName));
  }

  async close(): Promise<void> {
    await this.#closeSessions([...this.#sessions.keys()]);
    this.#network?.();
  }

  async #start(runner: Runner, copyName: string): Promise<Opened | { unavailable: string }> {
    const stage = this.stage(copyName);
    const copy = stage.place;
    if (!this.#prepared.has(copyName)) this.#prepared.set(copyName, this.prepare(stage, runner, this.switched.texts));
    if (await this.#prepared.get(copyName)) return { unavailable: 'the build fails' };
    const temp = this.scratch.tempFolder();
    const notesFile = path.join(temp, 'notes');
    const env = this.#environment(copy, notesFile, []);

    const release = this.#network ?? (await this.scratch.lockNetwork(this.signal));
    try {
      const session = await runner.open({ copy: copy.root, temp, env, signal: this.signal });
      if ('unavailable' in session) return session;
      const notes = readNotes(notesFile);
      if (notes.network) this.#network = release;
      return { session, notes, restore: copyName === SHARED ? undefined : stage.save() };
    } finally {
      if (release !== this.#network) release();
    }
  }

  async #closeSessions(copyNames: string[]): Promise<void> {
    const opening = copyNames.flatMap((name) => [...this.#sessions.get(name)!.values()]);
    for (const name of copyNames) {
      this.#sessions.delete(name);
      this.#prepared.delete(name);
    }
    const close = async (opened: Awaited<(typeof opening)[number]>): Promise<void> => {
      if ('session' in opened) await opened.session.close();
    };
    await Promise.allSettled(opening.map((opened) => opened.then(close)));
  }
}
