// What `--watch` prints, and what it lives through.
import fs from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { createProject } from '../project.ts';
import { isAlive } from '../system.ts';
import { watch } from './watcher.ts';

const testOf = (body: string, from = '../src/add.js') => `
  const assert = require('node:assert');
  const code = require('${from}');
  require('node:test').it('works', () => { ${body} });`;
const FILES = {
  'package.json': JSON.stringify({ scripts: { test: 'node --test test/*.test.js' } }),
  'src/add.js': 'exports.add = (a, b) => a + b;\n',
  'test/add.test.js': testOf('assert.equal(code.add(2, 0), 2);'),
};
const KILLED = { 'a + b -> a - b': 'Killed' };

test('it shows what has changed, and lives through a red suite and mistakes', async () => {
  const watcher = watch(FILES, {}, '--mutate-all', '--format=text,json:result.json');
  expect((await watcher.answer()).stdout).toMatch(/Survived .* a \+ b -> a - b\n[^]*Score 0.0%/);

  const red = await watcher.edit('test/add.test.js', '2, 0', '2, 1');
  expect(red.stderr).toMatch(/Changed: test\/add.test.js\n[^]*FAIL test\/add.test.js > works/);
  const green = await watcher.edit('test/add.test.js', '2, 1', '1, 1');
  expect(green.stdout).toMatch(
    /^src\/add.js:1:25: Killed .* a \+ b -> a - b\n\n1 newly detected. The score was 0.0%.\nScore 100.0%/,
  );

  expect((await watcher.edit('src/add.js', 'a + b', '(a + b')).stderr).toMatch(/error: .*src\/add.js/);
  expect((await watcher.save('allele.yaml', 'treshold: 50')).stderr).toMatch(/error: .*treshold/);
  watcher.write('allele.yaml', 'threshold: 50');
  const mended = await watcher.edit('src/add.js', '(a + b', '(a + b) * 1');
  expect(mended.stdout).toMatch(
    /^src\/add.js:1:25: Survived .* \/ 1\n\n1 newly undetected.*\nScore 50.0%, which meets/,
  );
  expect(watcher.read('result.json')).toBe(watcher.read('.allele/out/report.json'));

  const commented = await watcher.edit('src/add.js', 'exports', '// Adds.\nexports');
  expect(commented.stdout).toMatch(/^The undetected mutants are the same/);
  expect(commented.stderr).toContain('Tried 0 mutants');
  expect((await watcher.edit('src/add.js', ' * 1', '')).stdout).toMatch(/^1 undetected no longer there/);
});

test('files and folders come, move and go', async () => {
  const watcher = watch(FILES);
  await watcher.answer();
  await watcher.save('src/new/deep/times.js', 'exports.times = (c, d) => c * d;');
  expect(watcher.verdicts()['c * d -> c / d']).toBe('NoCoverage');

  fs.renameSync(watcher.at('src/new'), watcher.at('src/moved'));
  await watcher.save('test/times.test.js', testOf('assert.equal(code.times(2, 3), 6);', '../src/moved/deep/times.js'));
  await watcher.edit('src/moved/deep/times.js', 'c * d', 'd * c');
  expect(watcher.verdicts()).toEqual({ 'a + b -> a - b': 'Survived', 'd * c -> d / c': 'Killed' });

  fs.rmSync(watcher.at('test/times.test.js'));
  fs.renameSync(watcher.at('src/add.js'), watcher.at('src/sum.js'));
  await watcher.save('test/add.test.js', testOf('assert.equal(code.add(1, 1), 2);', '../src/sum.js'));
  expect(watcher.verdicts()).toEqual({ ...KILLED, 'd * c -> d / c': 'NoCoverage' });
  expect(watcher.verdicts()).toEqual(await watcher.coldVerdicts());
});

test("an editor's files and its own output start no round, and an atomic save keeps the workers", async () => {
  const watcher = watch(FILES, {}, '--format=text,json:result.json');
  // As with `allele --watch | tee watch.log`.
  for (const stream of [watcher.child.stdout, watcher.child.stderr])
    stream.on('data', (text) => fs.appendFileSync(watcher.at('watch.log'), text));
  watcher.write('watch.log', '');
  await watcher.answer();
  for (const name of ['test/.add.test.js.swp', 'test/add.test.js~', 'src/#add.js#']) watcher.write(name, '(');
  fs.symlinkSync('someone@somewhere.1', watcher.at('src/.#add.js'));
  await sleep(700);
  expect(watcher.printed()).not.toMatch(/Changed|Tried/);

  for (const [args, status] of [
    ['1, 1', 'Killed'],
    ['2, 0', 'Survived'],
  ]) {
    watcher.write('test/add.test.js.123.tmp', testOf(`assert.equal(code.add(${args}), 2);`));
    fs.renameSync(watcher.at('test/add.test.js.123.tmp'), watcher.at('test/add.test.js'));
    expect((await watcher.answer()).warm).toEqual({ runner: true, worker: true });
    expect(watcher.verdicts()).toEqual({ 'a + b -> a - b': status });
  }
});

test('tests that write into the project itself do not keep it going', async () => {
  const watcher = watch({ ...FILES, 'test/add.test.js': '' }, {}, '--test-command=node test/add.test.js');
  await watcher.answer();
  const logging = `require('node:fs').appendFileSync(${JSON.stringify(watcher.at('calls.txt'))}, '.');`;
  watcher.write('test/add.test.js', testOf(`${logging} assert.equal(code.add(1, 1), 2);`));
  await expect.poll(watcher.printed, { timeout: 60_000 }).toMatch(/calls.txt changes during every round[^]*Waiting/);
  const calls = watcher.read('calls.txt');
  await sleep(700);
  expect(watcher.read('calls.txt')).toBe(calls);
});

test('a save ends a round that is stuck, and Ctrl-C leaves no process', async () => {
  const watcher = watch(FILES);
  await watcher.answer();
  const noting = `require('node:fs').appendFileSync(${JSON.stringify(watcher.at('../pids'))}, process.pid + ' ' + process.ppid + ' ');`;
  const pids = () => watcher.read('../pids').trim().split(' ').map(Number);
  watcher.write('test/add.test.js', testOf(`${noting} for (;;);`));
  await expect.poll(pids, { timeout: 60_000 }).toHaveLength(2);

  const { stderr } = await watcher.save('test/add.test.js', testOf(`${noting} assert.equal(code.add(1, 1), 2);`));
  expect(stderr).not.toContain('error');
  expect(watcher.verdicts()).toEqual(KILLED);
  expect(new Set(pids().filter(isAlive)).size).toBe(2);

  watcher.child.kill('SIGINT');
  expect((await watcher.child.finished).status).toBe(130);
  await expect.poll(() => pids().filter(isAlive), { timeout: 10_000 }).toEqual([]);
});

test.for(['--in-place', '--scan'])('it refuses %s', async (flag) => {
  const { status, stderr } = await createProject(FILES, { packages: {} }).allele('--watch', flag);
  expect([status, stderr]).toEqual([1, expect.stringContaining(`--watch cannot go with ${flag}`)]);
});
