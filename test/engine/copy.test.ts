// The scratch copy.
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { Copy } from '../../src/engine/scratch/copy.ts';
import { createProject } from '../project.ts';

function copyOf(files: Record<string, string>) {
  const project = createProject(files, { packages: {} });
  const copy = new Copy(project.root, path.join(project.scratch, 'copy'), project.scratch);
  const at = (file: string) => path.join(copy.root, file);
  return { project, copy, at, read: (file: string) => fs.readFileSync(at(file), 'utf8') };
}

test('has ignored files, the given texts and no hard links', () => {
  const { copy, at, read } = copyOf({ '.env': 'A=1', '.gitignore': '.env', '.git/HEAD': '', 'a.js': 'old' });
  copy.sync(new Map([['a.js', 'new']]));
  expect([read('.env'), read('a.js'), fs.existsSync(at('.git')), fs.statSync(at('.env')).nlink]).toEqual([
    'A=1',
    'new',
    false,
    1,
  ]);
});

test('follows the project, and undoes what was done to it', () => {
  const { project, copy, at, read } = copyOf({ 'a.js': 'aaa', 'b.js': 'bbb', 'c.js': 'ccc', 'd/e.js': 'eee' });
  copy.sync(new Map([['a.js', 'AAA']]));
  fs.writeFileSync(at('b.js'), 'BBB');
  fs.writeFileSync(at('stray.txt'), '');
  fs.rmSync(path.join(project.root, 'd'), { recursive: true });
  project.write('d', 'now a file');
  project.write('c.js', 'longer');
  copy.sync(new Map());
  expect(['a.js', 'b.js', 'c.js', 'd'].map(read)).toEqual(['aaa', 'bbb', 'longer', 'now a file']);
  expect(fs.existsSync(at('stray.txt'))).toBe(false);
});

test('leads links to the project into the copy, and keeps caches apart', () => {
  const { project, copy, at, read } = copyOf({
    'packages/a/index.js': 'old',
    'node_modules/dep/index.js': 'dep',
    'node_modules/.cache/entry': '',
    'node_modules/@scope/.keep': '',
  });
  fs.symlinkSync('../../packages/a', path.join(project.root, 'node_modules/@scope/a'));
  fs.symlinkSync(path.join(project.root, 'packages'), path.join(project.root, 'absolute'));
  copy.sync(new Map([['packages/a/index.js', 'new']]));
  expect(['node_modules/@scope/a/index.js', 'absolute/a/index.js', 'node_modules/dep/index.js'].map(read)).toEqual([
    'new',
    'new',
    'dep',
  ]);
  expect(fs.existsSync(at('node_modules/.cache'))).toBe(false);
});

test('sees the packages and settings above the project', () => {
  const { copy, read } = copyOf({ '../node_modules/hoisted/index.js': 'hoisted', '../tsconfig.base.json': '{}' });
  copy.sync(new Map());
  expect([read('../node_modules/hoisted/index.js'), read('../tsconfig.base.json')]).toEqual(['hoisted', '{}']);
});
