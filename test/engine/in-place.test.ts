// Runs that change the project's own files.
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { createProject, mutantsIn } from '../project.ts';
import { vitestFile } from '../verdicts.ts';

const SOURCE = '\uFEFFexport const pair = (n) => [n * 2, n + 1];\r\n';
const IN_PLACE = ['src', '--operators=js/arithmetic', '--in-place'];

function projectWith(body: string) {
  const project = createProject({ 'src/a.js': SOURCE, 'src/b.js': 'export const b = 1 + 1;', 'data.txt': 'kept' });
  project.write(
    'test/a.test.js',
    vitestFile(`import fs from 'node:fs'; import { pair } from '../src/a.js';
      it('runs in the project', async () => { expect(process.cwd()).toBe(${JSON.stringify(project.root)}); ${body} });`),
  );
  return project;
}

test('says what it does, and puts back the sources and what a mutant damaged', async () => {
  const project = projectWith(`
    expect([pair(2)[0], fs.readFileSync('data.txt', 'utf8')]).toEqual([4, 'kept']);
    if (pair(2)[1] !== 3) fs.writeFileSync('data.txt', 'spoilt');`);
  const { report, stderr } = await project.allele(...IN_PLACE);
  expect(mutantsIn(report).map(({ status }) => status)).toEqual(['Killed', 'Survived', 'NoCoverage']);
  expect(stderr).toContain("Changing the project's own files");
  expect(['src/a.js', 'data.txt', '.allele/out/set-aside/data.txt.1'].map(project.read)).toEqual([
    SOURCE,
    'kept',
    'spoilt',
  ]);
});

test('after a kill, the next start puts back all but what the user has edited since', async () => {
  const project = projectWith(`pair(1); for (;;);`);
  const run = project.start(IN_PLACE);
  await expect.poll(() => project.read('src/b.js'), { timeout: 60_000 }).toContain('allele');
  expect((await project.allele('--scan')).stderr).toContain('Another run of Allele');
  run.kill('SIGKILL');
  await run.finished;
  project.write('src/b.js', 'export const b = 3 * 3;');

  const { stderr } = await project.allele('--scan');
  expect(stderr).toContain('src/b.js was changed by someone else');
  expect(['src/a.js', 'src/b.js', '.allele/out/set-aside/src/b.js.1'].map(project.read)).toEqual([
    SOURCE,
    'export const b = 3 * 3;',
    'export const b = 1 + 1;',
  ]);
  expect(fs.existsSync(path.join(project.root, '.allele/out/in-place.json'))).toBe(false);
});
