import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { touchedMutants } from '../../src/history/since/changed-lines.ts';
import { findMutants } from '../../src/languages/index.ts';
import { vitestFile } from '../verdicts.ts';
import { byFunction, FILES, nodeTest, printed, smallProject } from './small-project.ts';

function onBranch(...args: Parameters<typeof smallProject>) {
  const project = smallProject(...args);
  project.git('init', '-qb', 'main');
  project.commit();
  project.git('checkout', '-qb', 'work');
  const scan = async () => Object.keys((await project.run('--scan', '--since=main')).chosen);
  return { ...project, scan };
}

test('committed, uncommitted and new lines count, and what the base has gained since does not', async () => {
  const project = onBranch();
  project.git('checkout', '-q', 'main');
  project.edit('src/b.js', 'n % 5', 'n % 7');
  project.commit();
  project.git('checkout', '-q', 'work');
  const untouched = await project.run('--since=main');
  expect([untouched.status, untouched.chosen, fs.readdirSync(project.scratch)]).toEqual([0, {}, []]);

  project.edit('src/a.js', 'n + 1', '1 + n');
  project.commit();
  project.edit('src/b.js', 'n * 2', '2 * n');
  const killed = await project.run('--since=main');
  expect([killed.status, killed.chosen]).toEqual([0, { add: 'Killed', twice: 'Killed' }]);
  expect(killed.stderr).toContain('concern 2 of 5 mutants');

  project.write('src/é "new".js', 'export const fresh = (n) => n + 9;\n');
  const before = project.git('status', '--porcelain');
  const added = await project.run('--since=main');
  expect([added.status, added.chosen]).toEqual([3, { ...killed.chosen, fresh: 'NoCoverage' }]);
  expect(added.stderr).toContain('3 mutants: 1 changed, 2 reused, 1 to run.');
  expect(project.git('status', '--porcelain')).toBe(before);
  project.write('src/lone.js', 'export const lone = (n) => n + 8;\n');
  expect((await project.run('src/lone.js')).stderr).not.toContain('No tests found');
});

test('a renamed source, line ends and a byte-order mark change no line', async () => {
  const project = onBranch();
  fs.rmSync(path.join(project.root, 'src/a.js'));
  project.write('src/moved.js', FILES['src/a.js'].replace('n - 1', 'n - 3'));
  for (const file of ['src/b.js', 'test/b.test.js'])
    project.write(file, `\uFEFF${project.read(file).replaceAll('\n', '\r\n')}`);
  expect(await project.scan()).toEqual(['idle']);
});

test('a project in a sub-folder sees its own changes only', async () => {
  const project = onBranch({ 'part/package.json': '{}', 'part/src/a.js': FILES['src/a.js'] });
  project.edit('src/a.js', 'n + 1', 'n + 2');
  project.edit('part/src/a.js', 'n / 2', 'n / 4');
  const args = ['--scan', '--since=main', '--operators=js/arithmetic', '--format=json'];
  expect(byFunction(printed(await project.start(args, { cwd: 'part' }).finished))).toEqual({ half: 'Pending' });
});

test('a new test brings the mutants that it reaches, whether or not their verdicts are known', async () => {
  const project = onBranch();
  project.write('test/c.test.js', nodeTest("import { loose } from '../src/b.js';", 'loose(6) === 1'));
  for (const reused of [0, 1]) {
    const { status, chosen, stderr } = await project.run('--since=main');
    expect([status, chosen]).toEqual([0, { loose: 'Killed' }]);
    expect(stderr).toContain(`${reused} reused`);
  }
});

