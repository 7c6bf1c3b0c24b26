// Tells the files that belong to the tests, as far as their names can.
import fs from 'node:fs';
import path from 'node:path';
import { UserError } from '../errors.ts';
import { relativePath } from '../slashes.ts';
import type { Settings } from './settings.ts';
import { isNotSource } from './sources.ts';

const TEST_DATA = /(?:^|\/)(?:fixtures?|testdata)\/|\.snap(?:shot)?$/;
const NO_TEST = /(?:^|\/)(?:node_modules|dist|\.allele)\/|\.d\.[cm]?ts$/;

/** Tests, their helpers, fixtures and snapshots, and the tools' settings. */
export function isTestware(file: string, { testRoots }: Pick<Settings, 'testRoots'>): boolean {
  if (testRoots.some((folder) => folder === '' || file.startsWith(`${folder}/`))) return true;
  return (isNotSource(file) || TEST_DATA.test(file)) && !NO_TEST.test(file);
}

/** Gives the folders in order of name, with forward slashes and none at the end. */
export function checkTestRoots(root: string, folders: readonly string[]): string[] {
  const checked = folders.map((folder) => {
    const relative = relativePath(root, path.resolve(root, folder));
    const isInside = !path.isAbsolute(folder) && relative.split('/')[0] !== '..';
    if (isInside && fs.statSync(path.join(root, folder), { throwIfNoEntry: false })?.isDirectory()) return relative;
    throw new UserError(`--test-roots takes folders of the project, relative to it, and "${folder}" is not one.`);
  });
  return [...new Set(checked)].toSorted();
}
