// Asks the project's own Jest for its settings and its test files, and refuses what workers could not repeat.
import { readingSettings } from '../host-files.ts';
import { jestPackage, requireIn } from './packages.ts';
import type { Config } from './plan.ts';

export interface Project {
  config: Config;
  moduleMap: { toJSON(): unknown };
  tests: string[];
}

export interface Suite {
  globalConfig: Config;
  /** Only those that have tests. */
  projects: Project[];
}

/** Settings with which Jest runs other tests than those that it finds. */
const SELECTING = ['shard', 'filter', 'onlyChanged', 'onlyFailures', 'listTests', 'collectTests'];

export async function readSuite(args: string[]): Promise<Suite> {
  const { version } = requireIn('jest')('./package.json') as { version: string };
  const major = parseInt(version);
  if (major !== 29 && major !== 30) throw new Error(`the fast path knows Jest 29 and 30, and this is ${version}`);

  const { buildArgv } = major === 29 ? requireIn('jest-cli')('./build/run.js') : jestPackage('jest-cli');
  const argv: Config = await buildArgv(args);
  const { globalConfig, configs } = await readingSettings(() =>
    jestPackage('jest-config').readConfigs(argv, argv.projects ?? [process.cwd()]),
  );
  const selecting = SELECTING.find((name) => globalConfig[name]);
  if (selecting) throw new Error(`the tests are chosen with ${selecting}`);

  const projects: Project[] = [];
  for (const config of (configs as Config[]).filter((each) => isSelected(each, argv))) {
    const context = await jestPackage('jest-runtime').default.createContext(config, { maxWorkers: 1, watchman: false });
    const search = new (jestPackage('@jest/core').SearchSource)(context);
    const { tests } = await search.getTestPaths(globalConfig, major === 29 ? undefined : config);
    if (tests.length === 0) continue;
    refuseUnsupported(config);
    projects.push({ config, moduleMap: context.moduleMap, tests: tests.map(({ path }: Config) => path) });
  }
  return { globalConfig, projects };
}

function isSelected({ displayName }: Config, { selectProjects, ignoreProjects }: Config): boolean {
  return (selectProjects?.includes(displayName?.name) ?? true) && !ignoreProjects?.includes(displayName?.name);
}

function refuseUnsupported({ runner, testRunner, runtime, detectLeaks }: Config): void {
  if (!/[\\/]jest-runner[\\/]build[\\/]/.test(runner)) throw new Error('the project has a runner of its own');
  if (!/[\\/]jest-circus[\\/]/.test(testRunner) || process.env['JEST_JASMINE'] === '1') {
    throw new Error('the project has another testRunner than jest-circus');
  }
  if (runtime) throw new Error('the project has a runtime of its own');
  if (detectLeaks) throw new Error('Jest is to detect leaks');
}
