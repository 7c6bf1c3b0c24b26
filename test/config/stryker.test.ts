import fs from 'node:fs';
import { availableParallelism } from 'node:os';
import path from 'node:path';
import { expect, test } from 'vitest';
import { loadSettings } from '../../src/config/settings.ts';
import { table } from '../../src/config/stryker/table.ts';
import { noTests, oneSurvivor } from '../cli/samples.ts';
import { createProject, mutantsIn, repository } from '../project.ts';

const conf = (options) => ({ 'stryker.conf.json': JSON.stringify(options) });
const empty = (...names) => Object.fromEntries(names.map((name) => [name, '']));
const files = empty('src/a.js', 'src/a.spec.js', 'src/old/b.js', 'src/__tests__/c.js', 'test/a.test.js', 'index.js');
const settingsOf = (options, more = {}, given = {}, flags = {}) =>
  loadSettings(given, createProject({ ...files, ...conf(options), ...more }).root, { flags });

test.each([
  [{}, { paths: ['src/a.js', 'src/old/b.js'], operators: ['stryker'], threshold: 0, runner: undefined }],
  [{ mutate: ['src/*.js', '!**/a.*', './src/a.js:2-3'] }, { paths: ['src/a.js:2:1-4:1'] }],
  [{ ignorePatterns: ['old'] }, { paths: ['src/a.js'] }],
  [{ concurrency: '100%' }, { maxWorkers: availableParallelism() }],
  [{ timeoutFactor: 1.5 }, { timeoutFactor: 10 }],
  [{ timeoutFactor: 30 }, { timeoutFactor: 30 }],
  [{ incremental: true }, { mutateAll: false }],
  [{ incremental: false }, { mutateAll: true }],
  [{ incremental: true, force: true }, { mutateAll: true }],
  [{ incrementalFile: 'i.json' }, { notices: expect.arrayContaining([expect.stringContaining('not in i.json')]) }],
  [
    { checkers: ['typescript'], tsconfigFile: 'a.json', buildCommand: 'tsc', inPlace: true, coverageAnalysis: 'all' },
    { typecheck: true, tsconfig: 'a.json', buildCommand: 'tsc', inPlace: true, coverage: 'all' },
  ],
  [{ commandRunner: { command: 'npm test' } }, { testCommand: undefined }],
  [{ commandRunner: { command: 'ava' } }, { testCommand: 'ava' }],
  [{ testRunner: 'jasmine', testFiles: ['test/*'] }, { testCommand: 'jasmine test/a.test.js' }],
  [{ testRunner: 'karma', karma: { configFile: 'k.js' } }, { testCommand: 'karma start k.js --single-run' }],
  [
    { testRunner: 'tap', tap: { testFiles: ['test/*'], nodeArgs: ['-r', '{{hookFile}}', '-r', 'x', '{{testFile}}'] } },
    { runner: 'node-test', runnerArgs: ['-r', 'x', 'test/a.test.js'] },
  ],
])('translates %j', async (options, expected) => {
  expect(await settingsOf(options)).toMatchObject(expected);
});

test('flags override allele.yaml, which overrides the file', async () => {
  const options = { concurrency: 3, inPlace: true, thresholds: { break: 50 }, commandRunner: { command: 'ava' } };
  const yaml = { 'allele.yaml': 'maxWorkers: 4\nthreshold: 60\nrunner: jest' };
  const settings = await settingsOf(options, yaml, {}, { concurrency: '5' });
  expect(settings).toMatchObject({ maxWorkers: 5, threshold: 60, inPlace: true, testCommand: undefined });
});

test('--incremental overrides the file', async () => {
  expect(await settingsOf({ incremental: false }, {}, {}, { incremental: true })).toMatchObject({ mutateAll: false });
});

test.each(fs.readdirSync(path.join(repository, 'bench/corpus')))('translates the options of %s', async (name) => {
  const { options } = JSON.parse(
    fs.readFileSync(path.join(repository, 'bench/corpus', name, 'project.json'), 'utf8'),
  ).stryker;
  const { runner, maxWorkers, format, notices } = await settingsOf(options);
  expect([runner, maxWorkers, format[1].format]).toEqual([options.testRunner.replace('tap', 'node-test'), 2, 'json']);
  expect(notices.join()).toMatch(/^Using \S+( .*: (vitest.related|jest.enableFindRelatedTests)\.)?$/);
});

