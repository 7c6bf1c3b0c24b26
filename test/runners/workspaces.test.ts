// Small real workspaces, installed by their own package managers without a registry.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { createProject, mutantsIn, type Outcome, repository } from '../project.ts';

const TOOLS = path.join(repository, 'test/toolchains/workspaces/node_modules/.bin');
const json = JSON.stringify;

function workspace(files: Record<string, string>, packages: Record<string, string> = {}) {
  const project = createProject(files, { packages });
  Object.assign(project.env, {
    PATH: [TOOLS, path.dirname(process.execPath), project.env.PATH].join(path.delimiter),
    TURBO_TELEMETRY_DISABLED: '1',
    TURBO_NO_UPDATE_NOTIFIER: '1',
    YARN_ENABLE_TELEMETRY: '0',
    YARN_ENABLE_NETWORK: '0',
    YARN_ENABLE_HARDENED_MODE: '0',
    YARN_ENABLE_IMMUTABLE_INSTALLS: '0',
    YARN_GLOBAL_FOLDER: path.join(project.root, '../yarn'),
  });
  function shell(line: string) {
    const { status, stdout, stderr } = spawnSync(line, { shell: true, cwd: project.root, env: project.env });
    expect(status, `${stdout}${stderr}`).toBe(0);
  }
  const link = (name: string) =>
    fs.symlinkSync(
      path.join(project.root, 'packages', name),
      path.join(project.root, 'node_modules', name),
      'junction',
    );
  /** One mutant for each `+`, which becomes `-`. */
  const mutate = (args: string[] = [], cwd = '.') =>
    project.start([...args, '--operators', 'js/arithmetic', '--max-workers', '2'], { cwd }).finished;
  const forget = () => fs.rmSync(path.join(project.root, '.allele'), { recursive: true });
  return { ...project, shell, link, mutate, forget };
}

const verdictsOf = ({ report }: Pick<Outcome, 'report'>) =>
  Object.fromEntries(mutantsIn(report).map(({ replacement, status }) => [replacement, status]));

const nodeTest = (body: string) => `const { test } = require('node:test'), { equal } = require('node:assert');
  test('works', () => { ${body} });`;
const BUILD = `const fs = require('fs'); fs.cpSync('src', 'dist', { recursive: true });`;

/** `app` tests most of `core`, which tests little of itself. */
function appAndCore({ range = 'workspace:*', core = {}, app = {} } = {}) {
  const scripts = { test: 'node --test' };
  return {
    'packages/core/package.json': json({ name: 'core', version: '1.0.0', main: 'src/index.js', scripts, ...core }),
    'packages/core/src/index.js': `
      exports.base = 40 + 2;
      exports.own = (own) => own + 1;
      exports.add = (a, b) => a + b;
      exports.weak = (weak) => weak + 0;
      exports.unused = (unused) => unused + 1;`,
    'packages/core/test/a.test.js': nodeTest(`equal(require('../src/index.js').own(1), 2)`),
    'packages/app/package.json': json({ name: 'app', scripts, dependencies: { core: range }, ...app }),
    'packages/app/src/index.js': `exports.next = (n) => require('core').add(n + 1, 1);`,
    'packages/app/test/a.test.js': nodeTest(`const core = require('core');
      equal(require('../src/index.js').next(1), 3); equal(core.base, 42); equal(core.weak(1), 1);`),
  };
}
const OF_CORE = {
  '40 - 2': 'Killed',
  'own - 1': 'Killed',
  'a - b': 'Killed',
  'weak - 0': 'Survived',
  'unused - 1': 'NoCoverage',
};
const OF_BOTH = { ...OF_CORE, 'n - 1': 'Killed' };
const BUILT_CORE = { main: 'dist/index.js', scripts: { test: 'node --test', build: 'node scripts/build.js' } };

function pnpmWorkspace(script: string, files: Record<string, string>) {
  const project = workspace({
    'package.json': json({ name: 'root', packageManager: 'pnpm@10.34.11', scripts: { test: script } }),
    'pnpm-workspace.yaml': 'packages:\n  - packages/*\n',
    ...files,
  });
  project.shell('pnpm install --offline --store-dir ../store');
  return project;
}

