// Starts a build tool: through the project's wrapper if it has one.
import fs from 'node:fs';
import path from 'node:path';
import type { Command } from '../engine/runner.ts';
import { UserError } from '../errors.ts';
import { onPath } from '../jvm/jdk.ts';

const WINDOWS = process.platform === 'win32';

/** `script` is the extension that the tool's scripts have on Windows. */
export function toolCommand(name: string, script: string, cwd: string, args: readonly string[]): Command {
  const extension = WINDOWS ? script : '';
  const wrapper = path.join(cwd, `${name}w${extension}`);
  const program = fs.existsSync(wrapper) ? wrapper : onPath(name + extension);
  if (!program)
    throw new UserError(`The project is built with ${name}, which is not on the PATH. Install it, or add ${name}w.`);
  if (WINDOWS) return { program: `"${program}"`, args: args.map((arg) => `"${arg}"`), cwd, shell: true };
  // A wrapper often loses its right to be run, on the way through an archive.
  return program === wrapper ? { program: 'sh', args: [wrapper, ...args], cwd } : { program, args, cwd };
}