test.each([
  ['stryker.conf.json', '{', 'stryker.conf.json is not valid JSON'],
  ['stryker.conf.json', '\uFEFF{"thresholds": 80}', '"thresholds" must be an object'],
  ['stryker.conf.json', '{"mutate": "src"}', 'stryker.conf.json: "mutate" must be a list of strings'],
  ['stryker.conf.json', '{"mutate": ["lib/*"]}', '"mutate" matches no source file'],
  ['stryker.conf.json', '{"mutate": ["src/age.js:3-1"]}', 'has no valid lines'],
  ['.stryker.config.mjs', 'throw new Error("no token")', '.stryker.config.mjs failed to load: Error: no token'],
  ['stryker.conf.cjs', 'module.exports = () => {}', 'must export'],
])('%s with %j gets one message', async (file, text, message) => {
  const { status, stderr } = await createProject({ ...noTests, [file]: text }).allele();
  expect([status, stderr.trim().split('\n')]).toEqual([1, [expect.stringContaining(message)]]);
});

test.each([
  ['2:9-2:18', 4],
  ['2:10-2:18', 0],
  ['2:9-2:17', 0],
  ['1-2', 4],
  ['1-3', 5],
])('the range %s holds %i mutants', async (range, count) => {
  const project = createProject({ ...noTests, 'ci/stryker.fast.cjs': 'module.exports = {};' });
  const { report } = await project.allele('run', 'ci/stryker.fast.cjs', '--scan', '-m', `src/age.js:${range}`);
  expect(mutantsIn(report)).toHaveLength(count);
});

test("a project of Stryker's gets its report, its Ignored mutants and its exit status", async () => {
  const project = createProject({
    ...oneSurvivor,
    'src/age.js': `${oneSurvivor['src/age.js']}export const unit = 'years';\n`,
    'test/red.test.js': 'throw new Error();',
    'stryker.config.js': `export default ${JSON.stringify({
      testRunner: 'vitest',
      mutator: { excludedMutations: ['BlockStatement'] },
      reporters: ['html', 'json', 'dashboard'],
      htmlReporter: { fileName: 'out/m.html' },
      jsonReporter: { fileName: 'out/m.json' },
      thresholds: { high: 95, break: null },
      timeoutMS: 9000,
    })}`,
  });
  const { status, stderr, report } = await project.allele('-t', 'test/age*', '--ignoreStatic', '--incremental');
  expect(stderr).toContain('no effect here: timeoutMS, the dashboard reporter.\n');
  expect([status, report.thresholds]).toEqual([0, { high: 95, low: 60 }]);
  expect(JSON.parse(project.read('out/m.json'))).toEqual(report);
  expect(project.read('out/m.html')).toContain('<meta name="generator" content="Allele">');
  expect(mutantsIn(report).flatMap((mutant) => (mutant.status === 'Ignored' ? mutant.statusReason : []))).toEqual([
    'excludedMutations: BlockStatement',
    'static: it is reached only outside tests',
  ]);
});

const check = `require('node:assert').equal(require('../src/a.js')(), globalThis.expected)`;
const matching = { testMatch: ['<rootDir>/checks/*.js'], setupFiles: ['./set-up.js'] };
test.each([
  ['jest-30', 'jest', { testRunner: 'jest', jest: { config: matching } }, `it('a', () => ${check})`],
  [
    'jest-29',
    'jest',
    { testRunner: 'jest', jest: { configFile: 'j.json', config: matching } },
    `it('a', () => ${check})`,
  ],
  [
    'mocha-11',
    'mocha',
    { testRunner: 'mocha', mochaOptions: { spec: ['checks/*.js'], ui: 'tdd', require: ['./set-up.js'] } },
    `test('a', () => ${check})`,
  ],
  ['', '', { testRunner: 'tap', tap: { testFiles: ['checks/*'] }, testRunnerNodeArgs: ['-r', './set-up.js'] }, check],
])("the runner's options reach it: %s %s %j", async (toolchain, name, options, text) => {
  const project = createProject(
    {
      ...conf({ ...options, thresholds: { break: 90 } }),
      'package.json': '{}',
      'j.json': '{}',
      'set-up.js': 'globalThis.expected = true;',
      'checks/a.js': text,
      'src/a.js': 'module.exports = function () { return true; };\nmodule.exports.unused = function () { return 1; };',
    },
    { packages: name ? { [name]: `../test/toolchains/${toolchain}/node_modules/${name}` } : {} },
  );
  const { status, report } = await project.allele();
  expect([status, ...mutantsIn(report).map((mutant) => mutant.status)]).toEqual([3, 'Killed', 'Killed', 'NoCoverage']);
});

test('the table in the docs is that of the translation', async () => {
  const rows = table
    .flatMap(({ meanings }) => Object.entries(meanings))
    .map(([keys, meaning]) => `| \`${keys.replaceAll(' ', '`, `')}\` | ${meaning} |`);
  const lines = ['', '', '| Stryker | In Allele |', '| --- | --- |', ...rows, '', ''];
  const page = path.join(repository, 'docs/from-stryker.md');
  const text = fs
    .readFileSync(page, 'utf8')
    .replace(/(?<=<!-- Generated.*-->)[^]*?(?=<!-- End)/, () => lines.join('\n'));
  await expect(text).toMatchFileSnapshot(page);
});