test('a test that is removed, or renamed so that it no longer runs, brings what it tested', async () => {
  const project = onBranch({
    'src/index.js': "export * from './a.js';\nexport * from './b.js';\n",
    'test/all.test.js': nodeTest("import * as all from '../src/index.js';", 'all.idle(3) === 2'),
  });
  project.edit('test/all.test.js', /^test\(.*/m, '');
  const { status, chosen } = await project.run('--since=main');
  expect([status, chosen]).toEqual([3, { idle: 'NoCoverage' }]);

  project.git('checkout', '.');
  project.git('mv', 'test/b.test.js', 'b.txt');
  expect(await project.scan()).toEqual(['twice', 'loose']);
});

test('under Vitest, a fixture and a snapshot bring what their tests reach', async () => {
  const project = onBranch(
    {
      'package.json': JSON.stringify({ type: 'module', scripts: { test: 'vitest run' } }),
      'test/fixtures/n.txt': '1',
      'test/a.test.js': vitestFile(`import fs from 'node:fs'; import { add } from '../src/a.js';
        it('adds', () => { const n = Number(fs.readFileSync('test/fixtures/n.txt')); expect(add(n)).toBe(n + 1); });`),
      'test/b.test.js': vitestFile(
        `import { twice } from '../src/b.js'; it('b', () => expect(twice(3)).toMatchSnapshot());`,
      ),
      'test/c.test.js': vitestFile(`import { half } from '../src/a.js'; it('halves', () => expect(half(8)).toBe(4));`),
    },
    { vitest: 'vitest' },
  );
  project.write('test/fixtures/n.txt', '2');
  project.write('test/__snapshots__/b.test.js.snap', '// Vitest Snapshot v1\n\nexports[`b 1`] = `6`;\n');
  expect((await project.run('--since=main')).chosen).toEqual({ add: 'Killed', twice: 'Killed' });
});

test('where tests share a process, only the changed ones count', async () => {
  const mocha = (from: string, check: string) =>
    `import assert from 'node:assert';\nimport * as all from '../src/${from}';\nit('${check}', () => assert(all.${check}));\n`;
  const project = onBranch(
    {
      'package.json': JSON.stringify({ type: 'module', scripts: { test: 'mocha' } }),
      'test/a.test.js': mocha('a.js', 'add(1) === 2'),
      'test/b.test.js': mocha('b.js', 'twice(3) === 6'),
    },
    { mocha: '../test/toolchains/mocha-12/node_modules/mocha' },
  );
  project.write('test/c.test.js', mocha('a.js', 'half(8) === 4'));
  expect((await project.run('--since=main')).chosen).toEqual({ half: 'Killed' });
});

test('for a whole command, a change under --test-roots brings all that the command reaches', async () => {
  const project = onBranch({ 'checks/run.js': "import { add } from '../src/a.js';\n" });
  project.write('checks/run.js', `${project.read('checks/run.js')}if (add(1) !== 1 + 1) process.exit(1);\n`);
  const { chosen } = await project.run('--since=main', '--test-command=node checks/run.js', '--test-roots=checks');
  expect(chosen).toEqual({ add: 'Killed' });
});

test('a shallow clone, an unknown ref and a folder outside git each say what to do', async () => {
  const refusal = async (project: ReturnType<typeof smallProject>, ref: string, cwd = '.') => {
    const { status, stderr } = await project.start([`--since=${ref}`], { cwd }).finished;
    expect([status, stderr.trim().split('\n').length]).toEqual([1, 1]);
    return stderr;
  };
  expect(await refusal(smallProject(), 'main')).toMatch(/not in a git repository.*leave out --since/);

  const project = onBranch();
  project.edit('src/a.js', 'n + 1', 'n + 2');
  project.commit();
  expect(await refusal(project, 'mian')).toMatch(/no branch, tag or commit "mian".*git branch --all/);
  expect(await refusal(project, '--all')).toContain('no branch, tag or commit "--all"');

  const url = pathToFileURL(project.root).href;
  project.git('clone', '-q', '--depth=1', url, '../one');
  project.git('clone', '-q', '--depth=1', '--no-single-branch', url, '../all');
  expect(await refusal(project, 'origin/main', '../one')).toMatch(
    /shallow clone.*--unshallow.*fetch-depth: 0.*git fetch origin/,
  );
  expect(await refusal(project, 'origin/main', '../all')).toMatch(/too shallow.*--unshallow.*GIT_DEPTH/);
  expect(await refusal(project, 'main', '../all')).toContain('Did you mean "origin/main"?');
});

test.each([
  ['a written line', 'b + 2', 'b + 3', ['{', 'b + 2']],
  ['a deleted line', '  g(b + 2);\n', '  g(b + 2);\n  g();\n', ['{', 'a + 1', 'b + 2']],
  ['a blank line', '  g(b + 2);\n', '  g(b + 2);\n\n', []],
])('%s touches the right mutants', async (_, now, before, expected) => {
  const text = 'function f(a, b) {\n  g(a + 1);\n  g(b + 2);\n}\nfunction h(c) {\n  return c + 3;\n}\n';
  const { sources } = await findMutants([{ file: 'a.js', text }], { operators: ['js/arithmetic', 'js/block'] });
  const touched = touchedMutants(sources[0], text.replace(now, before));
  expect(touched.map(({ start, end }) => text.slice(start, end).split('\n')[0])).toEqual(expected);
});
