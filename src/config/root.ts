// Finds the project that a folder belongs to.
import fs from 'node:fs';
import path from 'node:path';
import { UserError } from '../errors.ts';

export const CONFIG_FILE = 'allele.yaml';

const MARKERS = [CONFIG_FILE, 'package.json', 'deps.edn', 'project.clj', 'bb.edn', '.git'];

/** The nearest folder, from `start` upwards, that looks like a project's; else `start` itself. */
export function findRoot(start: string): string {
  for (let folder = start; ; folder = path.dirname(folder)) {
    if (MARKERS.some((marker) => fs.existsSync(path.join(folder, marker)))) return folder;
    if (folder === path.dirname(folder)) return start;
  }
}

export function realFolder(folder: string): string {
  if (!fs.existsSync(folder)) throw new UserError(`The folder ${folder} does not exist.`);
  return fs.realpathSync(folder);
}
