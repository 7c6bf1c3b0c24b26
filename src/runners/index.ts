// Finds how a project runs its tests.
import fs from 'node:fs';
import type { Settings } from '../config/settings.ts';
import type { Runner } from '../engine/runner.ts';
import { UserError } from '../errors.ts';
import { didYouMean } from '../mutants/spelling.ts';
import { jest } from './jest/jest.ts';
import { mocha } from './mocha/mocha.ts';
import { nodeTest } from './node-test/node-test.ts';
import { argumentsOf, type Framework, frameworkRunner } from './node/framework.ts';
import { readManifest } from './node/package.ts';
import { stepsOf } from './node/test-script.ts';
import { vitest } from './vitest/vitest.ts';

const frameworks: readonly Framework[] = [vitest, jest, mocha, nodeTest];

/** Gives none for a project that has no tests yet. */
export async function findRunners({ root, runner }: Settings): Promise<Runner[]> {
  const names = frameworks.map(({ name }) => name);
  if (runner !== undefined && !names.includes(runner)) {
    throw new UserError(`There is no runner "${runner}".${didYouMean(runner, names)} Allele has: ${names.join(', ')}.`);
  }
  const candidates = frameworks.filter(({ name }) => name === (runner ?? name));
  const { scripts = {}, dependencies, devDependencies } = readManifest(root);

  const inScript = (stepsOf(scripts, 'test') ?? []).flatMap((step) => {
    const framework = candidates.find((each) => argumentsOf(each, step));
    return framework ? [frameworkRunner(framework, root, { ...step, words: argumentsOf(framework, step)! })] : [];
  });
  if (inScript.length > 0) return inScript;

  const files = fs.readdirSync(root);
  const isUsed = ({ name }: Framework): boolean =>
    name === runner ||
    name in { ...dependencies, ...devDependencies } ||
    files.some((file) => file.startsWith(`${name}.config.`));
  const used = candidates.find(isUsed);
  if (used) return [frameworkRunner(used, root, { words: [], env: {} })];
  if (scripts['test'] === undefined || scripts['test'].includes('no test specified')) return [];
  throw new UserError(`The test script, "${scripts['test']}", uses no runner that Allele knows: ${names.join(', ')}.`);
}
