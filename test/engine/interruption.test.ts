// What is left when a run is ended from outside.
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { createProject, mutantsIn } from '../project.ts';
import { isAlive } from '../system.ts';
import { verdictsIn, vitestFile } from '../verdicts.ts';

const SOURCE = 'export const first = (n) => n * 2;\nexport const second = (n) => n + 1;\n';

/** Starts a run, and resolves when its worker is stuck on the second mutant. */
async function stuckRun() {
  const project = createProject({ 'src/code.js': SOURCE });
  const pids = path.join(project.root, '..', 'pids');
  project.write(
    'test/a.test.js',
    vitestFile(`
      import fs from 'node:fs';
      import { first, second } from '../src/code.js';
      it('works', () => {
        expect(first(2)).toBe(4);
        if (second(1) === 2) return;
        fs.writeFileSync(${JSON.stringify(pids)}, process.pid + ' ' + process.ppid);
        for (;;);
      });`),
  );
  const run = project.start(['--operators=js/arithmetic', '--max-workers=1', '--timeout-factor=10000']);
  const read = () => fs.readFileSync(pids, 'utf8').split(' ').map(Number);
  await expect.poll(read, { timeout: 60_000 }).toHaveLength(2);
  return { project, run, pids: read() };
}

test('after Ctrl-C the report holds what was decided, and no process is left', async () => {
  const { project, run, pids } = await stuckRun();
  run.kill('SIGINT');
  const { status, report } = await run.finished;
  expect(status).toBe(130);
  expect(verdictsIn(report)).toEqual({ 'n * 2 -> n / 2': 'Killed', 'n + 1 -> n - 1': 'Pending' });
  await expect.poll(() => pids.filter(isAlive), { timeout: 10_000 }).toEqual([]);
  expect(project.read('src/code.js')).toBe(SOURCE);
});

test('a recheck that is interrupted leaves the verdict that there was', async () => {
  const project = createProject({ 'src/code.js': SOURCE });
  const testing = (body: string) =>
    project.write(
      'test/a.test.js',
      vitestFile(`import { first } from '../src/code.js';\nit('works', () => { ${body} });`),
    );
  testing('first(2);');
  const { report } = await project.allele('--operators=js/arithmetic');
  const started = path.join(project.root, '..', 'started');
  testing(`process.getBuiltinModule('fs').writeFileSync(${JSON.stringify(started)}, ''); for (;;);`);
  const run = project.start(['--operators=js/arithmetic', '--mutation', mutantsIn(report)[0].id]);
  await expect.poll(() => fs.existsSync(started), { timeout: 60_000 }).toBe(true);
  run.kill('SIGINT');
  expect(verdictsIn((await run.finished).report)).toEqual({
    'n * 2 -> n / 2': 'Survived',
    'n + 1 -> n - 1': 'NoCoverage',
  });
});

test('after kill -9 no process is left, and the project is as it was', async () => {
  const { project, run, pids } = await stuckRun();
  run.kill('SIGKILL');
  await expect.poll(() => pids.filter(isAlive), { timeout: 10_000 }).toEqual([]);
  expect(project.read('src/code.js')).toBe(SOURCE);
  expect(fs.readdirSync(project.root).toSorted()).toEqual(['.allele', 'node_modules', 'package.json', 'src', 'test']);
  expect(fs.readdirSync(`${project.root}/.allele`)).toEqual(['out']);
});
