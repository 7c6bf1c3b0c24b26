// The `test.runner` that Allele gives Vitest. In place of the worker's one file, it runs the engine's trials.
import { isBuiltin } from 'node:module';
import path from 'node:path';
import { withSlashes } from '../../../src/slashes.ts';
import { variables } from '../environment.ts';
import { replayDependencyHooks } from '../worker/dependency-hooks.ts';
import type { Harness } from '../worker/harness.ts';
import { noteLoaded } from '../worker/inputs.ts';
import { isDependency } from '../worker/node-modules.ts';
import { serve } from '../worker/serve.ts';
import { builtInsOf, saveObjects } from '../worker/shared-objects.ts';
import { messageOf, type Tally } from '../worker/tally.ts';
import { hasEnvironment, renewEnvironment } from './environment.ts';
import {
  loadedModules,
  mockerOf,
  type Task,
  type TestRunner,
  unload,
  type Vitest,
  watchEvaluations,
  workerState,
} from './internals.ts';
import { interceptRpc } from './rpc.ts';
import { fileOfUnit, unitId } from './units.ts';

const VITEST_PACKAGES = /[\\/]node_modules[\\/](vitest|vite|vite-node|@vitest|jsdom|happy-dom|\.allele)[\\/]/;
const OWN_ENVIRONMENTS = new Set(['node', 'jsdom', 'happy-dom', 'edge-runtime']);

export function loopingRunner(vitest: Vitest): Vitest['TestRunner'] {
  return class extends vitest.TestRunner {
    onBeforeCollect([file]: string[]): Promise<never> {
      return serve(harnessFor(this, vitest, file!));
    }
  };
}

function harnessFor(runner: TestRunner, vitest: Vitest, firstFile: string): Harness {
  const state = workerState();
  const copy = process.env[variables.copy]!;
  const hooks = replayDependencyHooks(globalThis);
  const isRunners = (id: string): boolean => VITEST_PACKAGES.test(id) || /^\/?@?vitest(\/|$)/.test(id) || isBuiltin(id);
  const externals = new Set<string>();
  let trial: { tally: Tally; file: string } | undefined;
  let cleanUpFixtures: (() => unknown) | undefined;

  state.config.snapshotOptions.updateSnapshot = 'none';
  watchEvaluations(runner, (id) => void (isRunners(id) || noteLoaded(id)));
  // Vitest loads snapshot serializers and the environment once, and holds on to them.
  const hasPreloads =
    [...loadedModules().keys()].some((id) => !isRunners(id) && id !== '/@vite/env') ||
    !OWN_ENVIRONMENTS.has(state.ctx.environment.name);
  const forgetAnswers = interceptRpc({
    onUnhandledError: (error) => trial?.tally.failOutside({ file: trial.file, name: 'an unhandled error' }, error),
    onExternal: (id) => void externals.add(id),
  });
  const isKept = (id: string): boolean => isDependency(id) || externals.has(id);
  const keptModules = (): string[] =>
    [...loadedModules()].filter(([id, module]) => module.promise && isKept(id) && !isRunners(id)).map(([id]) => id);

  return {
    firstUnit: unitId(state.ctx.projectName ?? '', path.relative(copy, firstFile)),
    packages: VITEST_PACKAGES,
    ending: 'kill',
    keptAlive: true,
    save: () => saveObjects(builtInsOf(globalThis)),
    holdsDependencies: () => hasEnvironment() || keptModules().length > 0,

    tidy() {
      const { vi } = vitest;
      vi.useRealTimers();
      vi.restoreAllMocks();
      vi.unstubAllGlobals();
      vi.unstubAllEnvs();
      vi.resetConfig();
      runner.snapshotClient.clear();
    },

    async forget(reset) {
      // Kept modules hold their mocks, so the test file must find the same ones.
      if (reset !== 'tests') mockerOf(runner).reset();
      for (const [id, module] of loadedModules()) {
        const isForgotten = reset === 'all' || (reset === 'project' && !isKept(id)) || id === state.filepath;
        if (isForgotten && !isRunners(id)) unload(module);
      }
      if (reset !== 'all') return true;
      hooks.forget();
      return renewEnvironment();
    },

    forgetEdited() {
      forgetAnswers();
      // The main process still has the code of those that were not edited.
      for (const [id, module] of loadedModules()) if (!isDependency(id) && !isRunners(id)) module.meta = undefined;
      return !hasPreloads;
    },

    async run(unit, tally) {
      const file = fileOfUnit(unit);
      trial = { tally, file };
      state.filepath = withSlashes(path.join(copy, file));
      const trialRunner = Object.assign(Object.create(runner), trialHooks(runner, vitest, tally, file), {
        importFile(imported: string, source: string) {
          hooks.beforeFile(imported);
          return runner.importFile(imported, source);
        },
        onBeforeRunFiles: () => hooks.loaded(),
        // Vitest 5 keeps every test's fixtures until this is called.
        onCleanupWorkerContext: (cleanUp: () => unknown) => (cleanUpFixtures = cleanUp),
      });
      const [result] = await vitest.startTests([{ ...state.ctx.files[0], filepath: state.filepath }], trialRunner);
      await cleanUpFixtures?.();
      if (tally.failures.length === 0) reportHiddenFailure(result!, tally, file);
    },
  };
}

