// Any shell command as a runner. Each trial is a new run of it.
import type { Command, Environment, Runner } from '../../engine/runner.ts';
import { scriptEnvironment, withRuntime } from '../node/package.ts';

/** `line` as a package's script would run it in `folder`. */
export function shellCommand(line: string, folder: string, env: Environment = {}): Command {
  return { program: line, args: [], shell: true, cwd: folder, env: scriptEnvironment(folder, env) };
}

export function commandRunner(line: string, env: Environment = {}): Runner {
  return {
    name: `"${line}"`,
    command: (copy) => shellCommand(line, copy, env),
    withRuntime,
    open: async () => ({ unavailable: 'Allele has no fast path for this command' }),
  };
}
