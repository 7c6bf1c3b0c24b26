// Follows one run of a test file: keeps it to the chosen tests, and tells the tally what they do.
// A subtest is a part of the test that starts it, and has no position of its own.
import type { Tally } from '../worker/tally.ts';
import type { Declaration, Listener, Test } from './internals.ts';

const isSuite = (test: Test): boolean => test.reportedType === 'suite';
const lineage = (test: Test): Test[] => (test.parent ? [...lineage(test.parent), test] : []);

function skip(test: Test): void {
  Object.assign(test, { skipped: true, fn: () => {}, expectedAssertions: undefined });
}

export class FileRun implements Listener {
  readonly #file: string;
  readonly #tally: Tally;
  /** Those tests that have begun. */
  readonly #positions = new Map<Test, number>();
  readonly #passed: Test[] = [];
  /** For each suite with any tests, whether one of them is chosen. */
  readonly #isWanted = new Map<Test, boolean>();
  #hooks = 0;
  #hasStarted = false;
  #hasFailed = false;

  constructor(file: string, tally: Tally) {
    [this.#file, this.#tally] = [file, tally];
  }

  declared({ parent, name, isSuite: declaresSuite, isOnly, create }: Declaration): Test | undefined {
    const isOpen = parent.parent === null || (isSuite(parent) && !parent.buildPhaseFinished);
    if (!isOpen) return create();
    if (declaresSuite) return this.#watchSuite(create());

    const suites = lineage(parent);
    const position = this.#tally.add(this.#file, [...suites.map((suite) => suite.name), name].join(' > '));
    const isChosen = this.#tally.isChosen(position);
    for (const suite of suites) this.#isWanted.set(suite, isChosen || this.#isWanted.get(suite) === true);
    return isChosen || isOnly ? this.#watchTest(create(), position) : undefined;
  }

  addedHook(): void {
    this.#hooks++;
  }

  starting(): void {
    if (!this.#hasStarted) this.#tally.loaded(this.#hooks);
    this.#hasStarted = true;
  }

  finished(test: Test): void {
    if (test.passed) this.#passed.push(test);
    else this.#report(test);
    if (this.#positions.has(test)) this.#tally.end(this.#positions.get(test)!);
  }

  /** An error can still fail a test between its end and its report. */
  reportLateFailures(): void {
    for (const test of this.#passed) if (!test.passed) this.#report(test);
  }

  /** Whether a test that has begun may fail, and yet fail nothing else. */
  hasTodo(): boolean {
    return [...this.#positions.keys()].some((test) => !test.finished && (test.isTodo || test.skipped));
  }

  #watchTest(test: Test, position: number): Test {
    const { run } = test;
    test.run = () => {
      if (this.#tally.isDecided || !this.#tally.isChosen(position)) skip(test);
      if (!test.skipped) {
        this.#positions.set(test, position);
        this.#tally.begin(position);
      }
      return run.call(test);
    };
    return test;
  }

  #watchSuite(suite: Test): Test {
    const { run } = suite;
    suite.run = () => {
      const isIdle = this.#tally.isDecided || (suite.buildPhaseFinished && this.#isWanted.get(suite) === false);
      if (isIdle) Object.assign(suite.hooks, { before: [], after: [] });
      return run.call(suite);
    };
    return suite;
  }

  #report(test: Test): void {
    const { error, parent } = test;
    if (test.isTodo || (error?.failureType === 'subtestsFailed' && this.#hasFailed)) return;
    const isCancelled = error?.failureType === 'cancelledByParent';
    if (test.skipped) {
      // Whether that counts depends on Node's version, and on what is around the test.
      if (!isCancelled && !this.#tally.isDecided) this.#tally.lost = `"${test.name}" is skipped, and fails`;
      return;
    }
    this.#hasFailed = true;
    const reason = (isCancelled && parent!.error) || error;
    const owner = lineage(test).find((each) => this.#positions.has(each));
    if (owner) this.#tally.fail(this.#positions.get(owner)!, reason?.cause ?? reason);
    else this.#tally.failOutside({ file: this.#file, name: test.name }, reason?.cause ?? reason);
  }
}
