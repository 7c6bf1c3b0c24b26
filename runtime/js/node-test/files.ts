// Finds the files that `node --test` would run, by the rules of the Node that is running.
import fs from 'node:fs';
import path from 'node:path';
import type { Plan } from '../../../src/runners/node-test/plan.ts';

const NAMES = '**/{test,test/**/*,test-*,*[._-]test}';
const SCRIPT = /\.[cm]?js$/;
const TEST_SCRIPT = /(^test(-.+)?|.+[._-]test)\.[cm]?js$/;

/** Gives absolute paths, sorted. */
export function findTestFiles({ patterns, options, tsx }: Plan): string[] {
  const strips =
    options.some((option) => /^--(experimental-)?(strip|transform)-types$/.test(option)) ||
    (process.features.typescript && !options.some((option) => /^--no-(experimental-)?strip-types$/.test(option)));
  const usual = `${NAMES}.{js,mjs,cjs${tsx || strips ? ',ts,mts,cts' : ''}}`;
  const found = fs.globSync
    ? fs.globSync(patterns.length > 0 ? patterns : [usual], { exclude: (name) => name === 'node_modules' })
    : (patterns.length > 0 ? patterns : ['.']).flatMap((given) => walk(path.resolve(given), true, false));
  return [...new Set(found.map((file) => path.resolve(file)))].toSorted();
}

/** Node 20 knows no globs. It takes files as they are, and searches folders. */
function walk(file: string, isGiven: boolean, isUnderTest: boolean): string[] {
  const name = path.basename(file);
  if (!fs.statSync(file).isDirectory()) return isGiven || (isUnderTest ? SCRIPT : TEST_SCRIPT).test(name) ? [file] : [];
  if (!isGiven && name === 'node_modules') return [];
  return fs.readdirSync(file).flatMap((entry) => walk(path.join(file, entry), false, isUnderTest || name === 'test'));
}
