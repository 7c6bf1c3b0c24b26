import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { createProject } from '../project.ts';

const projectOf = (names, others = {}) =>
  createProject({ ...Object.fromEntries(names.map((name) => [name, 'const f = (a) => a + 1;\n'])), ...others });

async function filesChosen(project, paths = [], cwd = '.') {
  const { stdout, stderr } = await project.start(['--scan', '--format', 'json', ...paths], { cwd }).finished;
  expect(stderr).toBe('');
  return Object.keys(JSON.parse(stdout).files);
}

test.each(['with', 'without'])('finds the product and nothing else, %s git', async (git) => {
  const product = ['index.js', 'lib/a.cjs', 'packages/p/src/b.tsx', 'src/a.ts', 'src/build/a.ts', 'src/docs/a.ts'];
  const rest = `src/a.test.ts src/a.spec.js src/__tests__/a.ts test/set-up.js src/a.d.ts vite.config.ts dist/a.js
    build/a.js packages/p/dist/b.js .cache/a.js .eslintrc.js node_modules/x/a.js examples/src/a.js docs/a.js scripts/a.js
    fixtures/a.js benchmarks/a.js vendor/a.js src/generated/a.ts lib/local.js`.split(/\s+/);
  const project = projectOf([...product, ...rest], { '.gitignore': 'generated\n', 'lib/.gitignore': '/local.js\n' });
  if (git === 'with') {
    project.write('src/deleted.ts', '');
    execFileSync('git', ['init', '--quiet'], { cwd: project.root });
    execFileSync('git', ['add', 'src'], { cwd: project.root });
    fs.rmSync(path.join(project.root, 'src/deleted.ts'));
  }
  expect(await filesChosen(project)).toEqual(product);
  expect(await filesChosen(project, ['src/generated', 'scripts'])).toEqual(['scripts/a.js', 'src/generated/a.ts']);
});

test('takes every folder of a source tree, whatever it is called', async () => {
  const product = ['src/bench/a.ts', 'src/coverage/a.ts', 'src/fixtures/a.ts'];
  const project = projectOf([...product, 'bench/a.ts', 'coverage/src/a.js', 'test/fixtures/a.ts']);
  expect(await filesChosen(project)).toEqual(product);
  expect(await filesChosen(project, ['src/coverage', 'bench'])).toEqual(['bench/a.ts', 'src/coverage/a.ts']);
});

const ODD = ['app/(shop)/[id].ts', 'app/(shop)/i.ts', 'app/[slug]/a, b.ts'];

test.each([
  [['src'], ['src/a.ts', 'src/deep/b.ts']],
  [['./src/deep/'], ['src/deep/b.ts']],
  [['src/*.ts'], ['src/a.ts']],
  [['**/{a,b}.ts'], ['src/a.ts', 'src/deep/b.ts']],
  [['src', 'src/a.ts', '!src/deep'], ['src/a.ts']],
  [['!app', '!**/deep'], ['src/a.ts']],
  [['src/a.test.ts'], ['src/a.test.ts']],
  [['app/(shop)/[id].ts'], ['app/(shop)/[id].ts']],
  [['app/(shop)', '!app/(shop)/[id].ts'], ['app/(shop)/i.ts']],
  [['app/[slug]/*.ts'], ['app/[slug]/a, b.ts']],
  [['app/[slug]/a, b.ts:1'], ['app/[slug]/a, b.ts']],
])('%j means %j', async (paths, files) => {
  expect(await filesChosen(projectOf([...ODD, 'src/a.ts', 'src/a.test.ts', 'src/deep/b.ts']), paths)).toEqual(files);
});

test('typed paths start from the working folder, and saved ones from the project', async () => {
  const project = projectOf(['lib/c.ts', 'src/a.ts', 'src/b.ts'], { 'allele.yaml': 'paths: src' });
  expect(await filesChosen(project, [], 'lib')).toEqual(['src/a.ts', 'src/b.ts']);
  expect(await filesChosen(project, ['*.ts'], 'lib')).toEqual(['lib/c.ts']);
  expect(await filesChosen(project, ['!a.ts'], 'src')).toEqual(['src/b.ts']);
  expect(await filesChosen(project, [path.join(project.root, 'src/a.ts')], 'lib')).toEqual(['src/a.ts']);
});

test('a linked file is mutated once, under its real name', async () => {
  const project = projectOf(['src/a.ts']);
  fs.symlinkSync('a.ts', path.join(project.root, 'src/link.ts'));
  expect(await filesChosen(project, ['src', 'src/link.ts'])).toEqual(['src/a.ts']);
});
