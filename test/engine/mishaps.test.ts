// What a run makes of flaky tests, dying workers and folders that cannot be written.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { cli, createProject } from '../project.ts';
import { needProgram } from '../system.ts';
import { verdictsIn, vitestFile } from '../verdicts.ts';

const SOURCE = 'export const first = (n) => n * 2;\nexport const second = (n) => n + 1;\n';
const ARITHMETIC = '--operators=js/arithmetic';

/** `run` counts how often the second test has run, in any process. */
function counting(body: string) {
  const project = createProject({ 'src/code.js': SOURCE });
  const counter = JSON.stringify(path.join(project.root, '..', 'runs'));
  project.write(
    'test/a.test.js',
    vitestFile(`
      import fs from 'node:fs';
      import { first, second } from '../src/code.js';
      it('doubles', () => expect(first(2)).toBe(4));
      it('wavers', () => {
        fs.appendFileSync(${counter}, '.');
        const run = fs.statSync(${counter}).size;
        second(1);
        ${body}
      });`),
  );
  return project;
}

test('a flaky test is named, and kills nothing', async () => {
  const { report, stderr } = await counting('expect(run).toBe(1);').allele(ARITHMETIC, '--max-workers=1');
  expect(stderr).toContain('"wavers" in test/a.test.js is flaky');
  expect(verdictsIn(report)).toEqual({ 'n * 2 -> n / 2': 'Killed', 'n + 1 -> n - 1': 'RuntimeError' });
});

test.each([1, 2])('a worker that is killed in run %i of a test changes no verdict', async (fatal) => {
  const project = counting(
    `if (run === ${fatal}) process.getBuiltinModule('child_process').execSync('kill -9 ' + process.pid);`,
  );
  const { report } = await project.allele(ARITHMETIC, '--max-workers=1');
  expect(verdictsIn(report)).toEqual({ 'n * 2 -> n / 2': 'Killed', 'n + 1 -> n - 1': 'Survived' });
});

test('where nothing can be saved, the verdicts are still printed', async () => {
  const project = counting('');
  project.write('.allele', 'A file stands where the folder would be.');
  const { status, stdout, stderr } = await project.allele(ARITHMETIC, '--format=json');
  expect(verdictsIn(JSON.parse(stdout))).toEqual({ 'n * 2 -> n / 2': 'Killed', 'n + 1 -> n - 1': 'Survived' });
  expect([status, stderr]).toEqual([1, expect.stringContaining('Cannot write .allele/out/report.json')]);
});

test('a write that runs out of room leaves the last report whole, and the verdicts in the snapshots', async (context) => {
  const shell = needProgram(context, 'bash');
  const project = counting('');
  await project.allele(ARITHMETIC);
  const before = project.read('.allele/out/report.json');
  // The report holds both sources, and so is the only file to pass the limit.
  const padding = `// ${'.'.repeat(150_000)}\n`;
  project.write('src/code.js', padding + SOURCE);
  project.write('src/more.js', `${padding}export const third = (n) => n - 3;`);
  const command = ['-c', 'ulimit -f 250; exec "$@"', '-', process.execPath, cli, ARITHMETIC];
  const { status, stdout, stderr } = spawnSync(shell, command, {
    cwd: project.root,
    env: project.env,
    encoding: 'utf8',
  });
  expect([status, stderr]).toEqual([1, expect.stringContaining('Cannot write .allele/out/report.json: EFBIG')]);
  expect(stdout).toContain('1 of 3');
  expect(project.read('.allele/out/report.json')).toBe(before);
  expect(fs.readdirSync(path.join(project.root, '.allele/out')).filter((name) => name.endsWith('.tmp'))).toEqual([]);
  expect((await project.allele(ARITHMETIC)).stderr).toContain('3 reused, 0 to run');
});
