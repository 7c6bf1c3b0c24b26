// Follows one run of Mocha's runner: keeps it to the chosen tests, and tells the tally what they do.
import type { Tally } from '../worker/tally.ts';
import type { Runnable, Runner, Suite } from './internals.ts';
import { nameOf, relativeFile } from './layout.ts';

/** `register` gives the tests' positions, once Mocha has dropped those that `.only` rules out. */
export function follow(runner: Runner, tally: Tally, register: () => Map<Runnable, number>): void {
  let positions = new Map<Runnable, number>();
  let running: number | undefined;

  function choose(suite: Suite): void {
    suite.tests = suite.tests.filter((test) => tally.isChosen(positions.get(test)!));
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
    .on('start', () => {
      positions = register();
      choose(runner.suite);
    })
    .on('suite', () => moveTo(undefined))
    .on('suite end', () => moveTo(undefined))
    .on('hook', (hook: Runnable) => hook.parent.getHooks('afterAll').includes(hook) && moveTo(undefined))
    .on('test', (test: Runnable) => {
      // A hook can add a test while others run.
      if (positionOf(test) === undefined) positions.set(test, tally.add(nameOf(test).file, nameOf(test).name));
      moveTo(positionOf(test));
    })
    .on('test end', stopIfDecided)
    .on('fail', (failed: Runnable, error: unknown) => {
      const position = positionOf(failed);
      if (position === undefined) tally.failOutside({ file: relativeFile(failed.file), name: failed.title }, error);
      else tally.fail(position, error);
      stopIfDecided();
    });
}
