// An npm package as its test script sees it.
import fs from 'node:fs';
import path from 'node:path';
import type { Environment } from '../../engine/runner.ts';
import { UserError } from '../../errors.ts';
import { packageFile } from '../../package-files.ts';

export interface Manifest {
  name?: string;
  version?: string;
  bin?: string | Record<string, string>;
  scripts?: Record<string, string>;
  dependencies?: Record<string, string>;
  devDependencies?: Record<string, string>;
}

export function readManifest(folder: string): Manifest {
  const file = path.join(folder, 'package.json');
  try {
    return fs.existsSync(file) ? (JSON.parse(new TextDecoder().decode(fs.readFileSync(file))) as Manifest) : {};
  } catch (error) {
    throw new UserError(`${file} is not valid JSON: ${(error as Error).message}`);
  }
}

function upwardsFrom(folder: string): string[] {
  const parent = path.dirname(folder);
  return parent === folder ? [folder] : [folder, ...upwardsFrom(parent)];
}

/** The file of the program that an installed package has under its own name. */
export function findProgram(folder: string, name: string): string | undefined {
  const installed = upwardsFrom(folder)
    .map((at) => path.join(at, 'node_modules', name))
    .find(fs.existsSync);
  const bin = installed && readManifest(installed).bin;
  const file = typeof bin === 'object' ? bin[name] : bin;
  return file && path.join(installed!, file);
}

/** The same for a package that the tests cannot do without. */
export function requireProgram(folder: string, name: string): string {
  const program = findProgram(folder, name);
  if (program) return program;
  throw new UserError(`The tests need ${name}, which is not installed. Install the project's packages first.`);
}

/** What `npm test` in `folder` would add to the environment, given the variables that the script itself sets. */
export function scriptEnvironment(folder: string, set: Environment): Environment {
  const { name, version } = readManifest(folder);
  const npmrc = path.join(folder, '.npmrc');
  const configured = fs.existsSync(npmrc)
    ? /^\s*node-options\s*=\s*"?(.*?)"?\s*$/m.exec(fs.readFileSync(npmrc, 'utf8'))?.[1]
    : undefined;
  const programs = upwardsFrom(folder).map((at) => path.join(at, 'node_modules', '.bin'));
  const pathName = Object.keys(process.env).find((key) => key.toUpperCase() === 'PATH') ?? 'PATH';
  return {
    [pathName]: [...programs, process.env[pathName]].join(path.delimiter),
    NODE_OPTIONS: configured ?? process.env['NODE_OPTIONS'],
    INIT_CWD: folder,
    npm_lifecycle_event: 'test',
    npm_package_name: name,
    npm_package_version: version,
    ...set,
  };
}

/** Adds Allele's runtime to every Node process that starts with `env`. */
export function withRuntime(env: Environment): Environment {
  const preload = `--require ${JSON.stringify(packageFile('dist/runtime/preload.cjs'))}`;
  return { ...env, NODE_OPTIONS: `${preload} ${env['NODE_OPTIONS'] ?? ''}`.trim() };
}
