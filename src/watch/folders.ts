// Hears of every change to the files that a scratch copy would hold, and to the list of installed packages.
import fs from 'node:fs';
import path from 'node:path';
import { isEditorsFile } from '../config/editors-files.ts';
import { isInside, NOT_COPIED } from '../engine/scratch/copy.ts';
import { PACKAGES } from '../engine/scratch/sync.ts';
import { isInstalled } from '../engine/warm/stock.ts';
import { UserError } from '../errors.ts';

/** A folder that has gone, or that the user may not read, holds nothing for the tests either. */
const OUT_OF_REACH = new Set(['ENOENT', 'ENOTDIR', 'EACCES', 'EPERM']);

export interface Listener {
  /** Whether to leave out a file, or a folder with all that is in it. */
  skips(entry: string): boolean;
  onChange(entry: string): void;
  onError(error: unknown): void;
}

/** Folders are watched and not files, so a save that replaces its file is heard like any other. */
export class WatchedFolders {
  readonly #watchers = new Map<string, fs.FSWatcher>();
  readonly #listener: Listener;

  constructor(listener: Listener) {
    this.#listener = listener;
  }

  /** Watches a folder and those in it, now and to come. */
  add(folder: string): void {
    if (this.#watchers.has(folder)) return;
    try {
      const watcher = fs.watch(folder, (_, name) => this.#hear(folder, name));
      this.#watchers.set(
        folder,
        watcher.on('error', () => this.#remove(folder)),
      );
      if (path.basename(folder) === PACKAGES) return;
      for (const entry of fs.readdirSync(folder, { withFileTypes: true }))
        if (entry.isDirectory() && this.#counts(folder, entry.name)) this.add(path.join(folder, entry.name));
    } catch (error) {
      const { code = '', message } = error as NodeJS.ErrnoException;
      if (OUT_OF_REACH.has(code)) return;
      const advice = code === 'ENOSPC' ? " Raise the system's fs.inotify.max_user_watches." : '';
      throw new UserError(`Cannot watch ${folder}: ${message}.${advice}`);
    }
  }

  close(): void {
    for (const watcher of this.#watchers.values()) watcher.close();
    this.#watchers.clear();
  }

  #counts(folder: string, name: string): boolean {
    if (path.basename(folder) === PACKAGES) return isInstalled(name);
    return !NOT_COPIED.has(name) && !isEditorsFile(name) && !this.#listener.skips(path.join(folder, name));
  }

  #hear(folder: string, name: string | null): void {
    if (name !== null && !this.#counts(folder, name)) return;
    const entry = path.join(folder, name ?? '');
    // Another folder may have taken the place of the one that was watched.
    if (this.#watchers.has(entry)) this.#remove(entry);
    try {
      if (path.basename(folder) !== PACKAGES && isFolder(entry)) this.add(entry);
    } catch (error) {
      this.#listener.onError(error);
    }
    this.#listener.onChange(entry);
  }

  #remove(top: string): void {
    for (const [folder, watcher] of this.#watchers) {
      if (!isInside(top, folder)) continue;
      watcher.close();
      this.#watchers.delete(folder);
    }
  }
}

function isFolder(entry: string): boolean {
  return fs.existsSync(entry) && fs.lstatSync(entry, { throwIfNoEntry: false })?.isDirectory() === true;
}
