// One of the run's parallel lines of work. It does one thing at a time, in its worker or in a fresh process.
import path from 'node:path';
import { debuglog } from 'node:util';
import { type FreshRun, type Notes, readNotes, runFresh } from './fresh-process.ts';
import { type Lab, type Opened, SHARED } from './lab.ts';
import type { Runner, Unit, Worker } from './runner.ts';
import type { Reset, Resource, Trial, TrialResult } from './trial.ts';

const debug = debuglog('allele');

/** How clean a start is. Beyond every reset lies a new worker. */
export type Start = Reset | 'worker';

/** What a lane must know of a unit to run it. */
export interface Target {
  runner: Runner;
  unit: Unit;
  /** The unit's id, made unique in the run. */
  key: string;
  /** Grows as trials turn out to need more. */
  may: Resource[];
  waiting: Parameters<Worker['run']>[1];
}

export type Request = Omit<Trial, 'unit' | 'reset' | 'may'> & { start: Start };
export type Answer = Exclude<TrialResult, { outcome: 'needs' | 'spent' }>;

export interface FreshRequest {
  runner: Runner;
  /** Without them, the whole command. */
  units?: readonly Unit[];
  /** The files that differ from the project's. */
  texts: ReadonlyMap<string, string>;
  on?: readonly number[];
  /** Whether the tests may use a fixed port or a database. */
  network: boolean;
  limitMs?: number;
}

export interface FreshOutcome extends FreshRun {
  /** If not, the run is the build's. */
  built: boolean;
  notes: Notes;
}

interface Current {
  worker: Worker;
  opened: Opened;
  kind: string;
}

export class Lane {
  readonly lab: Lab;
  readonly index: number;
  /** The test whose control passed in this worker, if nothing has run there since. */
  lastControl: { target: Target; test: number } | undefined;

  #current: Current | undefined;

  constructor(lab: Lab, index: number) {
    [this.lab, this.index] = [lab, index];
  }

  get isAdmitted(): boolean {
    return this.lab.pace.admits(this.index);
  }

  async run(target: Target, { start, ...request }: Request): Promise<Answer> {
    this.lastControl = undefined;
    if (start === 'worker') this.stop();
    for (;;) {
      this.lab.signal.throwIfAborted();
      const may = [...target.may];
      const current = await this.#workerFor(target, start);
      if ('unavailable' in current) return { outcome: 'lost', reason: current.unavailable };
      const trial: Trial = { ...request, unit: target.unit.id, reset: start === 'worker' ? 'all' : start, may };

      const result = await this.lab.withNetwork(may.includes('network'), async () => {
        const began = performance.now();
        const answer = await current.worker.run(trial, target.waiting);
        if (debug.enabled) debug('%j', logEntry(this.index, trial, answer, began));
        // Within the lock, since a worker that is stuck may still hold a port.
        if (!('failures' in answer)) this.stop();
        return answer;
      });
      this.lab.signal.throwIfAborted();
      if (result.outcome !== 'spent' && (!('wrote' in result) || result.wrote)) current.opened.restore?.();
      const { job, scratch } = this.lab;
      const roots = { copy: current.opened.copy, project: job.root, scratch: scratch.folder };
      if ('failures' in result) job.memory?.trail.add(target.key, trial, result, roots);
      // A baseline also waits for the runner to compile.
      if ('failures' in result && !trial.record) this.lab.pace.note(result, may.includes('network'));
      if (result.outcome === 'needs') target.may = [...new Set([...target.may, ...result.resources])];
      else if (result.outcome !== 'spent') return result;
    }
  }

  async runFresh(request: FreshRequest): Promise<FreshOutcome> {
    const { lab } = this;
    const { runner, units, texts, on = [], network, limitMs } = request;
    const name = `fresh-${this.index}`;
    await lab.makeWayFor(name);
    const stage = lab.stage(name);
    const notesFile = path.join(lab.scratch.tempFolder(), 'notes');
    const unbuilt = await lab.prepare(stage, runner, texts);
    if (unbuilt) return { ...unbuilt, built: false, notes: readNotes(notesFile) };
    const command = lab.instrumented(runner.command(stage.place.root, units), runner, stage.place, notesFile, on);
    const run = await lab.withNetwork(network, () => runFresh(command, lab.signal, limitMs));
    const notes = readNotes(notesFile);
    debug('%j', {
      lane: this.index,
      fresh: units?.map(({ id }) => id) ?? runner.name,
      on,
      outcome: run.outcome,
      ms: run.ms,
    });
    return { ...run, outcome: notes.hung ? 'hung' : run.outcome, built: true, notes };
  }

  controlled(target: Target): number | undefined {
    return this.lastControl?.target === target ? this.lastControl.test : undefined;
  }

  stop(): void {
    this.#current?.worker.stop();
    this.#current = this.lastControl = undefined;
  }

  async #workerFor({ runner, unit, may }: Target, start: Start): Promise<Current | { unavailable: string }> {
    const opened = await this.lab.open(runner, may.includes('files') ? `worker-${this.index}` : SHARED, this);
    if ('unavailable' in opened) return opened;
    if (this.#current?.opened === opened && this.#current.kind === unit.kind) return this.#current;
    this.stop();
    const worker = await opened.session.startWorker(unit, start === 'worker');
    return 'unavailable' in worker ? worker : (this.#current = { worker, opened, kind: unit.kind });
  }
}

function logEntry(lane: number, { unit, on, reset, tests, record }: Trial, result: TrialResult, began: number): object {
  const why = 'failures' in result ? result.failures[0] : result;
  return {
    lane,
    at: began,
    ms: performance.now() - began,
    unit,
    on,
    reset,
    tests,
    record,
    outcome: result.outcome,
    why,
  };
}

/** Works through `items` on the usual lanes at once, in order. */
export async function onLanes<Item>(
  lanes: readonly Lane[],
  items: readonly Item[],
  action: (lane: Lane, item: Item) => Promise<void>,
): Promise<void> {
  let next = 0;
  await Promise.all(
    lanes.slice(0, lanes[0]!.lab.pace.usual).map(async (lane) => {
      while (next < items.length) await action(lane, items[next++]!);
    }),
  );
}
