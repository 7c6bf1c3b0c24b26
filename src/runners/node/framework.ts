// What sets one JavaScript test framework apart from another, and the runner that is made from it.
import { globSync } from 'tinyglobby';
import type { Command, Runner, Unit } from '../../engine/runner.ts';
import { type Overrides, withNodeArgs } from './overrides.ts';
import { requireProgram, scriptEnvironment, withRuntime } from './package.ts';
import { openNodeSession } from './session.ts';
import type { Step } from './test-script.ts';

export interface Framework {
  /** Also the name of its host in `dist/runtime` and, as a rule, of its package and its program. */
  name: string;
  /** Its arguments, if a step of the test script runs it. By default, what follows its name. */
  argumentsIn?(words: Step['words']): Step['words'] | undefined;
  /** What `argumentsIn` keeps before the arguments proper. */
  leadingArguments?: readonly string[];
  /** The script's arguments as they are for one run of all tests: no watching, no coverage, no rewritten snapshots. */
  plainArguments(args: readonly string[]): string[];
  /** The same for some units only. */
  unitArguments(plain: readonly string[], units: readonly Unit[]): string[];
  /** What Node is given to run it with these arguments. By default, its package's program comes first. */
  launch?(folder: string, args: readonly string[]): string[];
  /** What its host is given. By default, the plain arguments. */
  hostArguments?(plain: readonly string[]): string[];
}

/** The framework's arguments in a step of the test script, if that step runs it. */
export function argumentsOf(framework: Framework, { words }: Step): Step['words'] | undefined {
  if (framework.argumentsIn) return framework.argumentsIn(words);
  return words[0] === framework.name ? words.slice(1) : undefined;
}

/** `step` is the framework's own in the test script, without the program's name. */
export function frameworkRunner(framework: Framework, root: string, step: Step, overrides: Overrides = {}): Runner {
  const { name, leadingArguments = [] } = framework;
  const words = overrides.runnerArgs ? [...leadingArguments, ...overrides.runnerArgs] : step.words;
  const env = withNodeArgs(step.env, overrides);
  const launch = framework.launch ?? ((folder, args) => [requireProgram(folder, name), ...args]);
  const plain = framework.plainArguments(words.flatMap((word) => expand(word, root)));
  // A missing package is better reported now than from a scratch copy.
  launch(root, plain);

  return {
    name,
    command: (copy, units): Command => ({
      program: process.execPath,
      args: launch(copy, units ? framework.unitArguments(plain, units) : plain),
      cwd: copy,
      env: scriptEnvironment(copy, env),
    }),
    withRuntime,
    open: (place) =>
      openNodeSession(place, {
        host: `${name}-host`,
        args: framework.hostArguments?.(plain) ?? plain,
        cwd: place.copy,
        env: withRuntime(scriptEnvironment(place.copy, env)),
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
