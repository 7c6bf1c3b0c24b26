// What each of Stryker's options means here. The translation and its page in the docs both come from this table.
import { availableParallelism } from 'node:os';
import type { Output } from '../formats.ts';
import { defaults } from '../options.ts';
import type { Translated } from '../settings.ts';
import { commandLine, count, name, oneOf, percentage, readNumber, type ValueKind, yesOrNo } from '../values.ts';
import { pathsToMutate } from './patterns.ts';
import { type Reader, strings } from './reader.ts';
import { chooseRunner } from './runners.ts';

export interface Row {
  /** The options that the row reads, in groups, each with its meaning in Markdown. */
  meanings: Record<string, string>;
  /** Left out where the options have no effect. */
  translate?(reader: Reader): Translated | Promise<Translated>;
}

const workers: ValueKind<number> = {
  ...count,
  expected: 'a whole number, 1 or more, or a percentage such as "50%"',
  read(input) {
    const share = typeof input === 'string' && input.endsWith('%') ? percentage.read(input.slice(0, -1)) : undefined;
    return share === undefined ? count.read(input) : Math.max(1, Math.round((availableParallelism() * share) / 100));
  },
};

const amount: ValueKind<number> = {
  expected: 'a number, 0 or more',
  read: (input) => readNumber(input, (value) => value >= 0),
  schema: (z) => z.number().min(0),
};

export const sourcesRow: Row = {
  meanings: {
    mutate:
      'The paths, by the rules of Stryker: patterns apply in order, and a range takes the mutants wholly inside it. A glob leaves out what git ignores.',
    ignorePatterns: 'Keeps files out of the globs of `mutate` and `testFiles`. The scratch copy still has them.',
  },
  translate: async (reader) => ({ paths: await pathsToMutate(reader) }),
};

export const runnerRow: Row = {
  meanings: {
    testRunner:
      '`vitest`, `jest` and `mocha` are `--runner`, and `tap` is `--runner node-test`. `jasmine`, `karma` and `cucumber` become a `--test-command`. Any other uses the test script.',
    'commandRunner.command': '`--test-command`. For `npm test`, the runner is read from the test script.',
    testFiles: 'The runner is given just these files.',
    'vitest.configFile vitest.dir vitest.pool': "Vitest's `--config`, `--dir` and `--pool`.",
    'jest.configFile jest.config':
      "Jest's `--config`. Where Jest also has a file, the keys of `jest.config` go over it as flags; those that Jest has no flag for are named.",
    'jest.projectType': '`create-react-app` becomes the command `react-scripts test`.',
    'mochaOptions.*': "Mocha's flags of the same names. Lists add to those in `.mocharc`, and so does `testFiles`.",
    'tap.testFiles tap.nodeArgs': 'The files and options of `node --test`.',
    'jasmineConfigFile cucumber.* karma.*': 'Arguments of the command. Of `karma.config`, only `browsers` is used.',
  },
  translate: chooseRunner,
};

export const reportersRow: Row = {
  meanings: {
    'reporters jsonReporter.fileName htmlReporter.fileName':
      '`json` and `html` are `--format json:FILE,html:FILE`; as in Stryker, `html` is the default. The text report and progress are always shown, which covers `clear-text`, `progress`, `progress-append-only` and `dots`. Others, such as `dashboard`, have no effect.',
  },
  translate({ take, pass }) {
    const reporters = take('reporters', strings) ?? ['html'];
    const format: Output[] = [{ format: 'text' }];
    for (const reporter of new Set(reporters)) {
      if (reporter === 'json')
        format.push({ format: 'json', file: take('jsonReporter.fileName', name) ?? 'reports/mutation/mutation.json' });
      else if (reporter === 'html')
        format.push({ format: 'html', file: take('htmlReporter.fileName', name) ?? 'reports/mutation/mutation.html' });
      else if (!/^(clear-text|progress|progress-append-only|dots)$/.test(reporter)) pass(`the ${reporter} reporter`);
    }
    return { format };
  },
};

