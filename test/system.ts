// Finds the programs that some tests need. Such a test is skipped where one is missing, except in CI.
import fs from 'node:fs';
import path from 'node:path';
import type { TestContext } from 'vitest';

export function needProgram({ skip }: Pick<TestContext, 'skip'>, ...names: string[]): string {
  const folders = (process.env.PATH ?? '').split(path.delimiter);
  const found = names.flatMap((name) => folders.map((folder) => path.join(folder, name))).find(fs.existsSync);
  if (found) return found;
  if (process.env.CI) throw new Error(`This test needs ${names[0]} on the PATH.`);
  return skip(`needs ${names[0]} on the PATH`);
}

export function isAlive(pid: number) {
  try {
    process.kill(pid, 0);
    // A process that nobody has waited for yet is dead all the same.
    return process.platform !== 'linux' || !/\) Z /.test(fs.readFileSync(`/proc/${pid}/stat`, 'utf8'));
  } catch {
    return false;
  }
}
