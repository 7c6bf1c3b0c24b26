// Starts a worker for a runner that has no pool of processes to start one from.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';

const KEPT_OUTPUT = 2000;

export interface WorkerCommand {
  nodeOptions: readonly string[];
  /** The worker's name in `dist/runtime`. */
  name: string;
  args: readonly string[];
  env: Record<string, string>;
}

/** Settles when the process has ended. If it has complained, that is the error. */
export async function runWorkerProcess({ nodeOptions, name, args, env }: WorkerCommand): Promise<void> {
  const entry = path.join(path.dirname(process.argv[1]!), `${name}.cjs`);
  const child = spawn(process.execPath, [...nodeOptions, entry, ...args], {
    env: { ...process.env, ...env },
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  let output = '';
  child.stderr.setEncoding('utf8').on('data', (text: string) => (output = (output + text).slice(-KEPT_OUTPUT)));
  await once(child, 'close');
  if (output.trim()) throw new Error(output.trim());
}