export const table: readonly Row[] = [
  sourcesRow,
  runnerRow,
  {
    meanings: { testRunnerNodeArgs: 'Added to `NODE_OPTIONS` for the tests.' },
    translate: ({ take }) => ({ nodeArgs: take('testRunnerNodeArgs', strings) }),
  },
  {
    meanings: { 'mutator.excludedMutations': 'Their mutants are Ignored.' },
    translate: ({ take }) => ({ excludedMutations: take('mutator.excludedMutations', strings) }),
  },
  {
    meanings: { ignoreStatic: '`--ignore-static`' },
    translate: ({ take }) => ({ ignoreStatic: take('ignoreStatic', yesOrNo) }),
  },
  {
    meanings: { checkers: '`typescript` is `--typecheck`. Others have no effect.' },
    translate({ take, pass }) {
      const checkers = take('checkers', strings);
      for (const checker of checkers ?? []) if (checker !== 'typescript') pass(`the ${checker} checker`);
      return { typecheck: checkers?.includes('typescript') };
    },
  },
  {
    meanings: { tsconfigFile: '`--tsconfig`' },
    translate: ({ take }) => ({ tsconfig: take('tsconfigFile', name) }),
  },
  {
    meanings: {
      'thresholds.break': '`--threshold`. Without it, the run exits 0 whatever the score.',
      'thresholds.high thresholds.low': 'Colour the scores, and are kept in the report.',
    },
    translate: ({ take }) => ({
      threshold: take('thresholds.break', percentage) ?? 0,
      scoreBands: { high: take('thresholds.high', percentage), low: take('thresholds.low', percentage) },
    }),
  },
  {
    meanings: { 'concurrency maxConcurrentTestRunners': '`--max-workers`. A percentage is a share of the cores.' },
    translate: ({ take }) => ({ maxWorkers: take('concurrency', workers) ?? take('maxConcurrentTestRunners', count) }),
  },
  {
    meanings: { timeoutFactor: '`--timeout-factor`, if it is above 10. See [Timeouts](#timeouts).' },
    translate({ take, pass }) {
      const given = take('timeoutFactor', amount);
      // Stryker adds seconds of slack to its factor. Taken alone, a small one would call slow tests hangs.
      if (given === undefined || given > defaults.timeoutFactor) return { timeoutFactor: given };
      pass('timeoutFactor');
      return {};
    },
  },
  {
    meanings: { coverageAnalysis: '`--coverage`' },
    translate({ take }) {
      const mode = take('coverageAnalysis', oneOf('off', 'all', 'perTest'));
      return { coverage: mode === 'perTest' ? 'per-test' : mode };
    },
  },
  {
    meanings: { buildCommand: '`--build-command`' },
    translate: ({ take }) => ({ buildCommand: take('buildCommand', commandLine) }),
  },
  {
    meanings: { inPlace: '`--in-place`' },
    translate: ({ take }) => ({ inPlace: take('inPlace', yesOrNo) }),
  },
  {
    meanings: {
      incremental: 'Runs are [differential](snapshots.md) unless this is `false`, which is `--mutate-all`.',
      force: '`--mutate-all`',
      incrementalFile: 'Verdicts are kept in `.allele/snapshots` instead, and a notice says so.',
    },
    translate({ take, notice }) {
      const [incremental, force, file] = [
        take('incremental', yesOrNo),
        take('force', yesOrNo),
        take('incrementalFile', name),
      ];
      if (file)
        notice(
          `Allele keeps its verdicts in .allele/snapshots, not in ${file}. Commit that folder, or cache it in CI.`,
        );
      return { mutateAll: force || (incremental === undefined ? undefined : !incremental) };
    },
  },
  reportersRow,
  {
    meanings: {
      'timeoutMS dryRunTimeoutMinutes': 'No effect. See [Timeouts](#timeouts).',
      'vitest.related jest.enableFindRelatedTests': 'No effect: Allele chooses the tests by coverage.',
      'dashboard.* dryRunOnly plugins ignorers': 'No effect, like every option that is not listed here.',
    },
  },
];
