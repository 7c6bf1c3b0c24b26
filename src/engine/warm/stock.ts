// Takes stock of the files that a session may have read, to tell later which of them have changed.
import fs from 'node:fs';
import path from 'node:path';
import { isEditorsFile } from '../../config/editors-files.ts';
import { upwardsFrom } from '../../config/manifest.ts';
import { findWorkspace } from '../../config/workspace.ts';
import { digest } from '../../digest.ts';
import { stampOf } from '../../stamp.ts';
import { entriesOf, PACKAGES } from '../scratch/sync.ts';

/** Stamps by absolute path. */
export interface Stock {
  /** The copy's own files. */
  files: Map<string, string>;
  /** The copy's links, the installed packages, and the settings in folders above the project. */
  surroundings: Map<string, string>;
}

/** What package managers write in `node_modules` at every install. */
const INSTALL_RECORDS = ['.package-lock.json', '.modules.yaml', '.yarn-state.yml', '.yarn-integrity'];
const SETTINGS = /\.(json|ya?ml)$|\.config\.|^\.\w+rc\b/;

/** Whether an entry of `node_modules` is a package or the record of an install, and no tool's cache. */
export function isInstalled(name: string): boolean {
  return !name.startsWith('.') || INSTALL_RECORDS.includes(name);
}

/** `copy` is the twin of the project's folder `root`. Each sync touches the `switched` files, so those go by content. */
export function stockOf(
  copy: string,
  root: string,
  switched: Iterable<string>,
  skips: (original: string) => boolean,
): Stock {
  const byContent = new Set([...switched].map((file) => path.join(copy, file)));
  const { files, surroundings }: Stock = { files: new Map(), surroundings: new Map() };
  const noteAround = (file: string): void => void surroundings.set(file, stampOf(file));
  function notePackages(folder: string): void {
    const installed = path.join(folder, PACKAGES);
    if (!fs.statSync(installed, { throwIfNoEntry: false })?.isDirectory()) return;
    for (const name of fs.readdirSync(installed).filter(isInstalled)) noteAround(path.join(installed, name));
  }
  function walk(twin: string, original: string): void {
    for (const [name, entry] of entriesOf(twin)) {
      const file = path.join(twin, name);
      if (name === PACKAGES) notePackages(original);
      else if (entry.isDirectory()) walk(file, path.join(original, name));
      else if (isEditorsFile(name) || skips(path.join(original, name))) continue;
      else if (entry.isFile()) files.set(file, byContent.has(file) ? digest(fs.readFileSync(file)) : stampOf(file));
      else surroundings.set(file, linkStampOf(file));
    }
  }

  const top = findWorkspace(root)?.root ?? root;
  walk(path.resolve(copy, path.relative(root, top)), top);
  for (const folder of upwardsFrom(top)) {
    if (folder === top) continue;
    notePackages(folder);
    if (!fs.existsSync(path.join(folder, 'package.json'))) continue;
    for (const name of fs.readdirSync(folder)) if (SETTINGS.test(name)) noteAround(path.join(folder, name));
  }
  return { files, surroundings };
}

function linkStampOf(link: string): string {
  try {
    return stampOf(link);
  } catch {
    // A link in a loop leads nowhere.
    return '';
  }
}

/** Whether any of these files is gone, or has changed after `time`. */
export function anyChangedSince(files: Iterable<string>, time: number): boolean {
  return [...files].some((file) => (fs.statSync(file, { throwIfNoEntry: false })?.ctimeMs ?? Infinity) > time);
}

/** The copy's files whose content may differ, or nothing if more has happened than that. */
export function editsBetween(before: Stock, after: Stock): string[] | undefined {
  const edited = differences(before.files, after.files);
  return differences(before.surroundings, after.surroundings)?.length === 0 ? edited : undefined;
}

function differences(before: ReadonlyMap<string, string>, after: ReadonlyMap<string, string>): string[] | undefined {
  const differing = [...after.keys()].filter((file) => after.get(file) !== before.get(file));
  return before.size === after.size && differing.every((file) => before.has(file)) ? differing : undefined;
}
