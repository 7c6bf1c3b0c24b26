// Which tests a suite has and where, so that a trial of a few of them need evaluate only their own files.
import { relative } from '../environment.ts';
import type { Tally, TestName } from '../worker/tally.ts';
import type { Runnable, Suite } from './internals.ts';

export interface Layout {
  /** In the order in which they run. */
  tests: TestName[];
  hooks: number;
  /** The files whose hooks apply to every test. */
  shared: Set<string>;
}

const relativeFiles = new Map<string | undefined, string>([[undefined, '']]);

export function relativeFile(file: string | undefined): string {
  if (!relativeFiles.has(file)) relativeFiles.set(file, relative(file!));
  return relativeFiles.get(file)!;
}

export const nameOf = (test: Runnable): TestName => ({
  file: relativeFile(test.file),
  name: test.titlePath().join(' > '),
});

export const testsIn = (suite: Suite): Runnable[] => [...suite.tests, ...suite.suites.flatMap(testsIn)];

export const hooksOf = (suite: Suite): Runnable[] =>
  ['beforeAll', 'beforeEach', 'afterEach', 'afterAll'].flatMap((name) => suite.getHooks(name));

export function countHooks(suite: Suite): number {
  return suite.suites.reduce((count, child) => count + countHooks(child), hooksOf(suite).length);
}

/** Those of the files that the chosen tests need. */
export function filesNeeded({ tests, shared }: Layout, files: readonly string[], tally: Tally): string[] {
  const chosen = tests.filter((_, position) => tally.isChosen(position));
  if (chosen.length === tests.length) return [...files];
  const needed = new Set([...shared, ...chosen.map(({ file }) => file)]);
  return files.filter((file) => needed.has(relativeFile(file)));
}

/**
 * Registers the suite's tests, and gives their positions. With a layout, its tests stand in for those of the files
 * that were not `loaded`.
 */
export function register(suite: Suite, tally: Tally, part?: { layout: Layout; loaded: readonly string[] }) {
  const positions = new Map<Runnable, number>();
  const tests = testsIn(suite).toReversed();
  const addNext = (): void => {
    const test = tests.pop()!;
    const { file, name } = nameOf(test);
    positions.set(test, tally.add(file, name));
  };
  const loaded = new Set(part?.loaded.map(relativeFile));
  for (const { file, name } of part?.layout.tests ?? []) {
    if (!loaded.has(file)) tally.add(file, name);
    else if (tests.length > 0) addNext();
  }
  while (tests.length > 0) addNext();
  return positions;
}
