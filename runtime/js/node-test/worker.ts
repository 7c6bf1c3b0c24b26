// A process that runs the files of Node's test runner for trial after trial.
import path from 'node:path';
import nodeTest from 'node:test';
import { variables } from '../environment.ts';
import { watchExitListeners } from '../native/exit-listeners.ts';
import { nativeModules } from '../native/modules.ts';
import type { Preload } from '../native/preloads.ts';
import type { Harness } from '../worker/harness.ts';
import { serve } from '../worker/serve.ts';
import type { Tally } from '../worker/tally.ts';
import { nextDue, real } from '../worker/timers.ts';
import { entryOf, forgetEntries, loadEntry } from './entry.ts';
import { FileRun } from './file-run.ts';
import { takeOverRunner, type Test } from './internals.ts';

export interface Settings {
  firstUnit: string;
  setUp: Preload[];
  forcesExit: boolean;
}

const copy = process.env[variables.copy]!;

async function openHarness({ firstUnit, setUp, forcesExit }: Settings): Promise<Harness> {
  const runner = await takeOverRunner();
  const modules = await nativeModules();
  let current: Pick<Required<Harness>, 'onEnded' | 'onExhausted'>;

  async function load(file: string): Promise<void> {
    if (setUp.length > 0) await modules.loadSetUp(setUp);
    // A file that Node starts with runs outside any promise, so `nextTick` comes first after it.
    await new Promise((resolve) => real.setImmediate(() => resolve(loadEntry(file))));
  }

  function run(unit: string, tally: Tally): Promise<void> {
    const file = path.join(copy, unit);
    const fileRun = new FileRun(unit, tally);
    const root = runner.newRoot(file, fileRun);
    const whenRootEnds = watchRoot(root);
    const callExitListeners = watchExitListeners(forcesExit ? ['exit'] : ['beforeExit', 'exit']);
    const fail = (error: unknown): void => tally.failOutside({ file: unit, name: unit }, error);
    process.exitCode = undefined;
    if (entryOf(file).asksIfMain) tally.lost = 'it asks whether it is the main module';

    async function runFile(): Promise<void> {
      await load(file).catch(fail);
      fileRun.starting();
      await whenRootEnds();
      // To Node, a file that declares no test is one.
      if (tally.tests.length === 0 && tally.isChosen(tally.add(unit, unit))) tally.testsRun++;
      modules.checkRepeatable(tally);
    }

    return new Promise((resolve, reject) => {
      current = {
        async onEnded() {
          fileRun.reportLateFailures();
          if (root.error) fail(root.error.cause ?? root.error);
          await callExitListeners(tally);
          if (Number(process.exitCode ?? 0) !== 0) fail(runner.strayError() ?? `the exit code is ${process.exitCode}`);
        },
        onExhausted() {
          // Some versions of Node cancel such a test and some wait, in which case `unref`ed timers still fire.
          const isSure = nextDue() === undefined && !fileRun.hasTodo() && process.listenerCount('beforeExit') <= 1;
          if (isSure) fail('the tests wait for something that can never happen');
          else if (!tally.isDecided) tally.lost = 'the tests wait for something that keeps no process alive';
          resolve();
        },
      };
      runFile().then(resolve, reject);
    });
  }

  return {
    firstUnit,
    packages: /$^/,
    ending: forcesExit ? 'kill' : 'wait',
    keptAlive: false,
    save: modules.save,
    holdsDependencies: () => false,
    tidy: () => nodeTest.mock.reset(),
    forget(reset, unit) {
      if (reset === 'all') resetSnapshotSettings();
      modules.forget(reset, [path.join(copy, unit)]);
      return true;
    },
    forgetEdited() {
      forgetEntries();
      return modules.forgetEdited();
    },
    run,
    onEnded: (tally) => current.onEnded(tally),
    onExhausted: (tally) => current.onExhausted(tally),
  };
}

/** A root runs its own hooks whenever its last test has finished. Gives a function that waits for that. */
function watchRoot(root: Test): () => Promise<void> {
  const { run } = root;
  let running: Promise<void> | undefined;
  let onRun = (): void => {};
  root.run = () => {
    onRun();
    return (running = run.call(root));
  };
  return async () => {
    while (root.subtests.some(({ finished }) => !finished)) await new Promise<void>((resolve) => (onRun = resolve));
    await (running ?? root.run());
  };
}

function resetSnapshotSettings(): void {
  nodeTest.snapshot?.setResolveSnapshotPath((file) => `${file}.snapshot`);
  nodeTest.snapshot?.setDefaultSnapshotSerializers([(value) => JSON.stringify(value, null, 2)]);
}

void openHarness(JSON.parse(process.argv[2]!) as Settings).then(serve);
