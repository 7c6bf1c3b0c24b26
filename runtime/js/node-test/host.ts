// Takes the place of the parent process of `node --test`: finds the test files, and starts workers for them.
import fs from 'node:fs';
import type { Plan } from '../../../src/runners/node-test/plan.ts';
import { relative } from '../environment.ts';
import { type Host, runHost } from '../host.ts';
import { localFiles, splitPreloads } from '../native/preloads.ts';
import { runWorkerProcess } from '../native/worker-process.ts';
import { findTestFiles } from './files.ts';
import type { Settings } from './worker.ts';

const NEWEST_NODE = 26;
/** Options by which the parent process does more than start a process for each file. */
const UNSUPPORTED =
  /^--(test-(shard|global-setup|random)|(experimental-)?test-isolation=none|(experimental-)?(default-)?config-file)/;
const FORCE_EXIT = '--test-force-exit';
/** The options of tsx itself, and the variables that they set. */
const TSX_OPTIONS: Record<string, string> = { '--tsconfig': 'TSX_TSCONFIG_PATH', '--no-cache': 'TSX_DISABLE_CACHE' };

void runHost(async ([text]): Promise<Host> => {
  const plan = JSON.parse(text!) as Plan;
  if (parseInt(process.versions.node) > NEWEST_NODE)
    throw new Error(`the fast path knows no Node after ${NEWEST_NODE}`);
  const unsupported = plan.options.find((option) => UNSUPPORTED.test(option));
  if (unsupported) throw new Error(`the fast path does not support ${unsupported}`);
  const found = findTestFiles(plan);
  if (found.length === 0) throw new Error('no test file was found');
  if (found.some((file) => fs.statSync(file).isDirectory())) throw new Error('a folder is named as a test file');

  const files = found.map(relative);
  const { options, setUp } = splitPreloads(plan.tsx ? withTsx(plan.options) : plan.options);
  const nodeOptions = options.filter((option) => option !== FORCE_EXIT);
  return {
    units: files.map((file) => ({ id: file, files: [file], kind: '' })),
    testFiles: [...files, ...localFiles(setUp.map(({ specifier }) => specifier)).map(relative)],
    isolated: true,
    runWorker(firstUnit, env) {
      const settings: Settings = { firstUnit, setUp, forcesExit: options.includes(FORCE_EXIT) };
      return runWorkerProcess({
        nodeOptions,
        name: 'node-test-worker',
        args: [JSON.stringify(settings)],
        env: { ...env, NODE_TEST_CONTEXT: 'child-v8', NODE_TEST_WORKER_ID: '1' },
      });
    },
    forgetEdited: () => true,
    close: async () => {},
  };
});

/** Does what the `tsx` program does before it starts Node. */
function withTsx(options: readonly string[]): string[] {
  const forNode = options.filter((option) => {
    const [name, value = '1'] = option.split(/=(.*)/s);
    const variable = TSX_OPTIONS[name!];
    if (variable) process.env[variable] = value;
    return !variable;
  });
  return ['--import=tsx', ...forNode];
}
