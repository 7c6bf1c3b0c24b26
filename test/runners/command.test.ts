// Runners that have no fast path, and builds.
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { createProject, mutantsIn } from '../project.ts';
import { needProgram } from '../system.ts';
import { vitestFile } from '../verdicts.ts';

const SOURCE = 'export const pair = (n) => [n * 2, n + 1];\nexport const unused = (n) => n - 1;\n';
const CHECK = (from: string) =>
  `import assert from 'node:assert'; import { pair } from '${from}'; assert.equal(pair(2)[0], 4);`;
const ARITHMETIC = ['src', '--operators=js/arithmetic'];
const USUAL = ['Killed', 'Survived', 'NoCoverage'];

const manifest = (scripts: Record<string, string>) => JSON.stringify({ type: 'module', scripts });
const from = (toolchain: string, ...names: string[]) => ({
  packages: Object.fromEntries(names.map((name) => [name, `../test/toolchains/${toolchain}/node_modules/${name}`])),
});
const statuses = ({ report }: { report: Parameters<typeof mutantsIn>[0] }) =>
  mutantsIn(report).map(({ status }) => status);

test('Jasmine runs as a command, past the linter, with coverage', async () => {
  const run = await createProject(
    {
      'package.json': manifest({ test: 'eslint . && npm run lint:docs && jasmine spec/*.js', 'lint:docs': 'exit 1' }),
      'src/a.js': SOURCE,
      'spec/a.js': `import { pair } from '../src/a.js'; it('doubles', () => expect(pair(2)[0]).toBe(4));`,
    },
    from('commands', 'jasmine'),
  ).allele(...ARITHMETIC);
  expect(statuses(run)).toEqual(USUAL);
});

test('trials of a command do not share files', async () => {
  const project = createProject({
    'src/a.js': SOURCE,
    'check.js': `${CHECK('./src/a.js')} import fs from 'node:fs'; fs.writeFileSync('once', '', { flag: 'wx' });`,
  });
  expect(statuses(await project.allele(...ARITHMETIC, '--test-command=node check.js'))).toEqual(USUAL);
  expect(fs.existsSync(path.join(project.root, 'once'))).toBe(false);
});

test.skipIf(process.platform === 'win32')('a command that drops the environment gets real edits', async () => {
  const project = createProject({ 'src/a.js': SOURCE, 'check.js': CHECK('./src/a.js') });
  const run = await project.allele(...ARITHMETIC, `--test-command=env -i "${process.execPath}" check.js`);
  expect(statuses(run)).toEqual(['Killed', 'Survived', 'Survived']);
  expect(run.stderr).toContain('real edit');
});

test("Vitest's browser mode gets real edits", async (context) => {
  const chromium = needProgram(context, 'chromium', 'chromium-browser', 'google-chrome');
  const launchOptions = {
    executablePath: chromium,
    args: ['--disable-background-networking', '--disable-component-update'],
  };
  const run = await createProject(
    {
      'src/a.js': 'export const pair = (n) => [n * 2, n + 1];',
      'test/a.test.js': vitestFile(
        `import { pair } from '../src/a.js'; it('doubles', () => expect([pair(2)[0], typeof process]).toEqual([4, 'undefined']));`,
      ),
      'vitest.config.js': `import { playwright } from '@vitest/browser-playwright';
        const provider = playwright({ launchOptions: ${JSON.stringify(launchOptions)} });
        export default { server: { fs: { strict: false } }, test: { browser: { enabled: true, headless: true, screenshotFailures: false, provider, instances: [{ browser: 'chromium' }] } } };`,
    },
    from('commands', 'vitest', '@vitest/browser-playwright'),
  ).allele(...ARITHMETIC);
  expect(statuses(run)).toEqual(['Killed', 'Survived']);
  expect(run.stderr).toContain('real edit');
});

const BUNDLE = 'esbuild src/a.js --bundle --minify --format=esm --platform=node --outfile=dist/a.js';
const BUILT_TEST = vitestFile(`import { pair } from '../dist/a.js'; it('doubles', () => expect(pair(2)[0]).toBe(4));`);
const BUNDLER = { packages: { vitest: 'vitest', ...from('commands', 'esbuild').packages } };

test.each([
  ['--build-command', { test: 'vitest run' }, [`--build-command=${BUNDLE}`]],
  ['a pretest script', { pretest: 'npm run build', build: BUNDLE, test: 'vitest run' }, []],
])('a bundle is built from the switched source by %s, and tested on the fast path', async (_, scripts, args) => {
  const project = createProject(
    { 'package.json': manifest(scripts), 'src/a.js': SOURCE, 'test/a.test.js': BUILT_TEST },
    BUNDLER,
  );
  const run = await project.allele(...ARITHMETIC, ...args);
  expect(statuses(run)).toEqual(USUAL);
  expect(run.stderr).not.toContain('slower');
  expect(fs.existsSync(path.join(project.root, 'dist'))).toBe(false);
});

test('code that the build itself runs is built again for each mutant', async () => {
  const run = await createProject({
    'src/a.js': SOURCE,
    'generate.js': `import fs from 'node:fs'; import { pair } from './src/a.js'; fs.writeFileSync('made.js', 'export const pair = () => ' + JSON.stringify(pair(2)));`,
    'check.js': CHECK('./made.js'),
  }).allele(...ARITHMETIC, '--build-command=node generate.js', '--test-command=node check.js');
  expect(statuses(run)).toEqual(USUAL);
});

test('a build that fails is named, with its output', async () => {
  const run = await createProject({ 'src/a.js': SOURCE, 'test/a.test.js': BUILT_TEST }).allele(
    '--build-command=echo no compiler here && exit 1',
  );
  expect([run.status, run.stderr]).toEqual([
    1,
    expect.stringMatching(/The build fails with no mutant:\s+no compiler here/),
  ]);
});

test('a failing command is a red suite, with its output', async () => {
  const run = await createProject({ 'src/a.js': SOURCE }).allele('--test-command=echo one test failed && exit 1');
  expect([run.status, run.stderr]).toEqual([2, expect.stringContaining('one test failed')]);
});

test('a runner that is not installed, and a config that throws, are named', async () => {
  const missing = await createProject({ 'src/a.js': SOURCE }, { packages: {} }).allele();
  expect([missing.status, missing.stderr]).toEqual([1, expect.stringContaining('vitest, which is not installed')]);
  const throwing = await createProject({
    'src/a.js': SOURCE,
    'vitest.config.js': `throw new Error('no such key');`,
  }).allele();
  expect([throwing.status, throwing.stderr]).toEqual([2, expect.stringContaining('no such key')]);
});

test.each([
  ['all', USUAL],
  ['off', ['Killed', 'Survived', 'Survived']],
])('--coverage %s', async (mode, expected) => {
  const project = createProject({ 'src/a.js': SOURCE, 'test/a.test.js': BUILT_TEST.replace('dist', 'src') });
  expect(statuses(await project.allele(...ARITHMETIC, `--coverage=${mode}`))).toEqual(expected);
});
