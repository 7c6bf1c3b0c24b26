// Turns each of Stryker's test runners, with its options, into one of Allele's runners or into a command.
import fs from 'node:fs';
import path from 'node:path';
import { isRecord } from '../../is-record.ts';
import { lineOf } from '../../runners/node/steps.ts';
import { readManifest } from '../manifest.ts';
import { flagOf, type GivenValues } from '../options.ts';
import { commandLine, name, oneOf, yesOrNo } from '../values.ts';
import { testFilesOf } from './patterns.ts';
import { type Reader, record, strings } from './reader.ts';

type Choice = Pick<GivenValues, 'runner' | 'runnerArgs' | 'testCommand'>;
type Translator = (reader: Reader, testFiles: string[]) => Choice | Promise<Choice>;

const TAP_FILES = ['{**/@(test|tests|__test__|__tests__)/**,**/*.@(test|tests|spec)}.@(cjs|mjs|js|jsx|ts|tsx|mts|cts)'];

/** The keys of Jest's configuration that bear on a verdict, and that Jest 29 and 30 also take as flags. */
const JEST_FLAGS = new Set(
  `automock clearMocks globalSetup globalTeardown globals haste injectGlobals moduleDirectories moduleFileExtensions
  moduleNameMapper modulePathIgnorePatterns modulePaths preset resetMocks resetModules resolver restoreMocks rootDir roots
  runner setupFiles setupFilesAfterEnv snapshotSerializers testEnvironment testEnvironmentOptions testMatch
  testPathIgnorePatterns testRegex testRunner testSequencer testTimeout transform transformIgnorePatterns
  unmockedModulePathPatterns`.split(/\s+/),
);

const translators: Record<string, Translator> = {
  vitest: ({ take }, files) =>
    fastPath('vitest', [
      ...flag('config', take('vitest.configFile', name)),
      ...flag('dir', take('vitest.dir', name)),
      ...flag('pool', take('vitest.pool', name)),
      ...files,
    ]),

  jest(reader, files) {
    const isReactApp = reader.take('jest.projectType', oneOf('custom', 'create-react-app')) === 'create-react-app';
    const args = [...files, ...(files.length > 0 ? ['--runTestsByPath'] : []), ...jestConfig(reader, isReactApp)];
    return isReactApp ? command('react-scripts', 'test', '--watchAll=false', ...args) : fastPath('jest', args);
  },

  mocha({ take }, files) {
    const of = (key: string): string => `mochaOptions.${key}`;
    return fastPath('mocha', [
      ...(files.length > 0 ? files : (take(of('spec'), strings) ?? [])),
      ...['require', 'file', 'ignore', 'extension'].flatMap((key) => flag(key, take(of(key), strings))),
      ...['config', 'package', 'ui', 'grep'].flatMap((key) => flag(key, take(of(key), name))),
      ...['no-config', 'no-package', 'async-only'].filter((key) => take(of(key), yesOrNo)).map((key) => `--${key}`),
    ]);
  },

  async tap(reader, testFiles) {
    const files = testFiles.length > 0 ? testFiles : await testFilesOf(reader, 'tap.testFiles', TAP_FILES);
    const isStrykers = (arg = ''): boolean => /\{\{(hook|test)File\}\}/.test(arg);
    const args = (reader.take('tap.nodeArgs', strings) ?? []).filter(
      (arg, index, all) => !isStrykers(arg) && !(/^(-r|--require|--import)$/.test(arg) && isStrykers(all[index + 1])),
    );
    // Arguments that begin with a script, such as AVA's, start another runner.
    const startsScript = args[0] !== undefined && !args[0].startsWith('-');
    return startsScript ? command('node', ...args, ...files) : fastPath('node-test', [...args, ...files]);
  },

  jasmine: ({ take }, files) => command('jasmine', ...flag('config', take('jasmineConfigFile', name)), ...files),

  cucumber: ({ take }, files) =>
    command(
      'cucumber-js',
      ...flag('profile', take('cucumber.profile', name)),
      ...flag('tags', take('cucumber.tags', strings)),
      ...(files.length > 0 ? files : (take('cucumber.features', strings) ?? [])),
    ),

  karma({ take, pass }, files) {
    const file = take('karma.configFile', name);
    const { browsers, ...others } = take('karma.config', record) ?? {};
    for (const key of Object.keys(others)) pass(`karma.config.${key}`);
    const shared = flag('browsers', Array.isArray(browsers) ? browsers.join(',') : undefined);
    if (take('karma.projectType', oneOf('custom', 'angular-cli')) !== 'angular-cli') {
      if (files.length > 0) pass('testFiles');
      return command('karma', 'start', ...(file ? [file] : []), '--single-run', ...shared);
    }
    const given = take('karma.ngConfig', record)?.['testArguments'];
    const own = Object.entries(isRecord(given) ? given : {}).flatMap(([key, value]) =>
      flag(flagOf(key).slice(2), value),
    );
    const args = [...flag('karma-config', file), ...shared, ...own, ...flag('include', files)];
    return command('ng', 'test', '--watch=false', ...args);
  },
};

/** Chooses nothing where the project's test script is the answer, so that its runner's fast path is found. */
export async function chooseRunner(reader: Reader): Promise<Choice> {
  const runner = reader.take('testRunner', name) ?? 'command';
  if (Object.hasOwn(translators, runner)) return translators[runner]!(reader, await testFilesOf(reader, 'testFiles'));
  if (runner !== 'command') {
    reader.notice(`Allele does not know Stryker's runner "${runner}", so it uses the project's test script.`);
    return {};
  }
  const line = reader.take('commandRunner.command', commandLine);
  return line === undefined || /^(npm|pnpm|yarn)( run)? test$/.test(line.trim()) ? {} : { testCommand: line };
}

/** Stryker lays `jest.config` over Jest's own file. Flags do the same, whereas JSON in `--config` replaces the file. */
function jestConfig({ take, pass, root }: Reader, isReactApp: boolean): string[] {
  const file = take('jest.configFile', name);
  // A path into the project has to lead into its copy.
  const json = JSON.stringify(take('jest.config', record) ?? {}, (key, value: unknown) =>
    typeof value === 'string' && `${value}${path.sep}`.startsWith(root + path.sep)
      ? `${key === 'rootDir' ? '.' : '<rootDir>'}${value.slice(root.length)}`
      : value,
  );
  const hasFile = 'jest' in readManifest(root) || fs.readdirSync(root).some((each) => each.startsWith('jest.config.'));
  if (json !== '{}' && !file && !hasFile && !isReactApp) return flag('config', json);
  const entries = Object.entries(JSON.parse(json) as object);
  for (const [key] of entries) if (!JEST_FLAGS.has(key)) pass(`jest.config.${key}`);
  const overrides = entries
    .filter(([key]) => JEST_FLAGS.has(key))
    .flatMap(([key, value]) => (Array.isArray(value) && value.length === 0 ? `--${key}` : flag(key, value)));
  return [...flag('config', file), ...overrides];
}

/** One word for each item of a list, and none for a missing value. */
function flag(key: string, value: unknown): string[] {
  return [value ?? []].flat().map((item) => `--${key}=${isRecord(item) ? JSON.stringify(item) : String(item)}`);
}

function fastPath(runner: string, args: string[]): Choice {
  return args.length > 0 ? { runner, runnerArgs: args } : { runner };
}

function command(...words: string[]): Choice {
  return { testCommand: lineOf({ words }) };
}
