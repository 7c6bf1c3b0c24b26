// Finds the files that `node --test` would run.
import fs from 'node:fs';
import path from 'node:path';
import type { Plan } from '../../../src/runners/node-test/plan.ts';

const NAMES = '**/{test,test/**/*,test-*,*[._-]test}';

/** Gives absolute paths, sorted. */
export function findTestFiles({ patterns, options, tsx }: Plan): string[] {
  const strips = !options.some((option) => /^--no-(experimental-)?strip-types$/.test(option));
  const usual = `${NAMES}.{js,mjs,cjs${tsx || strips ? ',ts,mts,cts' : ''}}`;
  const found = fs.globSync(patterns.length > 0 ? patterns : [usual], { exclude: (name) => name === 'node_modules' });
  return [...new Set(found.map((file) => path.resolve(file)))].toSorted();
}
