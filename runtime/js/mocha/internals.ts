// The parts of Mocha that are no public API. Tested with Mocha 10.8, 11.8 and 12.0.
import type { EventEmitter } from 'node:events';
import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';

export type Options = Record<string, any>;

export interface Runnable {
  type: 'test' | 'hook';
  title: string;
  file?: string;
  parent: Suite;
  titlePath(): string[];
  retriedTest?(): Runnable | undefined;
}

export interface Suite extends EventEmitter {
  tests: Runnable[];
  suites: Suite[];
  hasOnly(): boolean;
  getHooks(name: string): Runnable[];
}

export interface Runner extends EventEmitter {
  suite: Suite;
  abort(): void;
  dispose(): void;
}

export interface Mocha {
  files: string[];
  suite: Suite;
  loadFilesAsync(): Promise<void>;
  run(done: (failures: number) => void): Runner;
}

export interface MochaClass {
  new (options: Options): Mocha;
}

const load = createRequire(path.resolve('package.json'));
const folder = path.dirname(load.resolve('mocha/package.json'));

export const version = (load('mocha/package.json') as { version: string }).version;

function internal(name: string): any {
  const file = path.join(folder, 'lib', name);
  return load(fs.existsSync(`${file}.cjs`) ? `${file}.cjs` : `${file}.js`);
}

export const mochaClass = (): MochaClass => internal('mocha');

/** Reads the command line and the config files. What is meant for Node comes apart, each option as one word. */
export function loadOptions(args: readonly string[]): { options: Options; nodeOptions: string[] } {
  const { isNodeFlag } = internal('cli/node-flags');
  const { 'node-option': named, ...all } = internal('cli/options').loadOptions([...args]) as Options;
  const entries = Object.entries(all);
  const forNode = entries
    .filter(([name, value]) => isNodeFlag(name) && value !== false)
    .flatMap(([name, values]) => [values].flat().map((value) => nodeOption(name, value)));
  return {
    options: Object.fromEntries(entries.filter(([name]) => !isNodeFlag(name))),
    nodeOptions: (named as string[] | undefined)?.map((option) => `--${option}`) ?? forNode,
  };
}

function nodeOption(name: string, value: unknown): string {
  const bare = name.replace(/^v8-/, '');
  return value === true ? `--${bare}` : `--${bare}=${String(value)}`;
}

/** The test files, in order, as absolute paths. */
export function collectFiles(options: Options): string[] {
  const { spec = options._?.length > 0 ? options._ : ['test'], ignore = [], file = [], recursive, sort } = options;
  const extension = [options.extension].join(',').split(/ *, */);
  const found = internal('cli/collect-files')({ spec, ignore, extension, file, recursive, sort });
  if (found.unmatchedFiles?.length > 0) throw new Error(`there is no file ${found.unmatchedFiles[0].pattern}`);
  return found.files ?? found;
}

/** Loads modules as `--require` does, and gives their root hooks and global fixtures as options. */
export type LoadPlugins = (specifiers: readonly string[]) => Promise<Options>;

/** Runs Mocha's own command up to where it would load the project's code, and gives the options that it ends with. */
export function completeOptions(options: Options): Promise<{ options: Options; loadPlugins: LoadPlugins }> {
  const helpers = internal('cli/run-helpers');
  const loadPlugins: LoadPlugins = helpers.handleRequires;
  return new Promise((resolve) => {
    helpers.handleRequires = async () => ({});
    helpers.runMocha = (_: Mocha, complete: Options) =>
      resolve({ options: { ...complete, ui: options.ui }, loadPlugins });
    // The project's interface may come from a module that has not loaded yet.
    internal('cli/cli').main([], { ...options, ui: 'bdd', reporter: 'dot', parallel: false });
  });
}
