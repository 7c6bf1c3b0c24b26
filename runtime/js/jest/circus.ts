// Runs one test file again and again in one environment, through jest-circus's own adapter.
import type { Restore } from '../worker/shared-objects.ts';
import type { Tally } from '../worker/tally.ts';
import { followEvents, type Listener, type State } from './events.ts';
import { type Environment, type Runtime, saveFields, saveSnapshots } from './internals.ts';
import { requireIn } from './packages.ts';
import type { Config, TestFile } from './plan.ts';

export interface Circus {
  run(tally: Tally): Promise<void>;
  /** Saves what the tests have added to `expect`. */
  save(): Restore;
}

export interface Stage {
  globalConfig: Config;
  config: Config;
  environment: Environment;
  runtime: Runtime;
  file: TestFile;
  /** Called when a hook is registered. */
  onHook(): void;
}

const ERROR_EVENTS = ['uncaughtException', 'unhandledRejection', 'rejectionHandled'];
const emitter: NodeJS.EventEmitter = process;

/** Replaces the process's listeners for errors, given in the order of `ERROR_EVENTS`. */
export function listenForErrors(listeners: readonly (readonly Function[])[]): void {
  ERROR_EVENTS.forEach((event, index) => {
    emitter.removeAllListeners(event);
    for (const listener of listeners[index] ?? []) emitter.on(event, listener as () => void);
  });
}

export function createCircus({ globalConfig, config, environment, runtime, file, onHook }: Stage): Circus {
  const adapterFile: string = config.testRunner;
  const adapter = requireIn('jest-circus')(adapterFile);
  const realm = environment.global;
  let state: State;
  let listener: Listener;
  let started: { result: Config; restart: Restore } | undefined;

  const ownHandler = environment.handleTestEvent?.bind(environment);
  environment.handleTestEvent = (event: Parameters<Listener>[0], current: State) => {
    state = current;
    if (event.name === 'add_hook') onHook();
    const handled = ownHandler?.(event, current);
    // Events during loading are not awaited, and nothing is tallied for them.
    return handled?.then ? handled.then(() => listener(event, current)) : listener(event, current);
  };

  /** Each start would add its event handlers once more. So it starts once, and later goes back to that state. */
  async function startOnce(start: () => Promise<Config>): Promise<Config> {
    if (started) {
      started.restart();
      return started.result;
    }
    const result = await start();
    const listeners = ERROR_EVENTS.map((event) => emitter.rawListeners(event));
    const expectState = realm[Symbol.for('$$jest-matchers-object')].state;
    const steps = [
      saveFields(state),
      saveFields(state.rootDescribeBlock),
      saveFields(expectState),
      saveSnapshots(result.snapshotState),
      () => listenForErrors(listeners),
      () => delete expectState.currentTestName,
    ];
    started = { result, restart: () => steps.forEach((step) => step()) };
    return result;
  }

  const runtimeForAdapter = new Proxy(runtime, {
    get(_, name: string) {
      if (name !== 'requireInternalModule') return runtime[name]?.bind(runtime);
      return (path: string) => {
        const framework = runtime.requireInternalModule(path);
        return { ...framework, initialize: (options: Config) => startOnce(() => framework.initialize(options)) };
      };
    },
  });

  return {
    async run(tally) {
      listener = followEvents(tally, file.name, realm);
      const run = adapter.default ?? adapter;
      const { testExecError, snapshot } = await run(globalConfig, config, environment, runtimeForAdapter, file.path);
      if (testExecError) throw new Error(testExecError.stack);
      if (tally.tests.length === 0) throw new Error('The file has no tests.');
      // Snapshots that no test asked for, or whose mismatch a test swallowed, fail a plain run as a whole.
      const stale = snapshot.unchecked + snapshot.unmatched;
      if (stale > 0 && tally.isRecording && tally.failures.length === 0) throw new Error('A snapshot is obsolete.');
      tally.leftovers += stale;
    },
    save() {
      const registry = realm[Symbol.for('$$jest-matchers-object')];
      const { getSerializers } = runtime.requireInternalModule(adapterFile, 'jest-snapshot');
      const serializers = [...getSerializers()];
      const matchers = { ...registry.matchers };
      const restoreTesters = saveFields(registry, ['customEqualityTesters']);
      return () => {
        getSerializers().splice(0, Infinity, ...serializers);
        Object.assign(registry.matchers, matchers);
        restoreTesters();
      };
    },
  };
}