/** The runner's methods for one trial. They take the place of those that report to the main process. */
function trialHooks(runner: TestRunner, vitest: Vitest, tally: Tally, file: string): object {
  const base = vitest.TestRunner.prototype as TestRunner & { onCollectStart?(file: Task): void };
  const positions = new Map<Task, number>();
  let hookCount = 0;

  /** Numbers the tests, and removes those that are not chosen. Says whether any is left. */
  function choose(suite: Task, prefix: string): boolean {
    hookCount += Object.values(vitest.getHooks(suite) ?? {}).flat().length;
    const tasks = suite.tasks!;
    suite.tasks = tasks.filter((task) => {
      if (task.type === 'suite') return choose(task, `${prefix}${task.name} > `);
      positions.set(task, tally.add(file, prefix + task.name));
      return tally.isChosen(positions.get(task)!);
    });
    return suite.tasks.length > 0 || tasks.length === 0;
  }

  return {
    onBeforeCollect: undefined,
    onTaskUpdate: undefined,
    onAfterRunFiles: undefined,
    onCollectStart: base.onCollectStart,
    onCollected([suite]: Task[]) {
      choose(suite!, '');
      tally.loaded(hookCount);
    },
    async onBeforeRunTask(test: Task) {
      if (tally.isDecided) test.mode = 'skip';
      await base.onBeforeRunTask.call(runner, test);
      if (test.mode === 'run' || test.mode === 'queued') tally.begin(positions.get(test)!);
    },
    async runTask(test: Task) {
      try {
        await vitest.getFn(test)();
      } catch (error) {
        // Diffs and stack traces are most of the cost of a failure. Only the tests themselves could read them.
        const isRead = test.retry || test.onFailed?.length || (error as Error)?.name !== 'AssertionError';
        throw isRead && (error as Error)?.name !== 'TypeError' ? error : { message: messageOf(error) };
      }
    },
    onAfterRunTask(test: Task) {
      base.onAfterRunTask.call(runner, test);
      if (test.result?.state === 'fail') tally.fail(positions.get(test)!, test.result.errors?.[0]);
      tally.end(positions.get(test)!);
    },
    async onAfterRunSuite(suite: Task) {
      const error = suite.result?.errors?.[0];
      if (error) tally.failOutside({ file, name: suite.name }, error);
      if (!('filepath' in suite)) return base.onAfterRunSuite.call(runner, suite);
      // Snapshots are never saved. An obsolete one fails a plain run in CI.
      if (suite.mode !== 'skip')
        tally.leftovers += runner.snapshotClient.getSnapshotState(suite.filepath as string).uncheckedCount;
    },
  };
}

/** A file that does not load, or a test that fails before it starts, passes through none of the hooks above. */
function reportHiddenFailure(task: Task, tally: Tally, file: string): void {
  const error = task.result?.state === 'fail' ? task.result.errors?.[0] : undefined;
  if (error) tally.failOutside({ file, name: task.name }, error);
  else for (const child of task.tasks ?? []) reportHiddenFailure(child, tally, file);
}
