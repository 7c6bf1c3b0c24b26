// All that Allele knows of Jest's private fields. Tested with Jest 29.7, 30.0, 30.2 and 30.5.
import path from 'node:path';
import vm from 'node:vm';
import type { Restore } from '../worker/shared-objects.ts';
import { requireIn } from './packages.ts';

/** Jest's `Runtime`, which loads modules into one test environment. */
export type Runtime = Record<string, any>;
/** Jest's `JestEnvironment`. */
export type Environment = Record<string, any>;

export interface Registries {
  commonJs: Map<string, { exports: unknown; loaded: boolean }>;
  /** By path or by URL. */
  esModules: Map<string, unknown>;
  mocks: Map<string, unknown>;
  esMocks: Map<string, unknown>;
  /** Transforms of ES modules that are under way. */
  pending: Map<string, unknown>;
}

/** Jest swaps these while it generates a mock, so they are not to be held on to. */
export function registriesOf(runtime: Runtime): Registries {
  const { registries } = runtime;
  return {
    commonJs: registries?.moduleRegistry ?? runtime._moduleRegistry,
    esModules: registries?.esModuleRegistry ?? runtime._esmoduleRegistry,
    mocks: registries?.mockRegistry ?? runtime._mockRegistry,
    esMocks: registries?.moduleMockRegistry ?? runtime._moduleMockRegistry,
    pending: runtime.transformCache?.mutex ?? runtime._fileTransformsMutex,
  };
}

/** Makes the runtime ready to load a test file, as it was when new. */
export function rewind(runtime: Runtime): void {
  runtime.enterTestCode?.();
  (runtime.fileCache?.buffers ?? runtime._cacheFSBuffer).clear();
  if (runtime.testMainModule) runtime.testMainModule.reset();
  else runtime._mainModule = null;
}

function copyOf(value: any): unknown {
  const kind = Object.prototype.toString.call(value);
  if (kind === '[object Map]' || kind === '[object Set]') return new value.constructor(value);
  // Those that are saved are still empty.
  if (kind === '[object WeakMap]') return new value.constructor();
  return Array.isArray(value) ? value.slice() : value;
}

/** Saves an object's fields, and the contents of those that are collections. */
export function saveFields(owner: Record<string, any>, names = Object.keys(owner)): Restore {
  const saved = names.map((name) => [name, copyOf(owner[name])] as const);
  return () => {
    for (const [name, value] of saved) owner[name] = copyOf(value);
  };
}

const MOCK_TABLES = /^_(explicitShould|should|transitiveShould|virtual|onGenerateMock|mockMetaData|\w+Factories)/;

/** Saves what `jest.mock` and its kin have been told. */
export function saveMockTables(runtime: Runtime): Restore {
  if (runtime.mockState) return saveFields(runtime.mockState);
  return saveFields(
    runtime,
    Object.keys(runtime).filter((name) => MOCK_TABLES.test(name)),
  );
}

/** Also stops the state from ever being written. */
export function saveSnapshots(snapshots: Record<string, any>): Restore {
  snapshots.save = () => ({ deleted: false, saved: false });
  const restoreFields = saveFields(snapshots);
  const data = { ...snapshots._snapshotData };
  return () => {
    restoreFields();
    snapshots._snapshotData = snapshots._initialData = Object.assign(Object.create(null), data);
  };
}

/** Spares jest-circus the work that only a report would need. To call before it loads. */
export function omitReporting(runtime: Runtime, { global: realm }: Environment): void {
  const registry = runtime.registries?.internalModuleRegistry ?? runtime._internalModuleRegistry;
  const { resolve } = requireIn('jest-circus');

  // Jest 29 loads Babel with the module that writes inline snapshots.
  registry.set(path.join(path.dirname(resolve('jest-snapshot')), 'InlineSnapshots.js'), { exports: {} });

  // Each test and hook notes where it was defined, in two stack traces.
  const RealmError = realm.Error as ErrorConstructor;
  function ErrorWithStack(message = ''): Error {
    return Object.assign(Object.create(RealmError.prototype), { message, stack: 'Error' });
  }
  const util = runtime.requireInternalModule(resolve('jest-util'));
  registry.set(resolve('jest-util'), { exports: { __esModule: true, ...util, ErrorWithStack } });
}

/**
 * The ways to take back the spies that are now in place. `restoreAllMocks` does more on Jest 29: it also empties
 * every `jest.fn`, which a kept module may hold.
 */
export function spiesOf({ moduleMocker }: Environment): Set<() => void> {
  return moduleMocker._spyState;
}

export function isFakingTime({ fakeTimers, fakeTimersModern }: Environment): boolean {
  return Boolean(fakeTimers?._fakingTime || fakeTimersModern?._fakingTime);
}

export function useRealTime({ fakeTimers, fakeTimersModern }: Environment): void {
  fakeTimersModern?.useRealTimers();
  if (fakeTimers?._fakingTime) fakeTimers.useRealTimers();
  fakeTimers?.reset();
}

interface Compiled<Code> {
  source: string;
  code: Code;
}

function remembered<Code>(known: Map<string, Compiled<Code>>, key: string, source: string, make: () => Code): Code {
  if (known.get(key)?.source !== source) known.set(key, { source, code: make() });
  return known.get(key)!.code;
}

const scripts = new Map<string, Compiled<vm.Script>>();

/** Compiles each module once in the worker, where Jest would at every load. `onLoad` hears of each load. */
export function reuseCompiledCode(runtime: Runtime, environment: Environment, onLoad: () => void): void {
  const [owner, method] = runtime.executor ? [runtime.executor, 'compile'] : [runtime, 'createScriptFromCode'];
  const compile = owner[method].bind(owner);
  const parameters = (owner.injectedModuleParameters ?? runtime.constructInjectedModuleParameters()).join();
  const compiled = new Map<string, Compiled<unknown>>();

  function compileForAll(source: string, filename: string): unknown {
    const key = `${parameters} ${filename}`;
    // Jest 29 wants a script, and Jest 30 a function.
    if (runtime.wrapCodeInModuleWrapper) return remembered(scripts, key, source, () => compile(source, filename));
    try {
      const make = (): vm.Script => new vm.Script(`(function(${parameters}){${source}\n})`, { filename });
      return remembered(scripts, key, source, make).runInContext(environment.getVmContext());
    } catch {
      return compile(source, filename);
    }
  }

  owner[method] = (source: string, filename: string) => {
    onLoad();
    // Where `import()` works, compiled code is tied to the runtime that answers it.
    const isTied = 'SourceTextModule' in vm && /\bimport\s*[(/]|\beval\b|\bFunction\(/.test(source);
    return remembered(compiled, filename, source, () => (isTied ? compile : compileForAll)(source, filename));
  };
}
