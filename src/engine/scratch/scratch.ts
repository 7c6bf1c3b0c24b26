// A run's folder outside the project. It is kept between runs, so that runners find their caches warm.
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { UserError } from '../../errors.ts';
import { Copy, type Workplace } from './copy.ts';
import { InPlace } from './in-place.ts';
import { lock, type Release, tryLock } from './lock.ts';
import { remove } from './sync.ts';

const UNUSED_FOR_MS = 7 * 24 * 60 * 60 * 1000;

export interface Scratch {
  folder: string;
  /** In a run in place, every name stands for the project itself. */
  workplace(name: string): Workplace;
  /** A new, empty folder that lasts until the run ends. */
  tempFolder(): string;
  /** Shuts out all other workers and runs of this project that use a fixed port or a database. */
  lockNetwork(signal: AbortSignal): Promise<Release>;
  close(): void;
}

export async function openScratch(root: string, inPlace?: { notify(text: string): void }): Promise<Scratch> {
  const home = scratchHome();
  const project = path.join(home, createHash('sha1').update(root).digest('hex').slice(0, 10));
  const { folder, release } = await claimFolder(project);
  await removeUnused(home);
  const temp = path.join(folder, 'tmp');
  remove(temp);
  let temps = 0;
  const itself = inPlace && (await InPlace.open(root, path.join(folder, 'saved'), inPlace.notify));

  return {
    folder,
    workplace: (name) => itself ?? new Copy(root, path.join(folder, name), home),
    tempFolder() {
      const made = path.join(temp, String(temps++));
      fs.mkdirSync(made, { recursive: true });
      return made;
    },
    lockNetwork: (signal) => lock(`${project}.network`, signal),
    close() {
      itself?.close();
      fs.rmSync(temp, { recursive: true, force: true, maxRetries: 3 });
      release();
    },
  };
}

/** The copies hold the project's secrets and code that will run, so no other user may own or enter this. */
export function scratchHome(): string {
  const user = process.getuid?.();
  const home = path.resolve(process.env['ALLELE_SCRATCH'] || os.tmpdir(), `allele-${user ?? 'scratch'}`);
  try {
    fs.mkdirSync(home, { recursive: true, mode: 0o700 });
  } catch (error) {
    throw new UserError(
      `Cannot make a scratch folder: ${(error as Error).message}. Set ALLELE_SCRATCH to a writable folder.`,
    );
  }
  if (user !== undefined && fs.lstatSync(home).uid !== user) {
    throw new UserError(`${home} belongs to another user. Remove it, or set ALLELE_SCRATCH to a folder of your own.`);
  }
  return fs.realpathSync.native(home);
}

/** Runs at the same time get a folder each. */
async function claimFolder(project: string): Promise<{ folder: string; release: Release }> {
  for (let run = 0; ; run++) {
    const folder = `${project}-${run}`;
    const release = await tryLock(`${folder}.lock`);
    if (!release) continue;
    fs.mkdirSync(folder, { recursive: true });
    fs.utimesSync(folder, new Date(), new Date());
    return { folder, release };
  }
}

async function removeUnused(home: string): Promise<void> {
  for (const name of fs.readdirSync(home).filter((entry) => /^[\da-f]{10}-\d+$/.test(entry))) {
    const folder = path.join(home, name);
    if (Date.now() - (fs.statSync(folder, { throwIfNoEntry: false })?.mtimeMs ?? Infinity) < UNUSED_FOR_MS) continue;
    const release = await tryLock(`${folder}.lock`);
    if (release) remove(folder);
    release?.();
  }
}
