// Reads the project's Mocha settings, and starts workers with them.
import { relative } from '../environment.ts';
import { type Host, runHost } from '../host.ts';
import { readingSettings } from '../host-files.ts';
import { localFiles, splitPreloads } from '../native/preloads.ts';
import { runWorkerProcess } from '../native/worker-process.ts';
import { collectFiles, loadOptions, version } from './internals.ts';

const UNIT = 'mocha';

void runHost(async (args): Promise<Host> => {
  const major = parseInt(version);
  if (major < 10 || major > 12) throw new Error(`the fast path knows Mocha 10 to 12, and this is ${version}`);
  const { options, nodeOptions: given } = await readingSettings(() => loadOptions(args));
  if (options['pass-on-failing-test-suite']) throw new Error('the project has Mocha pass when its tests fail');
  const { options: nodeOptions, setUp } = splitPreloads(given);
  const files = collectFiles(options).map(relative);
  const setUpFiles = localFiles([...(options.require ?? []), ...setUp.map(({ specifier }) => specifier)]);

  return {
    units: [{ id: UNIT, files, kind: UNIT }],
    testFiles: [...files, ...setUpFiles.map(relative)],
    // A worker runs all files in one process, where `--parallel` deals them out to several.
    isolated: !options.parallel,
    runWorker: (unit, env) => runWorkerProcess({ nodeOptions, name: 'mocha-worker', args: [unit, ...args], env }),
    forgetEdited: () => true,
    close: async () => {},
  };
});
