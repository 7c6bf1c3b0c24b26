// What a series of runs of one project keeps from each to the next: the scratch copy, its sessions and their workers.
import fs from 'node:fs';
import path from 'node:path';
import { debuglog } from 'node:util';
import { readNotes } from '../fresh-process.ts';
import type { Lab } from '../lab.ts';
import type { Place, Runner, Session } from '../runner.ts';
import { isInside } from '../scratch/copy.ts';
import { openScratch, type Scratch } from '../scratch/scratch.ts';
import { remove } from '../scratch/sync.ts';
import { ownFilesIn, variables } from '../variables.ts';
import { SlotLedger } from './slot-ledger.ts';
import { anyChangedSince, editsBetween, type Stock, stockOf } from './stock.ts';
import { WorkerPool } from './worker-pool.ts';

const debug = debuglog('allele');

/** A session's slots cannot grow, so it starts with this many to spare, beyond twice its need. */
const SPARE_SLOTS = 4096;
/** Each is a process, with its workers. */
const MOST_KEPT = 6;

interface Kept {
  session: Session;
  pool: WorkerPool;
  /** The runner's plain command. */
  command: string;
  temp: string;
  slotCount: number;
  startedAt: number;
  /** The files as the session knows them. */
  known: Stock;
}

/** Serves one run at a time, and none in place. */
export class Warmth {
  readonly slots = new SlotLedger();
  #scratch: Scratch | undefined;
  /** The sessions that no run is using, oldest first. */
  readonly #idle = new Set<Kept>();
  readonly #isOutput: (file: string) => boolean;

  /** `isOutput` knows the files in the project that the runs themselves write, by absolute path. */
  constructor(isOutput: (file: string) => boolean) {
    this.#isOutput = isOutput;
  }

  /** The same folder for every run. Closing it removes only that run's temporary files. */
  async scratchOf(root: string): Promise<Scratch> {
    const scratch = (this.#scratch ??= await openScratch(root));
    const temps: string[] = [];
    return {
      ...scratch,
      tempFolder: () => temps[temps.push(scratch.tempFolder()) - 1]!,
      close: () => temps.forEach(remove),
    };
  }

  /** Like `runner.open`, in a copy that was just synced. Closing the session keeps it, where that is safe. */
  async open(runner: Runner, place: Place, { job, switched }: Lab): Promise<Session | { unavailable: string }> {
    // Nothing tells which of a build's outputs a session has read.
    if (job.plan.builds(place.copy).length > 0) return runner.open(place);
    const takeStock = (): Stock => stockOf(place.copy, job.root, switched.texts.keys(), this.#isOutput);
    const files = takeStock();
    const kept = (await this.#resume(runner, place, files)) ?? (await this.#start(runner, place, files));
    if ('unavailable' in kept) return kept;
    // The run learns from its own notes what the session reached as it started.
    if (fs.existsSync(notesIn(kept.temp))) fs.copyFileSync(notesIn(kept.temp), place.env[variables.notes]!);

    const loan = kept.pool.lend(place.signal);
    return {
      ...kept.session,
      startWorker: loan.startWorker,
      close: async () => {
        await loan.end();
        // The next sync would remove whatever the session has written for itself.
        if (kept.session.refresh && editsBetween(files, takeStock())?.length === 0) this.#idle.add(kept);
        else await end(kept);
        await this.#endIdle([...this.#idle].slice(0, -MOST_KEPT));
      },
    };
  }

  async close(): Promise<void> {
    await this.#endIdle([...this.#idle]);
    this.#scratch?.close();
    this.#scratch = undefined;
  }

  async #resume(runner: Runner, place: Place, files: Stock): Promise<Kept | undefined> {
    const command = commandOf(runner, place);
    const kept = [...this.#idle].find((each) => each.command === command);
    if (!kept) return undefined;
    this.#idle.delete(kept);
    const edited = editsBetween(kept.known, files);
    const isKept = edited !== undefined && this.#canServe(kept, place, edited) && (await kept.session.refresh!(edited));
    debug('%j', { session: runner.name, kept: isKept, edited });
    if (!isKept) return void (await end(kept));
    kept.pool.noteEdits(edited);
    return Object.assign(kept, { known: files });
  }

  #canServe({ session, pool, temp, slotCount, startedAt }: Kept, place: Place, edited: readonly string[]): boolean {
    const { reached, network } = readNotes(notesIn(temp));
    if (reached.size > 0 || network || Number(place.env[variables.slots]) > slotCount) return false;
    // Set-up may change the runner itself, as by adding a matcher, and no reset undoes that.
    const unitFiles = new Set(session.units.flatMap(({ files }) => files));
    const setUp = session.testFiles.filter((file) => !unitFiles.has(file));
    if (setUp.some((file) => edited.includes(path.join(place.copy, file)))) return false;
    // Such as a package that is linked, or patched by hand.
    const outside = [...pool.loaded].filter((file) => !isInside(this.#scratch!.folder, file));
    return !anyChangedSince(outside, startedAt);
  }

  async #start(runner: Runner, place: Place, known: Stock): Promise<Kept | { unavailable: string }> {
    const startedAt = Date.now();
    const temp = this.#scratch!.tempFolder();
    const slotCount = 2 * Number(place.env[variables.slots]) + SPARE_SLOTS;
    const env = { ...place.env, ...ownFilesIn(notesIn(temp)), [variables.slots]: String(slotCount) };

    // The run's end may cut the start short, but must not end a session that has started.
    const starting = new AbortController();
    const abort = (): void => starting.abort();
    place.signal.throwIfAborted();
    place.signal.addEventListener('abort', abort);
    const session = await runner.open({ ...place, temp, env, signal: starting.signal });
    place.signal.removeEventListener('abort', abort);
    if ('unavailable' in session) {
      remove(temp);
      return session;
    }
    return {
      session,
      pool: new WorkerPool(session),
      command: commandOf(runner, place),
      temp,
      slotCount,
      startedAt,
      known,
    };
  }

  async #endIdle(sessions: readonly Kept[]): Promise<void> {
    for (const kept of sessions) this.#idle.delete(kept);
    await Promise.allSettled(sessions.map(end));
  }
}

const commandOf = (runner: Runner, { copy }: Place): string => JSON.stringify(runner.command(copy));

const notesIn = (temp: string): string => path.join(temp, 'notes');

async function end({ session, temp }: Kept): Promise<void> {
  await session.close();
  remove(temp);
}
