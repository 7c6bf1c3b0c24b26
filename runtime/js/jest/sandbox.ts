// One test file's environment and runtime. Jest uses such a pair for one run, and a worker for many trials.
import fs from 'node:fs';
import { inherited } from '../environment.ts';
import { builtInsOf, type Restore, saveObjects, saveVariables } from '../worker/shared-objects.ts';
import type { Tally } from '../worker/tally.ts';
import { createCircus } from './circus.ts';
import { createEnvironment } from './environment.ts';
import { isFakingTime, omitReporting, reuseCompiledCode, rewind, spiesOf, useRealTime } from './internals.ts';
import { trackModules } from './modules.ts';
import { jestPackage } from './packages.ts';
import type { Config, TestFile } from './plan.ts';
import { sources } from './sources.ts';

export interface Project {
  globalConfig: Config;
  config: Config;
  resolver: unknown;
  transformer: { forgetEdited(): void };
}

export interface Observer {
  /** The tests log something or load a module, which Jest counts as a failure once they are over. */
  onActivity(): void;
  onExit(): never;
}

export interface Sandbox {
  isReusable: boolean;
  /** Whether closing it cancels its timers, as with a DOM's window. */
  ownsTimers: boolean;
  run(tally: Tally): Promise<void>;
  save(): Restore;
  tidy(): void;
  forget(reset: 'tests' | 'project'): void;
  close(): Promise<void>;
}

const { readFileSync } = fs;

const FAKED = `Date Intl cancelAnimationFrame cancelIdleCallback clearImmediate clearInterval clearTimeout hrtime nextTick
  performance queueMicrotask requestAnimationFrame requestIdleCallback setImmediate setInterval setTimeout Temporal`;

/** Saves whatever fake timers replace. */
function saveClocks(owners: Record<string, unknown>[]): Restore {
  const saved = owners.flatMap((owner) =>
    FAKED.split(/\s+/).flatMap((name) => (name in owner ? [{ owner, name, value: owner[name] }] : [])),
  );
  return () => saved.forEach(({ owner, name, value }) => owner[name] === value || Reflect.set(owner, name, value));
}

export async function openSandbox(project: Project, file: TestFile, observer: Observer): Promise<Sandbox> {
  const { globalConfig, config, resolver, transformer } = project;
  const source = readFileSync(file.path, 'utf8');
  const request = { globalConfig, config, transformer, source, testPath: file.path, onLog: observer.onActivity };
  const { environment, isReusable } = await createEnvironment(request);
  const realm = environment.global;
  realm.process.exit = observer.onExit;

  const Runtime = jestPackage('jest-runtime').default;
  const coverage = { collectCoverage: false, collectCoverageFrom: [], coverageProvider: globalConfig.coverageProvider };
  const runtime = new Runtime(config, environment, resolver, transformer, sources, coverage, file.path, globalConfig);
  reuseCompiledCode(runtime, environment, observer.onActivity);
  omitReporting(runtime, environment);
  const modules = trackModules(runtime, [...config.setupFiles, ...config.setupFilesAfterEnv, file.path]);
  let runs = 0;
  const onHook = (): void => void (runs === 1 && modules.neverKeepCurrent());
  const circus = createCircus({ globalConfig, config, environment, runtime, file, onHook });
  const restoreClocks = saveClocks([realm, realm.process]);

  async function loadSetUp(path: string): Promise<void> {
    if (runtime.unstable_shouldLoadAsEsm(path)) return runtime.unstable_importModule(path);
    const exported = runtime.requireModule(path);
    if (typeof exported === 'function') await exported();
  }

  return {
    isReusable,
    ownsTimers: realm.window === realm,
    async run(tally) {
      runs++;
      rewind(runtime);
      // The tests have a copy of the variables, which they may hand to a child process.
      Object.assign(realm.process.env, inherited);
      for (const path of config.setupFiles) await loadSetUp(path);
      if (runs === 1) await environment.setup();
      await circus.run(tally);
    },
    save() {
      const steps = [
        saveObjects([...builtInsOf(realm), realm.process]),
        saveVariables(realm.process.env),
        circus.save(),
        // The files that installed these load again, and must find the real things to replace.
        ...[...spiesOf(environment)].toReversed(),
        ...(isFakingTime(environment) ? [restoreClocks] : []),
      ];
      return () => steps.forEach((step) => step());
    },
    tidy() {
      const spies = spiesOf(environment);
      for (const restore of [...spies].toReversed()) restore();
      spies.clear();
      runtime.clearAllMocks();
      useRealTime(environment);
    },
    forget: modules.forget,
    async close() {
      runtime.teardown();
      await environment.teardown();
    },
  };
}
