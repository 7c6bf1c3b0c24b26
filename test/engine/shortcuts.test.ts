// Verdicts where the engine groups mutants, leaves slow tests for last, or starts from an earlier run's killers.
import { availableParallelism } from 'node:os';
import { expect, test } from 'vitest';
import { createProject, mutantsIn } from '../project.ts';
import { BALLAST, verdictsIn, vitestFile } from '../verdicts.ts';

const FIELDS = Array.from({ length: 9 }, (_, n) => `f${n}: 'v${n}'`);
const QUICK = `for (let n = 0; n < 6; n++) it('is quick ' + n, () => expect(code.make(2).size).toBe(4));`;
const SLOWLY = 'for (const until = performance.now() + 400; performance.now() < until; );';
const importing = (tests: string) => vitestFile(`import * as code from '../src/code.js';\n${tests}`);

test('a slow test kills what only it checks, and what it only reads from a cache', async () => {
  const { report } = await createProject({
    'src/code.js': `let last;
      export const make = (n) => ({ size: n * 2, ${FIELDS} });
      export const keep = () => void (last = { kept: 'k', spare: 's' });
      export const kept = () => last;`,
    'test/code.test.js': importing(`${QUICK}
      it('keeps', () => code.keep());
      it('is slow', () => { ${SLOWLY} expect([code.make(1).f4, code.kept().kept]).toEqual(['v4', 'k']); });`),
  }).allele('--operators=js/string,js/arithmetic');
  const found = Object.entries(verdictsIn(report));
  expect(found).toHaveLength(12);
  expect(found.filter(([, status]) => status !== 'Survived')).toEqual([
    ['n * 2 -> n / 2', 'Killed'],
    [`'v4' -> ""`, 'Killed'],
    [`'k' -> ""`, 'Killed'],
  ]);
});

test('a mutant that has passed many files is killed by the last, though others would steer around it', async () => {
  const idle = (n: number) => [`test/idle${n}.test.js`, importing(`${QUICK}\n${BALLAST}`)];
  const { report } = await createProject({
    'src/code.js': `export const make = (n) => ({ size: n * 2, ${FIELDS}, hint: 'fast', isTrusted: true, isWarm: true });
      export const read = (made) => (made.isTrusted && made.isWarm ? made.hint : made.size ? 'fa'.concat('st') : null);`,
    'test/last.test.js': importing(`it('reads', () => { ${SLOWLY} expect(code.read(code.make(2))).toBe('fast'); });`),
    ...Object.fromEntries([0, 1, 2].map(idle)),
  }).allele('--operators=js/string,js/boolean');
  expect(verdictsIn(report)).toMatchObject({
    [`'fast' -> ""`]: 'Killed',
    'true -> false': 'Survived',
    [`'v0' -> ""`]: 'Survived',
  });
});

test('after an edit, a mutant meets the test that killed it before any other', async () => {
  const tests = Array.from({ length: 12 }, (_, n) => `it('t${n}', () => expect(code.make(2).f${n}).not.toBe(''));`);
  const project = createProject({
    'src/code.js': `export const make = (n) => ({ size: n * 2, ${FIELDS} });`,
    'test/code.test.js': importing(tests.join('\n') + BALLAST),
  });
  const first = await project.allele('--operators=js/string');
  project.write('src/code.js', project.read('src/code.js').replace('n * 2', '2 * n'));
  const again = await project.start(['--operators=js/string'], { env: { NODE_DEBUG: 'allele' } }).finished;
  const killers = ({ report }) => mutantsIn(report).map(({ killedBy }) => killedBy);
  expect(killers(again)).toEqual(killers(first));
  const outcomes = [...again.stderr.matchAll(/"on":\[\d+\].*?"outcome":"(\w+)"/g)].map(([, outcome]) => outcome);
  expect(outcomes).toEqual(FIELDS.map(() => 'failed'));
});

test('while tests wait in real time, more workers than cores run, unless their number is given', async () => {
  const fields = Array.from({ length: 4 * availableParallelism() }, (_, n) => `'v${n}'`);
  const project = createProject({
    'src/code.js': `export const words = () => [${fields}];`,
    'test/code.test.js': importing(`import { createServer } from 'node:net';
      it('waits', async () => {
        const server = createServer().listen(0, '127.0.0.1');
        await new Promise((resolve) => setTimeout(resolve, 600));
        server.close();
        expect(code.words()).not.toContain('');
      });`),
  });
  const lanes = async (...args: string[]) => {
    const { stderr, status } = await project.start(['--operators=js/string', ...args], {
      env: { NODE_DEBUG: 'allele' },
    }).finished;
    expect(status).toBe(0);
    return new Set(stderr.match(/"lane":\d+/g)).size;
  };
  expect(await lanes()).toBeGreaterThan(availableParallelism());
  expect(await lanes('--mutate-all', `--max-workers=${availableParallelism()}`)).toBe(availableParallelism());
});
