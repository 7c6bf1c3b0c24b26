// Times one whole process in a project, with nothing cached.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { watchMemory } from './memory.ts';

export interface Measurement {
  status: number | null;
  seconds: number;
  peakBytes: number | undefined;
}

const CACHES = [
  '.allele',
  '.stryker-tmp',
  ...['.cache', '.vite', '.vite-temp', '.vitest-cache'].map((name) => `node_modules/${name}`),
];

/** Runs `command` in `root`, with its output going to the file `log`. */
export async function measure(
  [command, ...args]: [string, ...string[]],
  root: string,
  log: string,
): Promise<Measurement> {
  for (const cache of CACHES) fs.rmSync(path.join(root, cache), { recursive: true, force: true });
  const temporary = fs.mkdtempSync(path.join(os.tmpdir(), 'allele-bench-'));
  const output = fs.openSync(log, 'w');
  try {
    const started = performance.now();
    const child = spawn(command, args, {
      cwd: root,
      env: coldEnvironment(root, temporary),
      stdio: ['ignore', output, output],
    });
    const stopWatching = child.pid === undefined ? undefined : watchMemory(child.pid);
    const [status] = await once(child, 'exit');
    return { status, seconds: (performance.now() - started) / 1000, peakBytes: stopWatching?.() };
  } finally {
    fs.closeSync(output);
    fs.rmSync(temporary, { recursive: true, force: true, maxRetries: 3 });
  }
}

/** Jest's cache and Node's compile cache lie in the temporary folder, so a new one empties both. */
function coldEnvironment(root: string, temporary: string): NodeJS.ProcessEnv {
  const bins = [path.join(root, 'node_modules/.bin'), path.dirname(process.execPath), process.env.PATH];
  return {
    ...process.env,
    PATH: bins.join(path.delimiter),
    TMPDIR: temporary,
    XDG_CACHE_HOME: temporary,
    ALLELE_SCRATCH: temporary,
    NODE_COMPILE_CACHE: undefined,
  };
}
