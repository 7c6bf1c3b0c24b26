// The parts of a Vitest worker that the loop touches. Tested with Vitest 3.2, 4.1 and 5.1.

export interface Task {
  type: 'test' | 'suite';
  name: string;
  mode: string;
  tasks?: Task[];
  retry?: unknown;
  onFailed?: unknown[];
  result?: { state: string; errors?: unknown[] };
}

interface LoadedModule {
  promise?: unknown;
  exports?: unknown;
  evaluated?: boolean;
  importers?: Set<string>;
  meta?: { externalize?: string } | undefined;
  /** Vitest 3 only. */
  externalize?: string;
}

interface Environment {
  name: string;
  setup(realm: object, options: object): Promise<{ teardown(realm: object): unknown }>;
}

export interface WorkerState {
  filepath: string;
  rpc: Record<string, (...args: unknown[]) => unknown>;
  environment: Environment;
  config: { environmentOptions?: object; snapshotOptions: { updateSnapshot: string } };
  ctx: { files: object[]; projectName?: string; environment: { name: string; options?: object | null } };
  evaluatedModules?: { idToModuleMap: Map<string, LoadedModule> };
  /** Vitest 3 only. */
  moduleCache?: Map<string, LoadedModule>;
}

interface ModuleRunner {
  mocker: { reset(): void };
  /** Evaluates one module. Vitest 3 passes its path where later versions pass its node. */
  directRequest(url: string, module: string | { id: string; file?: string }, ...rest: unknown[]): unknown;
}

export interface TestRunner {
  moduleRunner?: ModuleRunner;
  /** Vitest 3 only. */
  __vitest_executor?: ModuleRunner;
  snapshotClient: { clear(): void; getSnapshotState(file: string): { uncheckedCount: number } };
  importFile(file: string, source: string): unknown;
  onBeforeRunTask(test: Task): Promise<void>;
  onAfterRunTask(test: Task): void;
  onAfterRunSuite(suite: Task): Promise<void>;
}

/** What the project's own Vitest exports, under the same names for every version. */
export interface Vitest {
  TestRunner: new (...args: unknown[]) => TestRunner;
  startTests(files: object[], runner: object): Promise<Task[]>;
  getHooks(suite: Task): Record<string, unknown[]> | undefined;
  getFn(test: Task): () => unknown;
  vi: Record<'useRealTimers' | 'restoreAllMocks' | 'unstubAllGlobals' | 'unstubAllEnvs' | 'resetConfig', () => void>;
}

export function workerState(): WorkerState {
  return (globalThis as unknown as { __vitest_worker__: WorkerState }).__vitest_worker__;
}

export function mockerOf(runner: TestRunner): ModuleRunner['mocker'] {
  return (runner.moduleRunner ?? runner.__vitest_executor)!.mocker;
}

export function watchEvaluations(runner: TestRunner, evaluating: (id: string) => void): void {
  const modules = (runner.moduleRunner ?? runner.__vitest_executor)!;
  const { directRequest } = modules;
  modules.directRequest = (url, module, ...rest) => {
    evaluating(
      typeof module === 'string' ? module : module.id.startsWith('file:') ? module.id : (module.file ?? module.id),
    );
    return directRequest.call(modules, url, module, ...rest);
  };
}

export function loadedModules(): Map<string, LoadedModule> {
  const state = workerState();
  return state.evaluatedModules?.idToModuleMap ?? state.moduleCache!;
}

/** Keeps the module's transformed code, so that loading it again needs no word with the main process. */
export function unload(module: LoadedModule): void {
  module.promise = module.exports = undefined;
  module.evaluated = false;
  module.importers?.clear();
}
