// Starts the project's own Vitest, and has its pool start workers. Tested with Vitest 3.2, 4.1 and 5.1.
import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { withSlashes } from '../../../src/slashes.ts';
import { relative } from '../environment.ts';
import { type Host, runHost } from '../host.ts';
import { readingSettings } from '../host-files.ts';
import { unitId } from './units.ts';

interface Project {
  name: string;
  config: Record<string, any>;
  vite: { config: { configFileDependencies: string[] } };
  _teardownGlobalSetup(): Promise<void>;
}

interface Specification {
  project: Project;
  moduleId: string;
  pool: string;
}

interface Vitest {
  config: Record<string, any>;
  projects: Project[];
  pool?: { runTests(specifications: Specification[], invalidates: string[]): Promise<void> };
  getRelevantTestSpecifications(filters: string[]): Promise<Specification[]>;
  runTestSpecifications(specifications: Specification[]): Promise<unknown>;
  initializeGlobalSetup(specifications: Specification[]): Promise<void>;
  invalidateFile(file: string): void;
  getRootProject(): Project;
}

const NODE_POOLS = new Set(['forks', 'threads', 'vmForks', 'vmThreads']);
/** The engine decides how many workers there are. The pool only has to allow them. */
const MOST_WORKERS = 512;
/** Comments that decide how a file's worker is set up. */
const WORKER_PRAGMAS = /@(?:vitest|jest)-environment.*|@module-tag.*/g;
const IN_SOURCE_TESTS = 'import.meta.vitest';

/** Taken before reads are watched, since what is read here is checked again after each edit. */
const { readFileSync } = fs;

void runHost(async (args): Promise<Host> => {
  const { vitest, filter, major } = await readingSettings(() => createVitest(args));
  const all = await vitest.getRelevantTestSpecifications(filter);
  // Type tests are a gate around the tests, and no part of them.
  const specifications = all.filter(({ pool }) => pool !== 'typescript');
  const projects = [...new Set(specifications.map(({ project }) => project))];
  refuseUnsupported(specifications);
  const isolated = projects.every(isIsolated);

  const runner = writeRunner(major);
  for (const { config } of [vitest, ...projects]) configureForTrials(config, runner);
  await vitest.runTestSpecifications([]);
  await vitest.initializeGlobalSetup(specifications);

  // Vitest ends its process over any error in talking to a worker, and the engine kills workers in mid-sentence.
  process.removeAllListeners('unhandledRejection').on('unhandledRejection', () => {});
  process.on('uncaughtException', () => {});

  const byId = new Map(specifications.map((each) => [unitId(each.project.name, relative(each.moduleId)), each]));
  const texts = new Map(specifications.map(({ moduleId }) => [moduleId, fs.readFileSync(moduleId, 'utf8')]));
  const setUp = projects.flatMap(({ config }) => [config.setupFiles, config.globalSetup].flat() as string[]);
  return {
    isolated,
    units: [...byId].map(([id, { project, moduleId }]) => ({
      id,
      files: [relative(moduleId)],
      kind: JSON.stringify([project.name, texts.get(moduleId)!.match(WORKER_PRAGMAS)]),
    })),
    testFiles: [...texts.keys()]
      .filter((file) => !texts.get(file)!.includes(IN_SOURCE_TESTS))
      .concat(setUp)
      .map(relative),
    runWorker(unit, env) {
      Object.assign(process.env, env);
      // A worker that hangs must be killed, and a thread cannot be.
      const specification = Object.assign(byId.get(unit)!, { pool: 'forks' });
      if (major === 3) Object.assign(specification, { 2: { pool: 'forks' } });
      return vitest.pool!.runTests([specification], []);
    },
    forgetEdited: projectsOf(vitest).some(hasGlobalSetup) ? undefined : (files) => forgetEdited(vitest, texts, files),
    // Closing Vitest itself would wait for workers that the engine has killed.
    async close() {
      for (const project of projectsOf(vitest)) {
        await project._teardownGlobalSetup();
      }
    },
  };
});

