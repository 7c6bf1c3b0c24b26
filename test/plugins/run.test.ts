import { expect, test } from 'vitest';
import { createProject, mutantsIn } from '../project.ts';
import { example } from './scan.ts';

const manifest = JSON.stringify({ type: 'module', scripts: { test: 'node --test' } });
const testOf = (body) =>
  `import assert from 'node:assert'; import { test } from 'node:test'; import { f } from '../src/a.js';
  test('f', () => { ${body} });`;
const verdicts = ({ report }) =>
  mutantsIn(report).map(({ mutatorName, replacement, status }) => `${mutatorName} ${replacement} ${status}`);

test('a plugin’s mutants are run, worded, explained and kept, and an edit of it redoes only those', async () => {
  const project = createProject({
    'package.json': manifest,
    'allele.yaml': 'plugins: [plus-one.ts]\noperators: [acme, js/arithmetic]',
    'plus-one.ts': example('plus-one.ts'),
    'src/a.js': 'export const f = (a) => a + a > 10;',
    'test/a.test.js': testOf('assert(f(7));'),
  });
  const first = await project.allele();
  expect(verdicts(first)).toEqual(['ArithmeticOperator a - a Killed', 'acme/constant-plus-one 11 Survived']);
  expect(first.stdout).toMatch(/no test tells this number in f from the next[^]*test at the number itself/);
  expect((await project.allele()).stderr).toContain('no test was run');

  project.write('plus-one.ts', example('plus-one.ts').replace('+ 1', '+ 5'));
  const second = await project.allele();
  expect(verdicts(second)).toEqual(['ArithmeticOperator a - a Killed', 'acme/constant-plus-one 15 Killed']);
  expect(second.stderr).toMatch(/1 reused/);
  expect(mutantsIn(second.report)[1].id).toBe(mutantsIn(first.report)[1].id);

  await project.allele('ignore', mutantsIn(second.report)[1].id, '--reason', 'any bound will do');
  expect(verdicts(await project.allele())[1]).toBe('acme/constant-plus-one 15 Ignored');

  const explained = await project.allele('explain', 'acme/constant-plus-one');
  expect(explained.stdout).toMatch(/\(in defaults, from plus-one\.ts\)[^]*- retry\(3\)\n {2}\+ retry\(4\)/);
  const misspelt = await project.allele('--operators', 'defaults,-acme/constant-plus-on');
  expect(misspelt).toMatchObject({ status: 1, stderr: expect.stringContaining('"acme/constant-plus-one"?') });
});

test('changes that would mean something else behind a switch get the verdict of their real edit', async () => {
  const project = createProject({
    'package.json': manifest,
    'allele.yaml': 'plugins: [p.js]\noperators: [acme]',
    'p.js': `const changes = {
        'n++;': ['n++; n *= 1;', 'n++; n = 5;', 'n += 1; // same'],
        'n *= 1;': ['const step = 7;', 'n /= 1;'],
        '0n': ['...[0n]', '0n +'],
      };
      export default {
        id: 'acme/odd', language: 'javascript', explanation: 'Odd.', example: { before: 'a', after: 'b' },
        changes: ({ source, start, end }) =>
          changes[source.text.slice(start, end)]?.map((replacement) => ({ label: replacement, replacement })),
        words: () => ({ changed: 'a', headline: 'b', help: 'c' }),
      };`,
    'src/a.js': `const step = 1;
      export function f(a) {
        let n = Number(0n);
        if (a) n++;
        n *= 1;
        return n + step;
      }`,
    'test/a.test.js': testOf('assert.equal(f(false), 1);'),
  });
  expect(verdicts(await project.allele()).map((line) => line.replace(/^\S+ /, ''))).toEqual([
    '...[0n] Survived',
    '0n + CompileError',
    'n++; n *= 1; Survived',
    'n++; n = 5; Killed',
    'n += 1; // same Survived',
    'const step = 7; Killed',
    'n /= 1; Survived',
  ]);
});
