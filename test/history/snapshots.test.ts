// What a run keeps, what it tries again, and how the stored files stand up to real life.
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { createProject, mutantsIn, type Outcome } from '../project.ts';
import { project as mochaProject } from '../runners/native-project.ts';
import { verdictsIn, vitestFile } from '../verdicts.ts';
import { snapshotsOf } from './stored.ts';

const ADD = 'function add(a, b) {\n  return a + b;\n}\n';
const SAME = 'function same(c) {\n  return c + 0;\n}\n';
const EXPORTS = 'module.exports = { add, same };\n';
const TESTS = `const assert = require('node:assert'); const { add, same } = require('../src/sums.js');
it('adds', () => assert.equal(add(1, 2), 3));
it('keeps', () => assert.equal(same(1), 1));\n`;
const SNAPSHOT = '.allele/snapshots/src/sums.js.json';
const NOTHING = 'no test was run';

function sums(more: Record<string, string> = {}) {
  const files = { 'allele.yaml': 'operators: js/arithmetic,js/block', 'src/sums.js': ADD + SAME + EXPORTS };
  return mochaProject('mocha', 'commonjs', { ...files, 'test/sums.js': TESTS, ...more }, 'mocha-11');
}

const planOf = ({ stderr }: Outcome) => /\d+ mutants?: (.*)\./.exec(stderr)?.[1];

test('a second run starts no runner, and gives the same report and status', async () => {
  const project = sums({ '.mocharc.cjs': `require('node:fs').appendFileSync(process.env.STARTS, '.');` });
  const env = { STARTS: path.join(project.scratch, 'starts') };
  const first = await project.start([], { env }).finished;
  expect(planOf(first)).toBe('4 changed, 0 reused, 4 to run');
  fs.rmSync(env.STARTS);

  const second = await project.start([], { env }).finished;
  expect(planOf(second)).toBe('0 changed, 4 reused, 0 to run');
  expect(second.stderr).toContain(NOTHING);
  expect(fs.existsSync(env.STARTS)).toBe(false);
  expect([second.status, second.report.files]).toEqual([3, first.report.files]);
  expect(planOf(await project.start(['--mutate-all'], { env }).finished)).toBe('0 changed, 0 reused, 4 to run');
});

test('comments and moves cost nothing, and an edit costs what depends on it', async () => {
  const project = sums({ 'src/other.js': 'exports.twice = (d) => d * 2;\n' });
  project.write(
    'test/other.js',
    `it('doubles', () => require('node:assert').equal(require('../src/other.js').twice(3), 6));`,
  );
  await project.allele();
  const stored = snapshotsOf(project.root);

  project.write('src/sums.js', `// Sums.\n${SAME}\n\n${ADD.replace('a + b', 'a  +  b /* both */')}${EXPORTS}`);
  expect((await project.allele()).stderr).toContain(NOTHING);
  expect(snapshotsOf(project.root)).toEqual(stored);

  project.write('src/sums.js', ADD + SAME.replace('c + 0', 'c - 0') + EXPORTS);
  expect((await project.allele('--scan')).stdout).toContain('5 mutants in 2 files, 2 changed');
  const edited = await project.allele();
  expect(planOf(edited)).toMatch(/^2 changed/);
  expect(verdictsIn(edited.report)).toMatchObject({ 'c - 0 -> c + 0': 'Survived', 'a + b -> a - b': 'Killed' });
});

test('snapshots are the same in another folder and with other line ends, and hold there', async () => {
  const here = sums();
  const saved = (text: string) => `\uFEFF${text.replaceAll('\n', '\r\n')}`;
  const there = sums({ 'src/sums.js': saved(ADD + SAME + EXPORTS), 'test/sums.js': saved(TESTS) });
  await Promise.all([here.allele(), there.allele()]);
  const stored = snapshotsOf(here.root);
  expect(snapshotsOf(there.root)).toEqual(stored);

  fs.rmSync(path.join(there.root, '.allele'), { recursive: true });
  for (const [name, text] of Object.entries(stored)) there.write(`.allele/snapshots/${name}`, saved(text));
  const cloned = await there.allele();
  expect(cloned.stderr).toContain(NOTHING);
  expect(mutantsIn(cloned.report).map(({ status }) => status)).toEqual(['Killed', 'Killed', 'Killed', 'Survived']);
});

test('a clone, which has the snapshots alone, tries again only what the changed files could touch', async () => {
  const project = sums({
    'package.json': '{ "scripts": { "test": "node --test" } }',
    'src/other.js': 'exports.twice = (d) => d * 2;',
  });
  const header = `const { it } = require('node:test');`;
  project.write('test/sums.js', header + TESTS);
  project.write('test/other.js', `${header} it('doubles', () => void require('../src/other.js').twice(3));`);
  await project.allele();
  fs.rmSync(path.join(project.root, '.allele/out'), { recursive: true });
  project.write('src/other.js', 'exports.twice = (d) => d + d;');
  expect(planOf(await project.allele())).toBe('1 changed, 4 reused, 1 to run');
});

