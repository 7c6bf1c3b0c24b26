// An npm package as its test script sees it.
import fs from 'node:fs';
import path from 'node:path';
import { readManifest, upwardsFrom } from '../../config/manifest.ts';
import type { Environment } from '../../engine/runner.ts';
import { UserError } from '../../errors.ts';
import { packageFile } from '../../package-files.ts';
import { mappedPrograms, withMap, writeLaunchers } from './plug-n-play.ts';

/** Task runners neither answer from a cache nor fill a shared one, start no daemon, and hide no variable from the tests. */
const NO_TASK_CACHE: Environment = {
  TURBO_FORCE: 'true',
  TURBO_REMOTE_CACHE_READ_ONLY: 'true',
  TURBO_CACHE: undefined,
  TURBO_CACHE_DIR: undefined,
  TURBO_DAEMON: 'false',
  TURBO_ENV_MODE: 'loose',
  NX_SKIP_NX_CACHE: 'true',
  NX_DAEMON: 'false',
  NX_NO_CLOUD: 'true',
  WIREIT_CACHE: 'none',
};
/** An install in a copy would write through its links. */
const NO_INSTALL: Environment = {
  npm_config_verify_deps_before_run: 'false',
  pnpm_config_verify_deps_before_run: 'false',
};

/** The file of the program that an installed package has under its own name. */
export function findProgram(folder: string, name: string): string | undefined {
  const mapped = mappedPrograms(folder)[name];
  if (mapped) return mapped;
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
  // The launchers that pnpm writes let a program find these.
  const hoisted = upwardsFrom(folder)
    .map((at) => path.join(at, 'node_modules/.pnpm/node_modules'))
    .filter(fs.existsSync);
  const pathName = Object.keys(process.env).find((key) => key.toUpperCase() === 'PATH') ?? 'PATH';
  return {
    [pathName]: [...writeLaunchers(folder), ...programs, process.env[pathName]].join(path.delimiter),
    NODE_PATH: [...hoisted, process.env['NODE_PATH']].filter(Boolean).join(path.delimiter) || undefined,
    INIT_CWD: folder,
    npm_lifecycle_event: 'test',
    npm_package_name: name,
    npm_package_version: version,
    ...NO_TASK_CACHE,
    ...NO_INSTALL,
    ...set,
    NODE_OPTIONS: withMap(folder, set['NODE_OPTIONS'] ?? configured ?? process.env['NODE_OPTIONS']),
  };
}

/** Adds Allele's runtime to every Node process that starts with `env`. */
export function withRuntime(env: Environment): Environment {
  const preload = `--require ${JSON.stringify(packageFile('dist/runtime/preload.cjs'))}`;
  return { ...env, NODE_OPTIONS: `${preload} ${env['NODE_OPTIONS'] ?? ''}`.trim() };
}
