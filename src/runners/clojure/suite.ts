// How a Clojure project's tests start on the JVM.
import fs from 'node:fs';
import path from 'node:path';
import type { Settings } from '../../config/settings.ts';
import { type Item, itemsOf } from '../../edn/items.ts';
import { read } from '../../edn/reader.ts';
import { start } from '../../engine/processes.ts';
import type { Command } from '../../engine/runner.ts';
import { UserError } from '../../errors.ts';
import { onPath } from '../../jvm/jdk.ts';

export type Request = Pick<Settings, 'root' | 'runner' | 'runnerArgs' | 'testRoots'>;

export interface Suite {
  name: string;
  /** The plain test command. */
  command(copy: string): Command;
  /** Missing where a worker cannot do what the command does. */
  launch?: Launch | undefined;
}

/** What the plain command comes down to. */
export interface Launch {
  /** Its entries are absolute, or relative to the project. */
  classPath(signal: AbortSignal): Promise<string[]>;
  javaOptions: readonly string[];
  /** The arguments of `clojure.main`. */
  args: readonly string[];
  /** Relative to the project. */
  testFiles: readonly string[];
  /** Other files that the tests rest on, and that no worker sees them load. */
  builtFrom?: readonly string[];
}

export function hasFile(root: string, file: string): boolean {
  return fs.existsSync(path.join(root, file));
}

export function textOf(root: string, file: string): string {
  return fs.readFileSync(path.join(root, file), 'utf8').replace(/^\uFEFF/, '');
}

/** A file's top-level forms, or none if it is missing. */
export function formsOf(root: string, file: string): Item[] {
  return hasFile(root, file) ? itemsOf(read({ file, text: textOf(root, file) }).forms) : [];
}

/** `file` is what shows that the tests need the program. */
export function requireLauncher(name: string, file: string, what: string): string {
  const found = onPath(name) ?? onPath(`${name}.exe`);
  if (found) return found;
  throw new UserError(
    `${file}: its tests need ${what}, but there is no "${name}" on the PATH. Install it, or give --test-command.`,
  );
}

/** Has a build tool print the class path. It runs once, in the project itself, where relative dependencies resolve. */
export function classPathFrom(command: Command, file: string): Launch['classPath'] {
  let known: string[] | undefined;
  return async (signal) => {
    if (known) return known;
    const program = start(command, { signal });
    let printed = '';
    program.child.stdout!.on('data', (text: string) => (printed += text));
    const status = await program.ended;
    signal.throwIfAborted();
    if (status === 0) return (known = printed.trim().split(/\r?\n/).at(-1)!.split(path.delimiter));
    const lines = program
      .output()
      .trim()
      .split(/\r?\n/)
      .filter((line) => !/^\s+at /.test(line));
    throw new UserError(`${file}: the class path of its tests cannot be worked out:\n${lines.slice(-12).join('\n')}`);
  };
}

export function wordsIn(variable: string): string[] {
  return process.env[variable]?.match(/\S+/g) ?? [];
}
