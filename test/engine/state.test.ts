// Verdicts where tests share state with each other, with dependencies or with the process.
import { describe, expect, test } from 'vitest';
import { createProject } from '../project.ts';
import { BALLAST, verdictsIn, vitestFile } from '../verdicts.ts';

describe.each([
  ['a small file', ''],
  ['a file that is worth shortcuts', BALLAST],
])('in %s', (_, ballast) => {
  async function verdicts(source: string, tests: string, files: Record<string, string> = {}) {
    const { report, stderr } = await createProject({
      'src/code.js': source,
      'test/code.test.js': vitestFile(`import * as code from '../src/code.js';\n${tests}\n${ballast}`),
      ...files,
    }).allele('src');
    expect(stderr).not.toContain('slower');
    return verdictsIn(report);
  }

  test('a test that only reads a cache kills the mutants of what filled it', async () => {
    const found = await verdicts(
      `const known = new Map();
       const work = (n) => ({ price: n * 3, label: 'unused', extra: n + 1, more: n - 1, last: n % 2 });
       export const price = (n) => known.get(n) ?? known.set(n, work(n)).get(n);`,
      `it('fills', () => expect(code.price(2)).toBeTypeOf('object'));
       it('reads', () => expect(code.price(2).price).toBe(6));`,
    );
    expect(found).toMatchObject({ 'n * 3 -> n / 3': 'Killed', 'n + 1 -> n - 1': 'Survived' });
  });

  test('a survivor does not hide a mutant that is killed through state', async () => {
    const found = await verdicts(
      `let entry;
       export const put = (n) => void (entry = { life: n + 5, a: 'a', b: 'b', c: 'c', d: 'd', e: 'e', f: 'f', g: 'g' });
       const isStale = (each) => each.life < 0;
       export function get() { if (isStale(entry)) throw new Error(); return 1; }`,
      `it('puts', () => code.put(1));
       it('gets', () => expect(code.get()).toBe(1));`,
    );
    expect(found).toMatchObject({ 'n + 5 -> n - 5': 'Killed', 'isStale(entry) -> false': 'Survived' });
  });

  test('a constant that seems unread is still killed by what it does as it loads, or by a reader elsewhere', async () => {
    const found = await verdicts(
      `export const log = [];
       const FIRST = log.push('first');
       export const SECOND = 'second';
       const THIRD = 'third';
       export function never() { return [FIRST, SECOND, THIRD]; }`,
      `it('reads', () => expect([code.log, code.SECOND]).toEqual([['first'], 'second']));`,
    );
    expect(found).toMatchObject({
      [`'first' -> ""`]: 'Killed',
      [`'second' -> ""`]: 'Killed',
      [`'third' -> ""`]: 'Survived',
    });
  });

  test('a function that no test calls is still killed by its length', async () => {
    const found = await verdicts(
      `export const sum = (a, b) => a + b, product = (a, b) => a * b, less = (a) => a - 1;`,
      `it('counts', () => expect(code.sum).toHaveLength(2));
       it('calls', () => expect(code.less(2)).toBe(1));`,
    );
    expect(found).toMatchObject({
      '(a, b) => a + b -> () => undefined': 'Killed',
      '(a, b) => a * b -> () => undefined': 'Survived',
      '(a) => a - 1 -> () => undefined': 'Killed',
    });
  });

  test('a test that needs an earlier one kills nothing by running without it', async () => {
    const found = await verdicts(
      `let table;
       export const prepare = () => void (table = [7]);
       export function first() { if (!table) prepare(); return table[0]; }`,
      `it('prepares', () => code.prepare());
       it('reads', () => expect(code.first()).toBe(7));`,
    );
    expect(found).toMatchObject({ '!table -> false': 'Survived', '[7] -> []': 'Killed' });
  });

  test('a dependency that keeps the first value it is given hides no mutant', async () => {
    const found = await verdicts(
      `import { once } from 'first-wins';
       export const limit = (n) => once(n * 4);`,
      `it('has a limit', () => expect(code.limit(2)).toBe(8));`,
      {
        'node_modules/first-wins/package.json': '{ "name": "first-wins", "type": "module", "main": "index.js" }',
        'node_modules/first-wins/index.js': 'let kept; export const once = (value) => (kept ??= value);',
      },
    );
    expect(found['n * 4 -> n / 4']).toBe('Killed');
  });

  test('what an earlier trial left in the process neither kills nor hides', async () => {
    const found = await verdicts(
      `import { EventEmitter } from 'node:events';
       export function enter() { globalThis.mode = 'on'; process.env.MODE_X = 'set'; }
       export function widen() { EventEmitter.defaultMaxListeners = 20; }
       export const spare = (n) => n + 1;`,
      `import { EventEmitter } from 'node:events';
       it('enters', () => {
         expect([globalThis.mode, process.env.MODE_X]).toEqual([undefined, undefined]);
         code.enter();
         code.widen();
         code.spare(1);
         expect(EventEmitter.defaultMaxListeners).toBe(20);
       });`,
    );
    expect(found).toMatchObject({
      '{ EventEmitter.defaultMaxListeners = 20; } -> {}': 'Killed',
      'n + 1 -> n - 1': 'Survived',
      '\'on\' -> ""': 'Survived',
    });
  });

  test('a mutant that skips a getter is killed by a test that counts reads', async () => {
    const found = await verdicts(
      `export const isOn = (meter) => (meter.reading > 0 ? 'on' : 'off');`,
      `it('reads once', () => {
         let reads = 0;
         code.isOn({ get reading() { return ++reads; } });
         expect(reads).toBe(1);
       });`,
    );
    expect(found).toMatchObject({
      'meter.reading > 0 -> true': 'Killed',
      'meter.reading > 0 -> meter.reading >= 0': 'Survived',
    });
  });

  test('a constant that every file loads is killed by the one file that needs it, whatever else is changed', async () => {
    const fields = Array.from({ length: 24 }, (_, n) => `f${n}: 'v${n}'`);
    const idle = (n: number) => [
      `test/idle${n}.test.js`,
      vitestFile(`import { table } from '../src/code.js';\nit('table', () => expect(table).toBeTruthy());\n${BALLAST}`),
    ];
    const found = await verdicts(
      `export const table = { ${fields}, key: 'k', twin: 'k', limit: 2 + 3, isStrict: true };
       export function check() { if (table.isStrict && table.limit < 0) throw new Error(); }`,
      `it('needs', () => { code.check(); expect([code.table.f7, code.table.key]).toEqual(['v7', code.table.twin]); });`,
      Object.fromEntries([0, 1, 2].map(idle)),
    );
    expect(found).toMatchObject({
      [`'v7' -> ""`]: 'Killed',
      [`'v8' -> ""`]: 'Survived',
      [`'k' -> ""`]: 'Killed',
      '2 + 3 -> 2 - 3': 'Killed',
      'true -> false': 'Survived',
    });
  });

  test('a regular expression is killed by every kind of use, and survives where it is only loaded', async () => {
    const found = await verdicts(
      `export const [tested, read, matched, copied, idle] = [/^a+$/, /^b+$/, /^c+$/, /^d+$/, /^e+$/];`,
      `it('tests', () => expect(code.tested.test('aa')).toBe(true));
       it('reads', () => expect(code.read.source).toContain('+'));
       it('copies', () => expect(new RegExp(code.copied, 'i').test('DD')).toBe(true));`,
      {
        'test/native.test.js': vitestFile(`import assert from 'node:assert';
          import { matched } from '../src/code.js';
          it('matches', () => assert.match('cc', matched));`),
      },
    );
    const statuses = [...'abcde'].map((letter) => found[`/^${letter}+$/ -> /^${letter}$/`]);
    expect(statuses).toEqual(['Killed', 'Killed', 'Killed', 'Killed', 'Survived']);
  });

  test('failures while loading, in hooks and after a test all kill', async () => {
    const found = await verdicts(
      `if (1 + 1 !== 2) throw new Error();
       export function close(n) { if (n * 2 !== 4) throw new Error(); }
       export function post(n) { setTimeout(() => { if (n - 1 !== 1) throw new Error(); }, 10); }`,
      `afterAll(() => code.close(2));
       it('posts', () => code.post(2));
       it('waits', () => new Promise((resolve) => setTimeout(resolve, 200)));`,
    );
    expect(found).toMatchObject({ '1 + 1 -> 1 - 1': 'Killed', 'n * 2 -> n / 2': 'Killed', 'n - 1 -> n + 1': 'Killed' });
  });
});
