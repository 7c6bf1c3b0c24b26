// Every option of a run. The flags, the keys of `allele.yaml`, its JSON schema and the docs all come from this table.
import { UserError } from '../errors.ts';
import { didYouMean } from '../mutants/spelling.ts';
import { FORMATS, type Output, outputs } from './formats.ts';
import { commandLine, count, factor, lineRanges, name, names, oneOf, pathList, percentage, yesOrNo } from './values.ts';
import { shard, type ValueKind, words } from './values.ts';

export interface Option<Value = unknown> {
  kind: ValueKind<Value>;
  description: string;
  /** A value as it would be written in `allele.yaml`. */
  example: string;
  /** Stands for the value in help. An option without one is a switch. */
  placeholder?: string;
  default?: Value;
  /** The default in words, for help and docs. */
  defaultText?: string;
}

export const options = {
  paths: {
    kind: pathList,
    description: 'files, folders, globs or file:10-20 to mutate; a leading ! excludes',
    example: "[src, '!src/generated']",
    default: [],
    defaultText: 'every source',
  },
  scan: {
    kind: yesOrNo,
    description: 'count the mutants, and run no test',
    example: 'false',
    default: false,
  },
  operators: {
    kind: names,
    placeholder: 'list',
    description: 'operator ids, namespaces and sets; a leading - removes',
    example: '[defaults]',
    default: ['defaults'],
    defaultText: 'defaults',
  },
  filters: {
    kind: names,
    placeholder: 'list',
    description: "filters to turn on, such as a plugin's; a leading - turns one off",
    example: '[defaults]',
    default: ['defaults'],
    defaultText: 'defaults',
  },
  plugins: {
    kind: names,
    placeholder: 'list',
    description: 'rules files and modules that add operators and filters: paths from the project, or packages',
    example: '[]',
    default: [],
  },
  mutation: {
    kind: names,
    placeholder: 'ids',
    description: 'try only the mutants with these ids',
    example: '[]',
    default: [],
  },
  lines: {
    kind: lineRanges,
    placeholder: 'ranges',
    description: 'try only the mutants that start on these lines, such as 7,10-20',
    example: '[7, 10-20]',
    default: [],
  },
  since: {
    kind: { ...name, expected: 'a branch, tag or commit' } as ValueKind<string>,
    placeholder: 'ref',
    description: 'try only the mutants whose lines or tests have changed since the merge base with this git ref',
    example: 'origin/main',
  },
  shard: {
    kind: shard,
    placeholder: 'i/n',
    description: 'try only this part of the mutants, for "allele merge" to join with the others',
    example: '1/4',
  },
  mutateAll: {
    kind: yesOrNo,
    description: 'try every mutant again, whatever earlier runs found or accepted',
    example: 'false',
    default: false,
  },
  sinceLastRun: {
    kind: yesOrNo,
    description: 'keep the verdicts whose grounds are unchanged, as is done anyway unless mutateAll is set',
    example: 'false',
    default: false,
  },
  watch: {
    kind: yesOrNo,
    description: 'keep running, and after each save show what has changed',
    example: 'false',
    default: false,
  },
  updateManifest: {
    kind: yesOrNo,
    description: 'run no test, and accept the chosen code as it is: its mutants are Ignored until it is rewritten',
    example: 'false',
    default: false,
  },
  mutationWarning: {
    kind: count,
    placeholder: 'n',
    description: 'mark the files that have more mutants than this',
    example: '100',
    default: 100,
    defaultText: '100',
  },
  ignoreStatic: {
    kind: yesOrNo,
    description: 'set aside the mutants that are reached only outside tests, as when a module loads',
    example: 'false',
    default: false,
  },
  typecheck: {
    kind: yesOrNo,
    description: "leave out of the score the mutants that the project's TypeScript rejects",
    example: 'false',
    default: false,
  },
  tsconfig: {
    kind: name,
    placeholder: 'file',
    description: 'the file that --typecheck reads, relative to the project',
    example: 'tsconfig.json',
    default: 'tsconfig.json',
    defaultText: 'tsconfig.json',
  },
  maxWorkers: {
    kind: count,
    placeholder: 'n',
    description: 'how many test workers may run at once',
    example: '4',
    defaultText: 'one for each core, and up to four while the tests mostly wait',
  },
  timeoutFactor: {
    kind: factor,
    placeholder: 'n',
    description: 'a test hangs once it computes for this many times its usual time',
    example: '10',
    default: 10,
    defaultText: '10',
  },
  threshold: {
    kind: percentage,
    placeholder: 'percent',
    description: 'the lowest score that exits 0; without it, any undetected mutant exits 3',
    example: '80',
  },
  runner: {
    kind: name,
    placeholder: 'name',
    description: 'the test runner',
    example: 'vitest',
    defaultText: 'detected',
  },
  runnerArgs: {
    kind: words,
    placeholder: 'args',
    description: "the runner's arguments, in place of those in the test script",
    example: '[--config, vitest.unit.config.ts]',
  },
  testCommand: {
    kind: commandLine,
    placeholder: 'command',
    description: 'a shell command that runs the tests, for a runner that has no fast path',
    example: 'npx jasmine',
    defaultText: 'from the test script',
  },
  buildCommand: {
    kind: commandLine,
    placeholder: 'command',
    description: 'a shell command that must run before the tests, once for all mutants',
    example: 'npm run build',
    defaultText: 'from the test script',
  },
  coverage: {
    kind: oneOf('off', 'all', 'per-test'),
    placeholder: 'mode',
    description: 'per-test runs the tests that reach a mutant, all runs every test if any does, off runs every test',
    example: 'per-test',
    default: 'per-test',
    defaultText: 'per-test',
  },
  coverageCommand: {
    kind: commandLine,
    placeholder: 'command',
    description:
      'a shell command that writes LCOV for the tests of --test-command; lines that it shows as not run get no trial',
    example: 'npx c8 --reporter lcovonly jasmine',
  },
  reuseLcov: {
    kind: yesOrNo,
    description: 'use the LCOV file that --coverage-command last made, even if it is stale',
    example: 'false',
    default: false,
  },
  testRoots: {
    kind: names,
    placeholder: 'folders',
    description: 'the folders that hold the tests, relative to the project, where their names do not show it',
    example: '[checks]',
    default: [],
  },
  inPlace: {
    kind: yesOrNo,
    description: "change the project's own files while the run lasts, for tests that cannot run in a copy",
    example: 'false',
    default: false,
  },
  format: {
    kind: outputs,
    placeholder: 'list',
    description: `any of ${FORMATS.join(', ')}; each is printed, or with :file written there`,
    example: '[text, sarif:allele.sarif]',
    default: [{ format: 'text' }] as readonly Output[],
    defaultText: 'text',
  },
} satisfies Record<string, Option>;

