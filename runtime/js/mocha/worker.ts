// A process that runs the project's Mocha suite for trial after trial, each in a new instance of Mocha.
import { watchExitListeners } from '../native/exit-listeners.ts';
import { nativeModules } from '../native/modules.ts';
import { isLoader, splitPreloads } from '../native/preloads.ts';
import { replayDependencyHooks } from '../worker/dependency-hooks.ts';
import type { Harness } from '../worker/harness.ts';
import { serve } from '../worker/serve.ts';
import type { Tally } from '../worker/tally.ts';
import { countHooks, follow } from './follow.ts';
import { collectFiles, completeOptions, loadOptions, type Mocha, mochaClass, type Runner } from './internals.ts';

/** A trial's own settings. The full trace spares Mocha formatting each failure's stack in order to shorten it. */
const QUIET = { reporter: function Silent() {}, fullTrace: true, bail: false };

const ignore = (): void => {};

async function openHarness(firstUnit: string, args: string[]): Promise<Harness> {
  const given = loadOptions(args);
  const { setUp } = splitPreloads(given.nodeOptions);
  const { options, loadPlugins } = await completeOptions(given.options);
  const required: string[] = options.require ?? [];
  const files = collectFiles(options);
  const Mocha = mochaClass();
  await loadPlugins(required.filter(isLoader));
  const modules = await nativeModules();
  const hooks = hooksOfDependencies();
  let runner: Runner | undefined;
  let callExitListeners: (tally: Tally) => Promise<void>;

  async function load(): Promise<Mocha> {
    await modules.loadSetUp(setUp);
    const plugins = await loadPlugins(required.filter((specifier) => !isLoader(specifier)));
    const mocha = Object.assign(new Mocha({ ...options, ...plugins, ...QUIET }), { files: [...files] });
    mocha.suite.on('pre-require', (_, file: string) => hooks.beforeFile(file));
    await mocha.loadFilesAsync();
    hooks.loaded();
    files.forEach(modules.imported);
    return mocha;
  }

  return {
    firstUnit,
    packages: /[\\/]node_modules[\\/]mocha[\\/]/,
    ending: options.exit ? 'kill' : 'wait',
    keptAlive: false,
    save: modules.save,
    holdsDependencies: modules.holdsDependencies,
    tidy: () => runner?.dispose(),

    forget(reset) {
      if (reset === 'all') hooks.forget();
      return modules.forget(reset, files);
    },

    async run(_, tally) {
      process.off('uncaughtException', ignore).off('unhandledRejection', ignore);
      callExitListeners = watchExitListeners(options.exit ? ['exit'] : ['beforeExit', 'exit']);
      const mocha = await load().catch((error) => tally.failOutside({ name: 'loading the tests' }, error));
      if (mocha) {
        tally.loaded(countHooks(mocha.suite));
        await new Promise((resolve) => follow((runner = mocha.run(resolve)), tally));
      }
      modules.checkRepeatable(tally);
      // Otherwise Mocha's listeners stay. A late error then ends this process as it would a plain one.
      if (!tally.isDecided) return;
      runner?.dispose();
      process.on('uncaughtException', ignore).on('unhandledRejection', ignore);
    },

    // Mocha sets the exit status last, so `process.exitCode` counts for nothing.
    onEnded: (tally) => callExitListeners(tally),

    onExhausted(tally) {
      tally.lost = 'the tests wait for something that can never happen, with no time limit';
    },
  };
}

/** Mocha defines its globals anew for each file, so the recording functions must take their place each time. */
function hooksOfDependencies(): ReturnType<typeof replayDependencyHooks> {
  const realm = globalThis as Record<string, any>;
  const mochas: Record<string, (...args: unknown[]) => unknown> = {};
  const names = ['beforeEach', 'afterEach'];
  const recording = Object.fromEntries(names.map((name) => [name, (...args: unknown[]) => mochas[name]!(...args)]));
  const hooks = replayDependencyHooks(recording);
  return {
    ...hooks,
    beforeFile(file) {
      for (const name of names) {
        if (realm[name] && realm[name] !== recording[name])
          [mochas[name], realm[name]] = [realm[name], recording[name]];
      }
      hooks.beforeFile(file);
    },
  };
}

const [unit] = process.argv.splice(2, 1);
void openHarness(unit!, process.argv.slice(2)).then(serve);