test('a damaged or conflicted snapshot is named and recomputed, and a later one is left alone', async () => {
  const project = sums();
  const { report } = await project.allele();
  const whole = project.read(SNAPSHOT);
  const faults = {
    'is damaged': [whole.slice(0, 99), 'null', whole.replace('Killed', 'Mauled')],
    'has a merge conflict': [`<<<<<<< ours\n${whole}=======\n${whole}>>>>>>> theirs\n`],
  };
  for (const [fault, texts] of Object.entries(faults)) {
    for (const text of texts) {
      project.write(SNAPSHOT, text);
      const outcome = await project.allele();
      expect(outcome.stderr).toContain(`${SNAPSHOT} ${fault}`);
      expect(verdictsIn(outcome.report)).toEqual(verdictsIn(report));
      expect(project.read(SNAPSHOT)).toBe(whole);
    }
  }

  const later = whole.replace('"version": 1', '"version": 2');
  project.write(SNAPSHOT, later);
  expect(await project.allele()).toMatchObject({ status: 1, stderr: expect.stringContaining('from a later Allele') });
  expect(project.read(SNAPSHOT)).toBe(later);
});

test('a changed package, an ignored file of variables and a setting of its own each void the verdicts', async () => {
  const project = sums({
    '.gitignore': '.env\nnode_modules\n',
    '.env': 'A=1',
    'node_modules/check/package.json': '{}',
    'node_modules/check/index.js': `module.exports = require('node:assert');`,
    'test/sums.js': TESTS.replace('node:assert', 'check'),
  });
  await project.allele();
  project.write('node_modules/check/index.js', 'exports.equal = () => {};');
  expect(verdictsIn((await project.allele()).report)['a + b -> a - b']).toBe('Survived');
  project.write('.env', 'A=2');
  expect(planOf(await project.allele())).toBe('0 changed, 0 reused, 4 to run');
  expect(planOf(await project.allele('--timeout-factor', '20'))).toBe('0 changed, 0 reused, 4 to run');
});

test('a new file that a glob imports is noticed', async () => {
  const project = createProject({
    'src/sums.js': 'export const add = (a, b) => a + b;',
    'cases/zero.js': 'export default [0, 0, 0];',
    'sums.test.js': vitestFile(`import { add } from './src/sums.js';
      const cases = Object.values(import.meta.glob('./cases/*.js', { eager: true, import: 'default' }));
      it.each(cases)('%i and %i', (a, b, sum) => expect(add(a, b)).toBe(sum));`),
  });
  const verdict = async () => verdictsIn((await project.allele('src')).report)['a + b -> a - b'];
  expect(await verdict()).toBe('Survived');
  project.write('cases/one.js', 'export default [1, 1, 2];');
  expect(await verdict()).toBe('Killed');
});

test('accepted code is Ignored until it is rewritten, and is never Killed', async () => {
  const project = sums();
  expect(await project.allele('--update-manifest')).toMatchObject({ status: 0 });
  const accepted = await project.allele();
  expect(accepted.status).toBe(0);
  for (const mutant of mutantsIn(accepted.report))
    expect(mutant).toMatchObject({ status: 'Ignored', statusReason: expect.stringContaining('accepted') });

  project.write('src/sums.js', `// Sums.\n${ADD}${SAME.replace('c + 0', 'c - 0')}${EXPORTS}`);
  const rewritten = await project.allele();
  expect(rewritten.status).toBe(3);
  expect(verdictsIn(rewritten.report)).toMatchObject({ 'a + b -> a - b': 'Ignored', 'c - 0 -> c + 0': 'Survived' });
  expect(verdictsIn((await project.allele('--mutate-all')).report)['a + b -> a - b']).toBe('Killed');
  expect(verdictsIn((await project.allele()).report)['a + b -> a - b']).toBe('Ignored');
});

test('an interrupted run goes on where it stopped', async () => {
  const stall = `if (got !== 1 && process.env.STALL) { require('node:fs').writeFileSync(process.env.STALL, ''); for (;;); }`;
  const project = sums({
    'test/sums.js': TESTS.replace('assert.equal(same(1), 1)', `{ const got = same(1); ${stall} }`),
  });
  const STALL = path.join(project.scratch, '../stalled');
  const child = project.start(['--max-workers', '1'], { env: { STALL } });
  await expect.poll(() => fs.existsSync(STALL), { timeout: 60_000 }).toBe(true);
  child.kill('SIGINT');
  expect((await child.finished).status).toBe(130);
  expect(planOf(await project.allele())).toBe('2 changed, 2 reused, 2 to run');
});

test('the opposite flags are refused together, and one overrides the key of the other', async () => {
  const project = sums({ 'allele.yaml': 'mutateAll: true\nmutationWarning: 2' });
  expect(await project.allele('--mutate-all', '--since-last-run')).toMatchObject({ status: 1 });
  expect((await project.allele()).stdout).toMatch(/src\/sums.js \*/);
  expect((await project.allele('--since-last-run')).stderr).toContain(NOTHING);
});
