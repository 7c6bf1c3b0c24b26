// Each runner's session and workers serve round after round, and forget what was edited.
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { type Packages, toolchain, watch } from './watcher.ts';

const JEST = ['jest', 'jest-circus', 'jest-environment-node'];
const WARM = { runner: true, worker: true };

const runners: [name: string, script: string, type: string, head: string, packages: Packages][] = [
  ['Vitest 5', 'vitest run', 'module', "import { it } from 'vitest';", { vitest: 'vitest' }],
  ['Vitest 4', 'vitest run', 'module', "import { it } from 'vitest';", toolchain('vitest-4', 'vitest')],
  ['Vitest 3', 'vitest run', 'module', "import { it } from 'vitest';", toolchain('vitest-3', 'vitest')],
  ['Jest 30', 'jest', 'commonjs', '', toolchain('jest-30', ...JEST)],
  ['Jest 29', 'jest', 'commonjs', '', toolchain('jest-29', ...JEST)],
  ['Mocha', 'mocha', 'module', '', toolchain('mocha-12', 'mocha')],
  ['node:test', 'node --test test/*.test.js', 'commonjs', "const { it } = require('node:test');", {}],
];

test.for(runners)('%s', async ([, script, type, head, packages]) => {
  const give = (name: string, value: string) =>
    type === 'module' ? `export const ${name} = ${value};\n` : `exports.${name} = ${value};\n`;
  const take = (names: string, from: string) =>
    type === 'module' ? `import ${names} from '${from}';\n` : `const ${names} = require('${from}');\n`;
  const watcher = watch(
    {
      'package.json': JSON.stringify({ type, scripts: { test: script } }),
      'src/add.js': give('add', '(a, b) => { return a + b; }'),
      'src/scale.js': give('scale', '(c, d) => { return c * d; }'),
      'numbers.js': give('by', '1'),
      'test/all.test.js': [
        head + take('assert', 'node:assert') + take('{ by }', '../numbers.js'),
        take('{ add }', '../src/add.js') + take('{ scale }', '../src/scale.js'),
        "it('adds', () => { assert.equal(add(2, 0), 2); });",
        "it('scales', () => { assert.equal(scale(6, by), 6 * by); });",
      ].join('\n'),
    },
    packages,
    'src',
  );
  await watcher.answer();
  expect(watcher.verdicts()).toEqual({ 'a + b -> a - b': 'Survived', 'c * d -> c / d': 'Survived' });

  const stronger = await watcher.edit('test/all.test.js', 'add(2, 0)', 'add(1, 1)');
  expect(watcher.verdicts()).toEqual({ 'a + b -> a - b': 'Killed', 'c * d -> c / d': 'Survived' });
  expect(stronger.warm).toEqual(WARM);

  // The first file gains a mutant, and so needs more slots.
  const longer = await watcher.edit('src/add.js', 'a + b', '(a + b) * 1');
  expect(watcher.verdicts()).toMatchObject({ 'a + b -> a - b': 'Killed', '(a + b) * 1 -> (a + b) / 1': 'Survived' });
  expect(longer.warm).toEqual(WARM);

  // A worker has reported this file before, and must do so again for the next edit to be noticed.
  const helped = await watcher.edit('numbers.js', '1', '2');
  expect(watcher.verdicts()['c * d -> c / d']).toBe('Killed');
  expect(helped.warm).toEqual(WARM);
  expect(watcher.verdicts()).toEqual(await watcher.coldVerdicts());
});

const SUM = 'export const add = (a, b) => a + b;\n';
const VITEST_HEAD = "import { expect, it } from 'vitest';\nimport { add } from '../src/add.js';\n";

test("Vitest starts again when a plugin's input, the set-up or a linked package changes", async () => {
  const watcher = watch(
    {
      'vitest.config.js': `
        import fs from 'node:fs';
        const transform = (code) => code.replace('INLINED', () => fs.readFileSync('inlined.js', 'utf8'));
        export default { plugins: [{ name: 'inline', transform }], test: { setupFiles: './set-up.js' } };`,
      'inlined.js': '0',
      'set-up.js': 'globalThis.fromSetUp = 0;',
      '../linked/index.js': 'export default 0;',
      'src/add.js': SUM,
      'test/add.test.js': `${VITEST_HEAD}import linked from '../../linked/index.js';
        const n = INLINED + fromSetUp + linked;
        it('adds', () => expect(add(1, n)).toBe(1 + n));`,
    },
    { vitest: 'vitest' },
    'src',
  );
  const verdict = () => watcher.verdicts()['a + b -> a - b'];
  await watcher.answer();
  expect(verdict()).toBe('Survived');

  watcher.write('inlined.js', '1');
  await watcher.edit('test/add.test.js', 'adds', 'sums');
  expect(verdict()).toBe('Killed');
  expect((await watcher.edit('set-up.js', '0', '-1')).warm.runner).toBe(false);
  expect(verdict()).toBe('Survived');
  fs.writeFileSync(path.join(watcher.root, '../linked/index.js'), 'export default 1;');
  await watcher.edit('test/add.test.js', 'sums', 'totals');
  expect(verdict()).toBe('Killed');
});

test('a worker is replaced if the tests have left a global that cannot be removed', async () => {
  const watcher = watch(
    {
      'package.json': JSON.stringify({ scripts: { test: 'mocha' } }),
      'src/once.js': "if (!globalThis.once) Object.defineProperty(globalThis, 'once', { value: 2 + 0 });",
      'test/once.js': "require('../src/once.js');\nit('is two', () => require('node:assert').equal(once, 2));",
    },
    toolchain('mocha-12', 'mocha'),
  );
  await watcher.answer();
  await watcher.edit('src/once.js', '2 + 0', '1 + 1');
  expect(watcher.verdicts()).toEqual({ '1 + 1 -> 1 - 1': 'Killed' });
});

test('a test command, which has no session to keep, runs again', async () => {
  const watcher = watch({
    'package.json': JSON.stringify({ type: 'module', scripts: { test: 'node test/check.js' } }),
    'src/add.js': SUM,
    'test/check.js': "import { add } from '../src/add.js';\nprocess.exitCode = add(2, 0) === 2 ? 0 : 1;",
  });
  await watcher.answer();
  await watcher.edit('test/check.js', '2, 0', '1, 1');
  expect(watcher.verdicts()).toEqual({ 'a + b -> a - b': 'Killed' });
});
