// Makes a Jest runtime forget some of its modules, along with every module that holds one of them.
import { pathToFileURL } from 'node:url';
import { isDependency } from '../worker/node-modules.ts';
import { registriesOf, type Runtime, saveMockTables } from './internals.ts';

export interface Modules {
  /** Has the module that is now loading load again in each trial, since it has registered a hook. */
  neverKeepCurrent(): void;
  forget(reset: 'tests' | 'project'): void;
}

/** `entries` are the set-up files and the test file. */
export function trackModules(runtime: Runtime, entries: readonly string[]): Modules {
  const restoreMockTables = saveMockTables(runtime);
  const neverKept = new Set(entries);
  /** The files that were given each module's exports. */
  const holders = new WeakMap<object, Set<string>>();
  /** After `jest.resetModules`, there is no telling under which mocks a module was loaded. */
  let wasReset = false;

  const { requireModuleOrMock, resetModules } = runtime;
  runtime.requireModuleOrMock = (from: string, name: string) => {
    const exports = requireModuleOrMock.call(runtime, from, name);
    if (Object(exports) === exports) holders.set(exports, (holders.get(exports) ?? new Set<string>()).add(from));
    return exports;
  };
  runtime.resetModules = () => {
    wasReset = true;
    resetModules.call(runtime);
  };

  function dropHolders(exports: unknown): void {
    const files = holders.get(exports as object) ?? [];
    holders.delete(exports as object);
    for (const file of files) drop(file);
  }

  function drop(file: string): void {
    const { commonJs, esModules } = registriesOf(runtime);
    const module = commonJs.get(file);
    commonJs.delete(file);
    if (esModules.size > 0) for (const key of [file, pathToFileURL(file).href]) esModules.delete(key);
    dropHolders(module?.exports);
  }

  function dropProject(): void {
    const { commonJs, esModules, mocks, esMocks } = registriesOf(runtime);
    for (const file of commonJs.keys()) if (!isDependency(file)) drop(file);
    for (const mock of mocks.values()) dropHolders(mock);
    // Who holds an ES mock is not known.
    for (const key of esModules.keys()) if (esMocks.size > 0 || !isDependency(key)) esModules.delete(key);
    mocks.clear();
    esMocks.clear();
    restoreMockTables();
  }

  return {
    neverKeepCurrent() {
      const [file] = [...registriesOf(runtime).commonJs].findLast(([, { loaded }]) => !loaded) ?? [];
      if (file) neverKept.add(file);
    },
    forget(reset) {
      if (wasReset) resetModules.call(runtime);
      if (wasReset || reset === 'project') dropProject();
      neverKept.forEach(drop);
      registriesOf(runtime).pending.clear();
      wasReset = false;
    },
  };
}
