// Gives Node's own test runner a new tree of tests for each trial. Tested with Node 26.
//
// The runner has one root for the life of a process, and `run()` keeps a file from starting tests while it loads. So
// what the tests add to that root is handed to another, of the same class.
import { createHook } from 'node:async_hooks';
import nodeTest from 'node:test';

export interface Test {
  name: string;
  root: Test;
  parent: Test | null;
  subtests: Test[];
  hooks: Record<'before' | 'after' | 'beforeEach' | 'afterEach', unknown[]>;
  harness: Record<string, any>;
  diagnostics: string[];
  reportedType?: string;
  buildSuite?: Promise<void>;
  buildPhaseFinished?: boolean;
  finished: boolean;
  passed: boolean;
  skipped: boolean;
  isTodo?: boolean;
  error: { failureType?: string; cause?: unknown } | null;
  fn(): void;
  run(): Promise<void>;
  processPendingSubtests(): void;
}

/** A call of `test` or `suite`, before it has had any effect. */
export interface Declaration {
  parent: Test;
  name: string;
  isSuite: boolean;
  /** Whether it is marked `only`, and so decides whether others run. */
  isOnly: boolean;
  create(): Test;
}

export interface Listener {
  /** Gives nothing to leave the test out. */
  declared(declaration: Declaration): Test | undefined;
  addedHook(): void;
  /** The first tests are declared, and about to start. */
  starting(): void;
  /** Called when the test's result is known, before the next begins. */
  finished(test: Test): void;
}

export interface Runner {
  /** From now on, tests go to the root that this gives. */
  newRoot(file: string, listener: Listener): Test;
  /** What the runner last said of an error that belonged to no running test. */
  strayError(): string | undefined;
}

const SILENT_REPORTER = new Proxy({}, { get: () => () => {} });

/** A test is an async resource, so a hook sees the root being made. */
async function startRunner(): Promise<Test> {
  let root: Test | undefined;
  const hook = createHook({
    init(_, type, __, resource) {
      if (type === 'Test') root ??= resource as Test;
    },
  }).enable();
  const first = nodeTest(() => {});
  hook.disable();
  await first;
  return root!.root;
}

export async function takeOverRunner(): Promise<Runner> {
  const nodesRoot = await startRunner();
  const { harness } = nodesRoot;
  const TestClass = nodesRoot.constructor as new (options: object) => Test;
  const { prototype } = TestClass;
  const { createSubtest, createHook: addHook, addReadySubtest } = prototype;
  let current: { root: Test; listener: Listener; openGate?: () => void };

  prototype.createSubtest = function (this: Test, Factory: unknown, ...args: any[]) {
    const { root, listener } = current;
    const parent = this === nodesRoot ? root : this;
    const create = (): Test => createSubtest.call(parent, Factory, ...args);
    if (parent.root !== root) return create();
    current.openGate?.();
    const declaration = { parent, create, isSuite: Factory !== TestClass, ...readArguments(args) };
    return listener.declared(declaration) ?? { root, start: async () => {} };
  };
  prototype.createHook = function (this: Test, name: string, fn: unknown, options: object) {
    const parent = this === nodesRoot ? current.root : this;
    current.listener.addedHook();
    return addHook.call(parent, name, fn, { ...options, parent });
  };
  prototype.addReadySubtest = function (this: Test, test: Test) {
    if (test.root === current.root) current.listener.finished(test);
    addReadySubtest.call(this, test);
  };

  /** As in a new process, no test starts until the code that declares the first has returned. */
  function closeGate(root: Test, listener: Listener): () => void {
    let release!: () => void;
    const buildPromise = new Promise<void>((resolve) => (release = resolve));
    Object.assign(harness, { allowTestsToRun: false, buildPromise, isWaitingForBuildPhase: true, buildSuites: [] });
    return async () => {
      current.openGate = undefined;
      await undefined;
      await Promise.all(root.subtests.map(({ buildSuite }) => buildSuite));
      listener.starting();
      harness.allowTestsToRun = true;
      release();
      root.processPendingSubtests();
    };
  }

  return {
    newRoot(file, listener) {
      const root = new TestClass({ name: '<root>', harness, entryFile: file, loc: [1, 1, file] });
      Object.assign(root, { harness, reporter: SILENT_REPORTER, startTime: process.hrtime.bigint() });
      // It counts how often each name has taken a snapshot.
      harness.snapshotManager?.cache.clear();
      nodesRoot.diagnostics = [];
      current = { root, listener, openGate: closeGate(root, listener) };
      return root;
    },
    strayError: () => nodesRoot.diagnostics[0],
  };
}

/** Each of the name, the options and the function may be left out. */
function readArguments(args: any[]): Pick<Declaration, 'name' | 'isOnly'> {
  const given = args.slice(0, 3);
  const options = { ...given.find((each) => typeof each === 'object'), ...args[3] };
  const name = options.name ?? (typeof args[0] === 'string' ? args[0] : '');
  return {
    name: String(name || given.find((each) => typeof each === 'function')?.name || '<anonymous>'),
    isOnly: Boolean(options.only),
  };
}
