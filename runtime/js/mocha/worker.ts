// A process that runs the project's Mocha suite for trial after trial, each in a new instance of Mocha.
import { watchExitListeners } from '../native/exit-listeners.ts';
import { nativeModules } from '../native/modules.ts';
import { isLoader, splitPreloads } from '../native/preloads.ts';
import { replayDependencyHooks } from '../worker/dependency-hooks.ts';
import type { Harness } from '../worker/harness.ts';
import { serve } from '../worker/serve.ts';
import type { Tally } from '../worker/tally.ts';
import { follow } from './follow.ts';
import { collectFiles, completeOptions, loadOptions, type Mocha, mochaClass, type Runner } from './internals.ts';
import { countHooks, filesNeeded, hooksOf, type Layout, register, relativeFile } from './layout.ts';

/** A trial's own settings. The full trace spares Mocha formatting each failure's stack in order to shorten it. */
const QUIET = { reporter: function Silent() {}, fullTrace: true, bail: false };

const DIVISIBLE_INTERFACES = new Set(['bdd', 'tdd']);

const ignore = (): void => {};

async function openHarness(firstUnit: string, args: string[]): Promise<Harness> {
  const given = loadOptions(args);
  const { setUp } = splitPreloads(given.nodeOptions);
  const { options, loadPlugins } = await completeOptions(given.options);
  const required: string[] = [...(options.require ?? [])];
  // A loader that comes after set-up may take its settings from there, and so keeps its place.
  const firstSetUp = required.findIndex((specifier) => !isLoader(specifier));
  const loaders = required.splice(0, firstSetUp === -1 ? Infinity : firstSetUp);
  const files = collectFiles(options);
  const Mocha = mochaClass();
  await loadPlugins(loaders);
  const modules = await nativeModules();
  const hooks = hooksOfDependencies();
  /** From the last load of all files. Missing once the modules that it ran on are forgotten. */
  let layout: Layout | undefined;
  let runner: Runner | undefined;
  let callExitListeners: (tally: Tally) => Promise<void>;

  async function load(loaded: string[], shared: Set<string>): Promise<Mocha> {
    await modules.loadSetUp(setUp);
    const plugins = await loadPlugins(required);
    const mocha = Object.assign(new Mocha({ ...options, ...plugins, ...QUIET }), { files: loaded });
    let rootHooks = hooksOf(mocha.suite).length;
    mocha.suite
      .on('pre-require', (_, file: string) => hooks.beforeFile(file))
      .on('post-require', (_, file: string) => {
        if (hooksOf(mocha.suite).length > rootHooks) shared.add(relativeFile(file));
        rootHooks = hooksOf(mocha.suite).length;
      });
    await mocha.loadFilesAsync();
    hooks.loaded();
    return mocha;
  }

  async function runSuite(tally: Tally): Promise<void> {
    const loaded = layout ? filesNeeded(layout, files, tally) : [...files];
    const part = layout && loaded.length < files.length ? { layout, loaded } : undefined;
    const shared = new Set<string>();
    const mocha = await load(loaded, shared).catch((error) => tally.failOutside({ name: 'loading the tests' }, error));
    if (!mocha) return;
    const hookCount = part?.layout.hooks ?? countHooks(mocha.suite);
    // Otherwise what one file declares may depend on another.
    const isDivisible = !mocha.suite.hasOnly() && !options.delay && DIVISIBLE_INTERFACES.has(options.ui);
    tally.loaded(hookCount);
    await new Promise((resolve) =>
      follow((runner = mocha.run(resolve)), tally, () => register(mocha.suite, tally, part)),
    );
    if (isDivisible) layout ??= { tests: tally.tests, hooks: hookCount, shared };
  }

  return {
    firstUnit,
    packages: /[\\/]node_modules[\\/]mocha[\\/]/,
    ending: options.exit ? 'kill' : 'wait',
    keptAlive: false,
    save: modules.save,
    holdsDependencies: () => false,
    forgetEdited: modules.forgetEdited,
    tidy: () => runner?.dispose(),

    forget(reset) {
      if (reset !== 'tests') layout = undefined;
      if (reset === 'all') hooks.forget();
      modules.forget(reset, files);
      return true;
    },

    async run(_, tally) {
      process.off('uncaughtException', ignore).off('unhandledRejection', ignore);
      callExitListeners = watchExitListeners(options.exit ? ['exit'] : ['beforeExit', 'exit']);
      await runSuite(tally);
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
