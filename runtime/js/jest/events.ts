// Follows jest-circus through one trial: numbers the tests, leaves out those that are not chosen, and tallies the rest.
import type { Tally } from '../worker/tally.ts';

interface Test {
  type: 'test';
  name: string;
  parent: Block;
  mode?: string;
  status?: string;
  concurrent: boolean;
  failing: boolean;
  errors: unknown[];
}

interface Block {
  type: 'describeBlock';
  name: string;
  parent?: Block;
  children: (Block | Test)[];
  hooks: unknown[];
}

export interface State {
  rootDescribeBlock: Block;
  currentDescribeBlock: Block;
  unhandledErrors: unknown[];
  describeRetryOptions?: WeakMap<Block, unknown>;
}

export type Listener = (event: { name: string; test: Test }, state: State) => void;

/** jest-circus pairs an error with one that shows where the test was defined, and has the message of last resort. */
const causeIn = (error: unknown): unknown => (Array.isArray(error) ? (error[0] ?? error[1]) : error);

export function followEvents(tally: Tally, file: string, realm: Record<symbol, unknown>): Listener {
  const positions = new Map<Test, number>();
  const blocks: Block[] = [];
  const begun = new Set<Test>();
  const failed = new Set<Test>();
  let hooks = 0;

  /** Says whether any test is left. */
  function choose(block: Block, prefix: string): boolean {
    blocks.push(block);
    hooks += block.hooks.length;
    block.children = block.children.filter((child) => {
      if (child.type === 'describeBlock') return choose(child, `${prefix}${child.name} > `);
      const position = tally.add(file, prefix + child.name);
      if (tally.isChosen(position)) positions.set(child, position);
      return positions.has(child);
    });
    return block.children.length > 0;
  }

  function mayRetry(test: Test, { describeRetryOptions }: State): boolean {
    for (let block: Block | undefined = test.parent; block; block = block.parent) {
      if (describeRetryOptions?.has(block)) return true;
    }
    return Boolean(realm[Symbol.for('RETRY_TIMES')]);
  }

  function report(test: Test): void {
    if (test.status !== 'done' || test.errors.length === 0 || failed.has(test)) return;
    failed.add(test);
    tally.fail(positions.get(test)!, causeIn(test.errors[0]));
  }

  /** Concurrent tests may be under way already, and must not run on into the next trial. */
  function stopEarly(): void {
    if ([...positions.keys()].some(({ concurrent }) => concurrent)) return;
    for (const block of blocks) block.children.length = 0;
  }

  function finish(state: State): void {
    for (const test of positions.keys()) report(test);
    for (const error of state.unhandledErrors) tally.failOutside({ file, name: 'outside the tests' }, causeIn(error));
    // This leaves Jest nothing to format, which would be most of the cost of a failure.
    // It needs only the tests whose snapshots it must not take for obsolete.
    const excused = [...positions.keys()].filter(({ status, failing }) => status === 'skip' || (failing && status));
    state.rootDescribeBlock.children = excused.map((test) => Object.assign(test, { errors: [] }));
    state.unhandledErrors = [];
  }

  return ({ name, test }, state) => {
    if (name === 'run_start') {
      choose(state.rootDescribeBlock, '');
      tally.loaded(hooks);
    } else if (name === 'test_start') {
      if (tally.isDecided && !test.concurrent) test.mode = 'skip';
    } else if (name === 'test_started' || name === 'test_fn_start') {
      // Older versions have only the second event. A retry counts as outside the tests.
      if (!begun.has(test)) tally.begin(positions.get(test)!);
      begun.add(test);
    } else if (name === 'test_done') {
      if (test.errors.length > 0 && !mayRetry(test, state)) report(test);
      tally.end(positions.get(test)!);
      if (tally.isDecided) stopEarly();
    } else if (name === 'run_finish') finish(state);
  };
}