type Table = typeof options;
export type OptionKey = keyof Table;
type ValueOf<Key extends OptionKey> = NonNullable<ReturnType<Table[Key]['kind']['read']>>;
type KeyWithDefault = { [Key in OptionKey]: Table[Key] extends { default: unknown } ? Key : never }[OptionKey];

/** The options that were given in one place. */
export type GivenValues = { [Key in OptionKey]?: ValueOf<Key> };
/** All options, once defaults are filled in. */
export type OptionValues = GivenValues & { [Key in KeyWithDefault]: ValueOf<Key> };

export const optionEntries = Object.entries(options) as [OptionKey, Option][];
export const optionKeys = Object.keys(options) as OptionKey[];
export const defaults = Object.fromEntries(optionEntries.map(([key, option]) => [key, option.default])) as OptionValues;

export function isOptionKey(key: string): key is OptionKey {
  return Object.hasOwn(options, key);
}

export function flagOf(key: string): string {
  return `--${key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
}

/** How an option is written on the command line. */
export function usageOf(key: OptionKey): string {
  if (key === 'paths') return '[paths...]';
  const { placeholder }: Option = options[key];
  return placeholder ? `${flagOf(key)} <${placeholder}>` : flagOf(key);
}

/** Checks options as the user gave them. `nameOf` says how a message should point at one. */
export function readOptions(given: object, nameOf: (key: string) => string): GivenValues {
  const entries = Object.entries(given).filter(([, input]) => input !== undefined);
  return Object.fromEntries(
    entries.map(([key, input]) => {
      if (!isOptionKey(key)) throw new UserError(`${nameOf(key)} is not an option.${didYouMean(key, optionKeys)}`);
      return [key, readValue<unknown>(options[key].kind, input, nameOf(key))];
    }),
  );
}

export function readValue<Value>(kind: ValueKind<Value>, input: unknown, subject: string): Value {
  const value = kind.read(input);
  if (value === undefined) throw badValue(kind, input, subject);
  return value;
}

export function badValue(kind: ValueKind<unknown>, input: unknown, subject: string): UserError {
  const hint = didYouMean(String(input), kind.choices ?? []);
  return new UserError(`${subject} must be ${kind.expected}, not ${JSON.stringify(input)}.${hint}`);
}
