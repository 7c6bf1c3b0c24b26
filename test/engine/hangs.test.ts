// Mutants that never end, and honest tests that take their time.
import { expect, test } from 'vitest';
import { createProject, mutantsIn } from '../project.ts';
import { verdictsIn, vitestFile } from '../verdicts.ts';

async function verdicts(source: string, tests: string, files: Record<string, string> = {}, ...args: string[]) {
  const { report } = await createProject({
    'src/code.js': source,
    'test/code.test.js': vitestFile(`import * as code from '../src/code.js';\n${tests}`),
    ...files,
  }).allele('src/code.js', ...args);
  return verdictsIn(report);
}

test('an endless loop is a timeout, even where the error that stops it is caught', async () => {
  const found = await verdicts(
    `export function count(n) { let i = 0; try { while (i < n) i++; } catch {} return 'done'; }`,
    `it('counts', () => void code.count(3));`,
  );
  expect(found).toMatchObject({ 'i++ -> i--': 'Timeout', 'i < n -> i <= n': 'Survived' });
});

test('an endless loop in code that is not mutated is a timeout', async () => {
  const found = await verdicts(
    `import { walk } from './walk.js';
     export const steps = (n) => walk(n + 3);`,
    `it('walks', () => void code.steps(1));`,
    { 'src/walk.js': 'export function walk(n) { for (let i = 0; i !== n; i++); }' },
  );
  expect(found).toMatchObject({ 'n + 3 -> n - 3': 'Timeout', '(n) => walk(n + 3) -> () => undefined': 'Survived' });
});

test('an emptied loop ends at once where it provably stands still, and only there', async () => {
  const project = createProject({
    'src/code.js': `
      export class Queue { left = 3; has() { return this.left > 0; } drain() { while (this.has()) { this.left--; } } }
      export function nap(until) { while (Date.now() < until) { Math.random(); } }
      export function skip(items) { while (items.pop()) { items.sort(); } }`,
    'code.test.js': vitestFile(`import { nap, Queue, skip } from './src/code.js';
      it('drains', () => new Queue().drain());
      it('naps', () => nap(Date.now() + 20));
      it('skips', () => skip(Array(500).fill(1)));`),
  });
  const { report } = await project.allele('--operators=js/block');
  expect(verdictsIn(report)).toMatchObject({
    '{ Math.random(); } -> {}': 'Survived',
    '{ items.sort(); } -> {}': 'Survived',
  });
  const hung = mutantsIn(report).filter(({ status }) => status === 'Timeout');
  expect(hung.map(({ statusReason }) => statusReason)).toEqual([expect.stringContaining('a loop can never end')]);
});

test('many more turns of a loop are no hang', async () => {
  const found = await verdicts(
    `export function spin(n) { for (let i = 0; i < n / 300; i++); }`,
    `it('spins', () => code.spin(900));`,
    {},
    '--operators=js/arithmetic',
  );
  expect(found).toEqual({ 'n / 300 -> n * 300': 'Survived' });
});

test('a promise that nothing can settle is detected, with or without a time limit', async () => {
  const found = await verdicts(
    `export const soon = () => new Promise((resolve) => { resolve(1); });
     export const later = () => new Promise((done) => { done(2); });`,
    `it('has a limit', () => code.soon(), 3_600_000);
     it('has none', () => code.later(), 0);`,
  );
  expect(found).toMatchObject({ '{ resolve(1); } -> {}': 'Killed', '{ done(2); } -> {}': 'Timeout' });
});

test('timers keep their order and every clock agrees while waits are skipped', async () => {
  const found = await verdicts(
    `export const pause = (minutes) => new Promise((resolve) => setTimeout(resolve, minutes * 60_000, 'rested'));`,
    `import { pbkdf2 } from 'node:crypto';
     import { promisify } from 'node:util';
     it('waits', async () => {
       const order = [];
       const began = [Date.now(), +new Date(), performance.now(), process.hrtime()];
       setTimeout(() => order.push('late'), 20_000);
       await promisify(pbkdf2)('a', 'b', 20_000, 8, 'sha1');
       order.push('hashed');
       await code.pause(10);
       const passed = [Date.now() - began[0], new Date() - began[1], performance.now() - began[2], process.hrtime(began[3])[0] * 1000];
       expect(passed.map((ms) => Math.round(ms / 60_000))).toEqual([10, 10, 10, 10]);
       expect(order).toEqual(['hashed', 'late']);
     }, 3_600_000);`,
  );
  expect(found).toMatchObject({ 'minutes * 60_000 -> minutes / 60_000': 'Killed', '\'rested\' -> ""': 'Survived' });
});

test('a mutant that ends the worker is judged by a fresh process', async () => {
  const found = await verdicts(
    `export function check(n) { if (n + 1 < 1) process.kill(process.pid, 'SIGKILL'); return n * 2; }`,
    `it('checks', () => void code.check(1));`,
    {},
    '--operators=js/arithmetic',
  );
  expect(found).toEqual({ 'n + 1 -> n - 1': 'Killed', 'n * 2 -> n / 2': 'Survived' });
});