async function createVitest(args: string[]): Promise<{ vitest: Vitest; filter: string[]; major: number }> {
  Object.assign(process.env, { TEST: 'true', VITEST: 'true', NODE_ENV: process.env.NODE_ENV ?? 'test' });
  const manifest = createRequire(path.resolve('package.json')).resolve('vitest/package.json');
  const { version } = JSON.parse(fs.readFileSync(manifest, 'utf8')) as { version: string };
  const major = parseInt(version);
  if (major < 3 || major > 5) throw new Error(`the fast path knows Vitest 3 to 5, and this is ${version}`);

  const api = await import(pathToFileURL(path.join(path.dirname(manifest), 'dist/node.js')).href);
  const {
    filter,
    options: { exclude, ...options },
  } = api.parseCLI(['vitest', ...args]);
  const quiet = { run: true, watch: false, ui: false, api: false, reporter: undefined, reporters: [{}] };
  const settings = {
    ...options,
    ...quiet,
    coverage: { enabled: false },
    cliExclude: exclude,
  };
  const vitest = await (major < 5 ? api.createVitest('test', settings) : api.createVitest(settings));
  return { vitest, filter, major };
}

function projectsOf(vitest: Vitest): Project[] {
  return [...new Set([...vitest.projects.toReversed(), vitest.getRootProject()])];
}

function hasGlobalSetup({ config }: Project): boolean {
  return [config.globalSetup ?? []].flat().length > 0;
}

/** `listed` has the test files' texts as they were when the units were listed. */
function forgetEdited(vitest: Vitest, listed: ReadonlyMap<string, string>, edited: readonly string[]): boolean {
  const files = edited.map(withSlashes);
  const settings = projectsOf(vitest).flatMap(({ vite }) => vite.config.configFileDependencies);
  const marksOf = (text = ''): string => String([text.includes(IN_SOURCE_TESTS), text.match(WORKER_PRAGMAS)]);
  const isListedAlike = (file: string): boolean => {
    const text = readFileSync(file, 'utf8');
    return listed.has(file) ? marksOf(text) === marksOf(listed.get(file)) : !text.includes(IN_SOURCE_TESTS);
  };
  if (vitest.config.related || files.some((file) => settings.includes(file) || !isListedAlike(file))) return false;
  for (const file of files) vitest.invalidateFile(file);
  return true;
}

function refuseUnsupported(specifications: Specification[]): void {
  for (const { pool, project } of specifications) {
    if (pool === 'browser') throw new Error('the tests run in a browser');
    if (!NODE_POOLS.has(pool)) throw new Error('the project has a pool of its own');
    if (project.config.runner) throw new Error('the project has a runner of its own');
    if (project.config.experimental?.viteModuleRunner === false) throw new Error("Vite's module runner is off");
  }
}

function isIsolated({ config }: Project): boolean {
  const pool = config.poolOptions?.[config.pool] ?? {};
  return config.isolate !== false && pool.isolate !== false && !pool.singleFork && !pool.singleThread;
}

function configureForTrials(config: Record<string, any>, runner: string): void {
  const execArgv = config.poolOptions?.[config.pool]?.execArgv;
  Object.assign(config, { runner, bail: 0, isolate: true, fileParallelism: true, maxWorkers: MOST_WORKERS });
  if (config.poolOptions) config.poolOptions = { forks: { execArgv, minForks: 0, maxForks: MOST_WORKERS } };
  else config.minWorkers = 0;
}

/** The module lies in the project's copy, so that it imports the very Vitest that the worker runs. */
function writeRunner(major: number): string {
  const file = path.resolve('node_modules/.allele/vitest-runner.mjs');
  const runtime = JSON.stringify(path.join(__dirname, 'vitest-runner.cjs'));
  const imports =
    major < 5
      ? `import { VitestTestRunner as TestRunner } from 'vitest/runners';
         import { getFn, getHooks } from 'vitest/suite';`
      : `import { TestRunner } from 'vitest';
         const { getTestFn: getFn, getSuiteHooks: getHooks } = TestRunner;`;
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(
    file,
    `import { createRequire } from 'node:module';
     import { vi } from 'vitest';
     import { startTests } from 'vitest/internal/browser';
     ${imports}
     export default createRequire(${runtime})(${runtime}).loopingRunner({ TestRunner, startTests, getFn, getHooks, vi });`,
  );
  return withSlashes(file);
}
