// Follows one run of Mocha's runner: keeps it to the chosen tests, and tells the tally what they do.
import path from 'node:path';
import { variables } from '../environment.ts';
import type { Tally } from '../worker/tally.ts';
import type { Runnable, Runner, Suite } from './internals.ts';

const copy = process.env[variables.copy]!;
const relativeFiles = new Map<string | undefined, string>([[undefined, '']]);

function fileOf({ file }: Runnable): string {
  if (!relativeFiles.has(file)) relativeFiles.set(file, path.relative(copy, file!).replaceAll(path.sep, '/'));
  return relativeFiles.get(file)!;
}

export function countHooks(suite: Suite): number {
  const own = ['beforeAll', 'beforeEach', 'afterEach', 'afterAll'].flatMap((name) => suite.getHooks(name));
  return suite.suites.reduce((count, child) => count + countHooks(child), own.length);
}

export function follow(runner: Runner, tally: Tally): void {
  const positions = new Map<Runnable, number>();
  let running: number | undefined;

  /** Numbers the tests in the order in which they run, and removes those that are not chosen. */
  function choose(suite: Suite): void {
    suite.tests = suite.tests.filter((test) => {
      positions.set(test, tally.add(fileOf(test), test.titlePath().join(' > ')));
      return tally.isChosen(positions.get(test)!);
    });
    suite.suites.forEach(choose);
  }

  const positionOf = (test: Runnable): number | undefined => positions.get(test.retriedTest?.() ?? test);
  /** Mocha has no event for the end of a test's hooks. Whatever begins next marks it. */
  function moveTo(next: number | undefined): void {
    if (next === running) return;
    if (running !== undefined) tally.end(running);
    if (next !== undefined) tally.begin(next);
    running = next;
  }
  function stopIfDecided(): void {
    if (tally.isDecided) runner.abort();
  }

  runner
    .on('start', () => choose(runner.suite))
    .on('suite', () => moveTo(undefined))
    .on('suite end', () => moveTo(undefined))
    .on('hook', (hook: Runnable) => hook.parent.getHooks('afterAll').includes(hook) && moveTo(undefined))
    .on('test', (test: Runnable) => {
      // A hook can add a test while others run.
      if (positionOf(test) === undefined) positions.set(test, tally.add(fileOf(test), test.titlePath().join(' > ')));
      moveTo(positionOf(test));
    })
    .on('test end', stopIfDecided)
    .on('fail', (failed: Runnable, error: unknown) => {
      const position = positionOf(failed);
      if (position === undefined) tally.failOutside({ file: fileOf(failed), name: failed.title }, error);
      else tally.fail(position, error);
      stopIfDecided();
    });
}
