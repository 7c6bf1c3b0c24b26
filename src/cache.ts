// The folder for what is costly to make and the same for many runs, such as compiled classes.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { UserError } from './errors.ts';

export function cacheFolder(...names: string[]): string {
  const { ALLELE_CACHE, XDG_CACHE_HOME, LOCALAPPDATA } = process.env;
  const home = ALLELE_CACHE || path.join(XDG_CACHE_HOME || LOCALAPPDATA || path.join(os.homedir(), '.cache'), 'allele');
  const folder = path.resolve(home, ...names);
  try {
    fs.mkdirSync(folder, { recursive: true });
  } catch (error) {
    throw new UserError(
      `Cannot make a cache folder: ${(error as Error).message}. Set ALLELE_CACHE to a writable folder.`,
    );
  }
  return folder;
}

const making = new Map<string, Promise<string>>();

/** The cache's folder of this name, which `fill` makes if it is missing. No run ever sees it half filled. */
export function cached(group: string, name: string, fill: (folder: string) => Promise<void>): Promise<string> {
  const folder = path.join(cacheFolder(group), name);
  if (fs.existsSync(folder)) return Promise.resolve(folder);
  if (!making.has(folder))
    making.set(
      folder,
      make(folder, fill).finally(() => making.delete(folder)),
    );
  return making.get(folder)!;
}

async function make(folder: string, fill: (folder: string) => Promise<void>): Promise<string> {
  const draft = fs.mkdtempSync(`${folder}-`);
  try {
    await fill(draft);
    fs.renameSync(draft, folder);
  } catch (error) {
    // Another run may have been quicker.
    if (!fs.existsSync(folder)) throw error;
  } finally {
    fs.rmSync(draft, { recursive: true, force: true });
  }
  return folder;
}