test('pnpm: a test in one package kills a mutant in another, and a package that cannot is left alone', async () => {
  const project = pnpmWorkspace('pnpm -r test', {
    ...appAndCore(),
    'packages/apart/package.json': json({ name: 'apart', scripts: { test: 'node --test' } }),
    'packages/apart/test/a.test.js': nodeTest(''),
  });
  const outcome = await project.mutate();
  expect(verdictsOf(outcome)).toEqual(OF_BOTH);
  expect(outcome.stderr).not.toContain('afresh');
  expect(Object.keys(outcome.report.testFiles!).toSorted()).toEqual([
    'packages/app/test/a.test.js',
    'packages/core/test/a.test.js',
  ]);
  expect((await project.allele('audit')).status).toBe(0);
});

test("pnpm: an injected package and a package's program are the copy's", async () => {
  const project = pnpmWorkspace('pnpm --filter "app..." --filter user run test', {
    ...appAndCore({ app: { dependenciesMeta: { core: { injected: true } } } }),
    'packages/tool/package.json': json({ name: 'tool', bin: 'src/cli.js' }),
    'packages/tool/src/cli.js': '#!/usr/bin/env node\nprocess.exitCode = 1 + 1 === 2 ? 0 : 1;',
    'packages/user/package.json': json({
      name: 'user',
      scripts: { test: 'tool' },
      dependencies: { tool: 'workspace:*' },
    }),
  });
  expect(verdictsOf(await project.mutate())).toEqual({ ...OF_BOTH, '1 - 1': 'Killed' });
});

test("from one package, a sibling gets the copy's build of it", async () => {
  const project = pnpmWorkspace('pnpm -r test', {
    ...appAndCore({ core: { ...BUILT_CORE, devDependencies: { app: 'workspace:*' } } }),
    'packages/core/scripts/build.js': BUILD,
    'packages/core/test/b.test.js': nodeTest(`equal(require('app/src/index.js').next(1), 3)`),
  });
  project.shell('pnpm -r build');
  await project.mutate([], 'packages/core');
  const report = JSON.parse(project.read('packages/core/.allele/out/report.json'));
  expect(verdictsOf({ report })).toMatchObject({ 'a - b': 'Killed', 'weak - 0': 'NoCoverage' });
});

test('npm: Vitest and Mocha, each in its package, test a build of the mutated source', async () => {
  const project = workspace(
    {
      'package.json': json({ workspaces: ['packages/*'], scripts: { test: 'npm test --workspaces --if-present' } }),
      ...appAndCore({
        range: '*',
        core: { ...BUILT_CORE, scripts: { ...BUILT_CORE.scripts, test: 'mocha' } },
        app: { scripts: { test: 'vitest run', build: 'exit 1' } },
      }),
      'packages/core/scripts/build.js': BUILD,
      'packages/core/test/a.test.js': `it('works', () => require('assert').equal(require('../src').own(1), 2));`,
      'packages/app/test/a.test.js': `import { expect, test } from 'vitest';
        import core from 'core';
        import app from '../src/index.js';
        test('works', () => expect([app.next(1), core.base, core.weak(1)]).toEqual([3, 42, 1]));`,
    },
    { vitest: 'vitest', mocha: '../test/toolchains/mocha-11/node_modules/mocha' },
  );
  project.link('core');
  const outcome = await project.mutate();
  expect(verdictsOf(outcome)).toEqual(OF_BOTH);
  expect(outcome.stderr).not.toContain('afresh');
  expect(fs.existsSync(path.join(project.root, 'packages/core/dist'))).toBe(false);
});

