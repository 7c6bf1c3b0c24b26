// What the engine has told this process through its environment.
import { variables } from '../../src/engine/variables.ts';
import { relativePath } from '../../src/slashes.ts';

export { variables };

/** What a child process or a thread must be given, whatever else the tests put in its environment. */
export const inherited: Record<string, string | undefined> = Object.fromEntries(
  [variables.slots, variables.mutants, variables.notes].map((name) => [name, process.env[name]]),
);

const copy = process.env[variables.copy]!;

/** A file of the scratch copy, as the engine names it. */
export const relative = (file: string): string => relativePath(copy, file);
