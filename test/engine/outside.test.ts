// Tests that reach outside their worker, and code that runs where no worker can see.
import { once } from 'node:events';
import net from 'node:net';
import { expect, test } from 'vitest';
import { createProject } from '../project.ts';
import { verdictsIn, vitestFile } from '../verdicts.ts';

const ARITHMETIC = ['src', '--operators=js/arithmetic', '--max-workers=3'];

async function freePort() {
  const server = net.createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as net.AddressInfo;
  await once(server.close(), 'close');
  return port;
}

test('mutants are on in child processes and threads, whatever their environment', async () => {
  const { report } = await createProject({
    'src/child.js': 'process.stdout.write([2 * 3, 7 % 4].join(" "));',
    'src/thread.js': `import { parentPort } from 'node:worker_threads'; parentPort.postMessage(5 + 1);`,
    'test/a.test.js': vitestFile(`
      import { execFileSync } from 'node:child_process';
      import { once } from 'node:events';
      import { Worker } from 'node:worker_threads';
      it('child', () => expect(String(execFileSync(process.execPath, ['src/child.js'], { env: {} }))).toMatch(/^6 /));
      it('thread', async () => expect(await once(new Worker('./src/thread.js', { env: {} }), 'message')).toEqual([6]));`),
  }).allele(...ARITHMETIC);
  expect(verdictsIn(report)).toEqual({
    '2 * 3 -> 2 / 3': 'Killed',
    '7 % 4 -> 7 * 4': 'Survived',
    '5 + 1 -> 5 - 1': 'Killed',
  });
});

test('a mutant that deletes a file harms neither the project nor other verdicts', async () => {
  const project = createProject({
    'data.txt': 'kept',
    'src/read.js': `import fs from 'node:fs';
      export function read(n) { const text = fs.readFileSync('data.txt', 'utf8'); if (n + 1 < 1) fs.rmSync('data.txt'); return [text, n * 2, n % 2]; }`,
    'test/a.test.js': vitestFile(
      `import { read } from '../src/read.js'; it('reads', () => expect(read(1)[0]).toBe('kept'));`,
    ),
  });
  const { report } = await project.allele(...ARITHMETIC);
  expect(Object.values(verdictsIn(report))).toEqual(['Survived', 'Survived', 'Survived']);
  expect(project.read('data.txt')).toBe('kept');
});

test('tests on a fixed port do not race themselves, in one run or in two', async () => {
  const project = createProject({
    'src/sums.js': 'export const sums = (n) => [n + 1, n - 2, n * 3, n / 4];',
    'test/a.test.js': vitestFile(`
      import { once } from 'node:events';
      import net from 'node:net';
      import { sums } from '../src/sums.js';
      it('serves', async () => {
        const server = net.createServer().listen(${await freePort()}, '127.0.0.1');
        await once(server, 'listening');
        await new Promise((resolve) => setTimeout(resolve, 50));
        expect(sums(1)[0]).toBe(2);
        await once(server.close(), 'close');
      });`),
  });
  for (const { report } of await Promise.all([project.allele(...ARITHMETIC), project.allele(...ARITHMETIC)])) {
    expect(Object.values(verdictsIn(report))).toEqual(['Killed', 'Survived', 'Survived', 'Survived']);
  }
});

test('code that a global set-up runs is covered, also beside a server on a fixed port', async () => {
  const { report } = await createProject({
    'src/seed.js': 'export const seed = () => ({ size: 2 * 3, spare: 4 + 1 });',
    'src/half.js': 'export const half = (n) => n / 2;',
    'vitest.config.js': `export default { test: { globalSetup: './start.js' } };`,
    'start.js': `import { once } from 'node:events';
      import net from 'node:net';
      import { seed } from './src/seed.js';
      export default async ({ provide }) => {
        provide('size', seed().size);
        const server = net.createServer().listen(${await freePort()}, '127.0.0.1');
        await once(server, 'listening');
        return () => server.close();
      };`,
    'test/a.test.js': `import { expect, inject, it } from 'vitest';
      import { half } from '../src/half.js';
      it('is seeded', () => expect(half(inject('size'))).toBe(3));`,
  }).allele(...ARITHMETIC);
  expect(verdictsIn(report)).toEqual({
    '2 * 3 -> 2 / 3': 'Killed',
    '4 + 1 -> 4 - 1': 'Survived',
    'n / 2 -> n * 2': 'Killed',
  });
});

test('a file whose functions are sent away as text is mutated by real edits, and the others are not', async () => {
  const { report, stderr } = await createProject({
    'src/sent.js': 'export function sent(n) { return [n * 2, n + 1]; }',
    'src/plain.js': 'export const plain = (n) => n - 1;',
    'test/a.test.js': vitestFile(`
      import vm from 'node:vm';
      import { plain } from '../src/plain.js';
      import { sent } from '../src/sent.js';
      it('runs elsewhere', () => expect(plain(vm.runInNewContext('(' + sent + ')(3)[0]'))).toBe(5));`),
  }).allele(...ARITHMETIC);
  expect(verdictsIn(report)).toEqual({
    'n * 2 -> n / 2': 'Killed',
    'n + 1 -> n - 1': 'Survived',
    'n - 1 -> n + 1': 'Killed',
  });
  expect(stderr).toContain('src/sent.js is instrumented');
  expect(stderr).not.toContain('src/plain.js is instrumented');
});

test('tests that pass only once in a process get a new worker for each trial', async () => {
  const { report } = await createProject({
    'src/sums.js': 'export const sums = (n) => [n + 1, n - 2];',
    'test/a.test.js': vitestFile(`
      import { sums } from '../src/sums.js';
      it('marks the process for good', () => {
        Object.defineProperty(globalThis, 'mark', { value: {} });
        expect(sums(1)[0]).toBe(2);
      });`),
  }).allele(...ARITHMETIC);
  expect(verdictsIn(report)).toEqual({ 'n + 1 -> n - 1': 'Killed', 'n - 2 -> n + 2': 'Survived' });
});
