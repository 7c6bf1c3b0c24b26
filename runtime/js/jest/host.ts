// Does the part of Jest's main process: reads the settings, runs the global set-up, and starts workers.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import type { Duplex } from 'node:stream';
import { relative, variables } from '../environment.ts';
import { type Host, runHost } from '../host.ts';
import { diagnoser, reportsDiagnostics } from './diagnostics.ts';
import { atOriginal } from './paths.ts';
import { type Config, type Plan, TRANSFORM_LINE } from './plan.ts';
import { readSuite, type Suite } from './suite.ts';
import { createTransformers, type Transformers } from './transformers.ts';

const WARM_UP_DELAY_MS = 10;

const planFile = path.join(path.dirname(process.env[variables.notes]!), 'jest-plan.json');

void runHost(async (args): Promise<Host> => {
  process.env.NODE_ENV ??= 'test';
  const suite = await readSuite(args);
  const plan = planOf(suite);
  const configs = suite.projects.map(({ config }) => config);
  const transformers = createTransformers(configs);
  fs.writeFileSync(planFile, JSON.stringify(plan));
  await runGlobalHooks('globalSetup', suite, transformers);

  const setUp = [suite.globalConfig, ...configs].flatMap((config) =>
    [config.globalSetup, config.globalTeardown, config.setupFiles, config.setupFilesAfterEnv].flat().filter(Boolean),
  );
  return {
    isolated: true,
    units: Object.entries(plan.units).map(([id, { name }]) => ({ id, files: [name], kind: 'jest' })),
    testFiles: [...suite.projects.flatMap(({ tests }) => tests), ...setUp].map(relative),
    runWorker(unit, env) {
      const worker = spawn(process.execPath, [path.join(__dirname, 'jest-worker.cjs'), planFile, unit], {
        env: { ...process.env, ...env, JEST_WORKER_ID: '1' },
        stdio: ['ignore', 'ignore', 'inherit', 'pipe'],
      });
      transformers.attend(worker.stdio[TRANSFORM_LINE] as Duplex);
      // The worker takes a while to start, and by then the other workers have been asked for too.
      setTimeout(() => transformers.warmUp(plan.units[unit]!), WARM_UP_DELAY_MS);
      return once(worker, 'exit');
    },
    compileError: configs.some(reportsDiagnostics) ? diagnoser(configs, transformers) : undefined,
    forgetEdited: canForget(suite) ? transformers.forget : undefined,
    close: () => runGlobalHooks('globalTeardown', suite, transformers),
  };
});

/** Not where a file's content decides more than its own transform: which tests there are, or what others compile to. */
function canForget({ globalConfig, projects }: Suite): boolean {
  const configs = projects.map(({ config }) => config);
  if ([globalConfig, ...configs].some((each) => each.globalSetup || each.globalTeardown)) return false;
  return !globalConfig.findRelatedTests && !configs.some(({ haste }) => haste.hasteImplModulePath);
}

function planOf({ globalConfig, projects }: Suite): Plan {
  const files = projects.flatMap(({ tests }, project) =>
    tests.toSorted().map((file) => ({ project, path: file, name: relative(file) })),
  );
  return {
    // The engine relies on tests that run in the order of their positions.
    globalConfig: { ...globalConfig, randomize: false },
    projects: projects.map(({ config, moduleMap }) => ({
      config: { ...withRealPaths(config), testLocationInResults: false },
      moduleMap: moduleMap.toJSON(),
    })),
    units: Object.fromEntries(files.map((file) => [`${file.project}:${file.name}`, file])),
  };
}

/** Jest follows the copy's links to packages, so a pattern like `<rootDir>/node_modules` must match where they lead. */
function withRealPaths(config: Config): Config {
  const both = (patterns?: string[]): string[] | undefined =>
    patterns && [...new Set([...patterns, ...atOriginal(patterns)])];
  return {
    ...config,
    transformIgnorePatterns: both(config.transformIgnorePatterns),
    unmockedModulePathPatterns: both(config.unmockedModulePathPatterns),
  };
}

async function runGlobalHooks(
  name: 'globalSetup' | 'globalTeardown',
  { globalConfig, projects }: Suite,
  transformers: Transformers,
): Promise<void> {
  if (projects.length === 0) return;
  const files: (string | undefined)[] = projects.map(({ config }) => config[name]);
  for (const file of new Set([...files, globalConfig[name]])) {
    if (!file) continue;
    const project = Math.max(files.indexOf(file), 0);
    const transformer = await transformers.of(project);
    await transformer.requireAndTranspileModule(file, (hook: (...configs: Config[]) => unknown) =>
      hook(globalConfig, projects[project]!.config),
    );
  }
}
