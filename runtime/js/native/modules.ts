// The part of a harness that is the same for every runner whose tests load through Node's own loaders.
import fs from 'node:fs';
import Module, { createRequire, syncBuiltinESMExports } from 'node:module';
import os from 'node:os';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import vm from 'node:vm';
import type { Reset } from '../../../src/engine/trial.ts';
import { forgetFiles } from '../worker/node-modules.ts';
import { builtInsOf, type Restore, saveObjects } from '../worker/shared-objects.ts';
import type { Tally } from '../worker/tally.ts';
import { forgetTransforms, keepCompiledModules, loader } from './commonjs.ts';
import type { Preload } from './preloads.ts';

export interface NativeModules {
  save(): Restore;
  /** `testFiles` are what a reset of `tests` forgets. */
  forget(reset: Reset, testFiles: readonly string[]): void;
  forgetEdited(): boolean;
  loadSetUp(setUp: readonly Preload[]): Promise<void>;
  /** Gives up on the trial's tests if what they have loaded can never be loaded again. */
  checkRepeatable(tally: Tally): void;
}

export const requireFromProject = createRequire(path.resolve('package.json'));

/** The loaders that the tests' set-up has registered. */
const registered = new Set<string>();

/** Resolves a specifier as Node does for `--import`. */
const importFromProject = (specifier: string): Promise<unknown> =>
  new vm.Script(`import(${JSON.stringify(specifier)})`, {
    filename: path.resolve('package.json'),
    importModuleDynamically: vm.constants.USE_MAIN_CONTEXT_DEFAULT_LOADER,
  }).runInThisContext();

/** Call when the loaders are in place, before `serve`. */
export async function nativeModules(): Promise<NativeModules> {
  await startTypeScriptLoader();
  let unrepeatable: string | undefined;
  const hooks = watchHooks(() => (unrepeatable = 'the tests register a module loader that cannot be removed'));
  const mocksModules = process.execArgv.includes('--experimental-test-module-mocks');
  keepCompiledModules(() => mocksModules || hooks.size > 0);

  return {
    save: () => saveObjects([...builtInsOf(globalThis), loader._extensions]),
    forget(reset, testFiles) {
      if (reset === 'tests') forgetFiles(testFiles);
      else {
        for (const hook of hooks) hook.deregister();
        hooks.clear();
      }
    },
    forgetEdited() {
      forgetTransforms();
      // ts-node compiles with the types of other files, and there is no telling what a loader in a thread holds.
      const hasTsNode = Symbol.for('ts-node.register.instance') in process;
      const hasLoader = /--(experimental-)?loader\b|ts-node/.test(`${process.execArgv} ${process.env.NODE_OPTIONS}`);
      return !hasTsNode && !hasLoader && registered.size === 0;
    },
    async loadSetUp(setUp) {
      for (const { how, specifier } of setUp) {
        if (how === 'require') requireFromProject(specifier);
        else await importFromProject(specifier);
      }
    },
    checkRepeatable(tally) {
      tally.lost ??= unrepeatable;
    },
  };
}

/** A loader may start a compiler's process for its first file. In a trial, that would count as the tests' doing. */
async function startTypeScriptLoader(): Promise<void> {
  const isImported = process.execArgv.some((option) =>
    /^--(import|(experimental-)?loader)\b.*(tsx|esbuild)/.test(option),
  );
  const isRequired = Object.keys(requireFromProject.cache).some((file) => /[\\/]esbuild[\\/]/.test(file));
  if (!isImported && !isRequired) return;
  const file = path.join(os.tmpdir(), `first-${process.pid}`);
  for (const extension of ['.ts', '.mts']) fs.writeFileSync(file + extension, `const pid: number = ${process.pid};`);
  await Promise.allSettled([
    (async () => requireFromProject(`${file}.ts`))(),
    import(pathToFileURL(`${file}.mts`).href),
  ]);
}

/** Keeps set-up that registers loader hooks from adding them again in each trial. Gives those that can be removed. */
function watchHooks(irreversible: () => void): Set<{ deregister(): void }> {
  const { register, registerHooks } = Module;
  const removable = new Set<{ deregister(): void }>();
  Module.register = (specifier: string | URL, ...rest: any[]): void => {
    if (rest.some((argument) => argument?.data !== undefined)) irreversible();
    else if (registered.has(String(specifier))) return;
    registered.add(String(specifier));
    register(specifier, ...rest);
  };
  Module.registerHooks = (options) => {
    const hook = registerHooks(options);
    removable.add(hook);
    return hook;
  };
  syncBuiltinESMExports();
  return removable;
}
