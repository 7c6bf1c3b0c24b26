// Finds the project that a folder belongs to.
import fs from 'node:fs';
import path from 'node:path';
import { UserError } from '../errors.ts';

export const CONFIG_FILE = 'allele.yaml';

const MARKERS = [CONFIG_FILE, 'package.json', 'deps.edn', 'project.clj', 'bb.edn', '.git'];

/** Each module of a Java build has one of these, so the outermost counts. */
const JAVA_MARKERS = ['pom.xml', 'settings.gradle', 'settings.gradle.kts', '.classpath'];

/** The nearest folder, from `start` upwards, that looks like a project's; else `start` itself. */
export function findRoot(start: string): string {
  let ofJava = start;
  for (let folder = start; ; folder = path.dirname(folder)) {
    const has = (marker: string): boolean => fs.existsSync(path.join(folder, marker));
    if (MARKERS.some(has)) return folder;
    if (JAVA_MARKERS.some(has)) ofJava = folder;
    if (folder === path.dirname(folder)) return ofJava;
  }
}

export function realFolder(folder: string): string {
  if (!fs.existsSync(folder)) throw new UserError(`The folder ${folder} does not exist.`);
  return fs.realpathSync(folder);
}
