// Finds the packages of the project's own Jest, each from the one that depends on it, as pnpm and Yarn demand.
import { createRequire } from 'node:module';
import path from 'node:path';

const DEPENDENTS: Record<string, string> = {
  'jest-cli': 'jest',
  '@jest/core': 'jest',
  'jest-config': '@jest/core',
  'jest-runner': '@jest/core',
  'jest-circus': 'jest-config',
};

function manifestOf(name: string): string {
  const from = name === 'jest' ? path.resolve('package.json') : manifestOf(DEPENDENTS[name] ?? 'jest-runner');
  return createRequire(from).resolve(`${name}/package.json`);
}

const loaders = new Map<string, NodeJS.Require>();

/** A `require` that sees what the named package sees. */
export function requireIn(name: string): NodeJS.Require {
  if (!loaders.has(name)) loaders.set(name, createRequire(manifestOf(name)));
  return loaders.get(name)!;
}

export function jestPackage(name: string): any {
  return requireIn(name)(name);
}
