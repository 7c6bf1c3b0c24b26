// What sets one JavaScript test framework apart from another, and the runner that is made from it.
import { globSync } from 'tinyglobby';
import type { Command, Runner, Unit } from '../../engine/runner.ts';
import { UserError } from '../../errors.ts';
import { findProgram, scriptEnvironment, withRuntime } from './package.ts';
import { openNodeSession } from './session.ts';
import type { Step } from './test-script.ts';

export interface Framework {
  /** Also the name of its package, its program and its host in `dist/runtime`. */
  name: string;
  /** The script's arguments as they are for one run of all tests: no watching, no coverage, no rewritten snapshots. */
  plainArguments(args: readonly string[]): string[];
  /** The same for some units only. */
  unitArguments(plain: readonly string[], units: readonly Unit[]): string[];
}

/** `step` is the framework's own in the test script, without the program's name. */
export function frameworkRunner(framework: Framework, root: string, step: Step): Runner {
  const { name } = framework;
  if (!findProgram(root, name)) {
    throw new UserError(`The tests need ${name}, which is not installed. Install the project's packages first.`);
  }
  const plain = framework.plainArguments(step.words.flatMap((word) => expand(word, root)));

  return {
    name,
    command: (copy, units): Command => ({
      program: process.execPath,
      args: [findProgram(copy, name)!, ...(units ? framework.unitArguments(plain, units) : plain)],
      cwd: copy,
      env: scriptEnvironment(copy, step.env),
    }),
    withRuntime,
    open: (place) =>
      openNodeSession(place, {
        host: `${name}-host`,
        args: plain,
        cwd: place.copy,
        env: withRuntime(scriptEnvironment(place.copy, step.env)),
      }),
  };
}

/** As `sh` does it: `**` is no more than `*`, and a pattern that matches nothing stays as it is. */
function expand(word: Step['words'][number], cwd: string): string[] {
  if (typeof word === 'string') return [word];
  const matches = globSync(word.glob, {
    cwd,
    globstar: false,
    braceExpansion: false,
    extglob: false,
    expandDirectories: false,
    onlyFiles: false,
  });
  return matches.length > 0 ? matches.toSorted() : [word.glob];
}