test("Yarn Plug'n'Play: the cache lies outside the project, and programs are found in it", async () => {
  const project = workspace({
    'package.json': json({ workspaces: ['packages/*'], scripts: { test: 'yarn workspaces foreach -Apt run test' } }),
    'yarn.lock': '',
    'vendor/peer/package.json': json({ name: 'peer', version: '1.0.0' }),
    'vendor/peer/index.js': BUILD,
    'vendor/builder/package.json': json({
      name: 'builder',
      version: '1.0.0',
      bin: 'cli.js',
      peerDependencies: { peer: '*' },
    }),
    'vendor/builder/cli.js': `require('peer');`,
    ...appAndCore({
      core: {
        ...BUILT_CORE,
        scripts: { ...BUILT_CORE.scripts, build: 'builder' },
        devDependencies: { builder: 'file:../../vendor/builder', peer: 'file:../../vendor/peer' },
      },
    }),
  });
  project.shell('yarn install');
  const outcome = await project.mutate();
  expect(verdictsOf(outcome)).toEqual(OF_BOTH);
  expect(outcome.stderr).not.toContain('afresh');

  const command = 'yarn workspace app test';
  project.forget();
  const byYarn = await project.mutate(['packages/core/src/index.js:4-5', '--test-command', command]);
  expect(verdictsOf(byYarn)).toEqual({ 'a - b': 'Killed', 'weak - 0': 'Survived' });
});

test('turbo is seen through, and neither its cache nor its strict mode gets in the way of a command', async () => {
  const project = pnpmWorkspace('turbo run lint test', {
    ...appAndCore({ core: { ...BUILT_CORE, scripts: { test: 'node --test', compile: 'node scripts/build.js' } } }),
    'packages/core/scripts/build.js': BUILD,
    '.gitignore': 'dist\n.turbo\nnode_modules',
    'turbo.json': `// Comments are allowed.\n${json({ tasks: { compile: { outputs: ['dist/**'] }, test: { dependsOn: ['^compile'] } } })}`,
  });
  project.shell('turbo test');
  const seenThrough = await project.mutate();
  expect(verdictsOf(seenThrough)).toEqual(OF_BOTH);
  expect(seenThrough.stderr).not.toContain('afresh');

  project.forget();
  const byCommand = await project.mutate(['packages/core/src/index.js:4-6', '--test-command', 'turbo test']);
  expect(verdictsOf(byCommand)).toEqual({ 'a - b': 'Killed', 'weak - 0': 'Survived', 'unused - 1': 'NoCoverage' });
});

test('a root whose script is a runner keeps it', async () => {
  const project = workspace({
    'package.json': json({ workspaces: ['packages/*'], scripts: { test: 'node --test packages/app/test/a.test.js' } }),
    ...appAndCore({ range: '*', core: BUILT_CORE }),
    'packages/core/scripts/build.js': BUILD,
  });
  project.link('core');
  expect(verdictsOf(await project.mutate())).toEqual({ ...OF_BOTH, 'own - 1': 'NoCoverage' });
});

test("the root's build makes the output of packages that have none of their own", async () => {
  const project = workspace(
    {
      'package.json': json({
        workspaces: ['packages/*'],
        scripts: { test: 'npm test -ws', build: 'tsc -b packages/core' },
      }),
      ...appAndCore({ range: '*', core: { main: 'dist/index.js' } }),
      'packages/core/tsconfig.json': json({
        compilerOptions: { composite: true, allowJs: true, module: 'node20', rootDir: 'src', outDir: 'dist' },
        include: ['src'],
      }),
    },
    { typescript: 'typescript' },
  );
  project.link('core');
  project.shell('npm run build');
  expect(verdictsOf(await project.mutate())).toEqual(OF_BOTH);
});

test('more packages than sessions may be open, each with sources of its own whatever it is called', async () => {
  const names = ['build', 'docs', 'test', 'one', 'two', 'three', 'four'];
  const files = names.flatMap((name) => [
    [`packages/${name}/package.json`, json({ name: `@all/${name}`, scripts: { test: 'node --test' } })],
    [`packages/${name}/index.js`, `module.exports = (${name}) => ${name} + 1;`],
    [`packages/${name}/build/index.js`, 'module.exports = 1 + 1;'],
    [`packages/${name}/test/a.test.js`, nodeTest(`equal(require('../index.js')(1), 2)`)],
  ]);
  const project = workspace({ 'package.json': json({ workspaces: ['packages/*'] }), ...Object.fromEntries(files) });
  expect(verdictsOf(await project.mutate())).toEqual(
    Object.fromEntries(names.map((name) => [`${name} - 1`, 'Killed'])),
  );
});
