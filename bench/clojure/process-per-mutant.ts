// Times clj-mutate's method: a real edit, a new JVM and the whole suite for each mutant, several at a time.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import type { Change } from '../../src/reports/change.ts';

const TIMEOUT_FACTOR = 10;

export interface Trial {
  change: Change;
  seconds: number;
  outcome: 'passed' | 'failed' | 'hung';
}

export interface Method {
  root: string;
  command: [string, ...string[]];
  /** How long the command takes with no mutant. */
  plainSeconds: number;
  workers: number;
}

export async function tryEach(
  changes: readonly Change[],
  { root, command, plainSeconds, workers }: Method,
): Promise<Trial[]> {
  const queue = [...changes];
  const trials: Trial[] = [];
  const [program, ...args] = command;

  async function work(): Promise<void> {
    const cwd = fs.mkdtempSync(path.join(os.tmpdir(), 'allele-bench-'));
    fs.cpSync(root, cwd, { recursive: true });
    for (let change; (change = queue.shift());) {
      const file = path.join(cwd, change.file);
      fs.writeFileSync(file, change.before + change.replacement + change.after);
      const began = performance.now();
      const timeout = Math.round(plainSeconds * 1000 * TIMEOUT_FACTOR);
      const [status] = await once(
        spawn(program, args, { cwd, stdio: 'ignore', timeout, killSignal: 'SIGKILL' }),
        'exit',
      );
      const outcome = status === 0 ? 'passed' : status === null ? 'hung' : 'failed';
      trials.push({ change, outcome, seconds: (performance.now() - began) / 1000 });
      fs.writeFileSync(file, change.before + change.original + change.after);
    }
    fs.rmSync(cwd, { recursive: true });
  }
  await Promise.all(Array.from({ length: workers }, work));
  return trials;
}
