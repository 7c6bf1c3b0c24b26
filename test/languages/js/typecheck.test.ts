import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { createProject, mutantsIn } from '../../project.ts';

const COMPILERS = {
  5: '../test/toolchains/compilers/node_modules/typescript-5',
  6: '../test/toolchains/compilers/node_modules/typescript-6',
  7: 'typescript',
};
const OPTIONS = { strict: true, module: 'nodenext', noUnusedLocals: true, lib: ['es2022'], types: [] };
const tsconfig = (options, rest = {}) => JSON.stringify({ compilerOptions: { ...OPTIONS, ...options }, ...rest });

function projectWith(files, typescript = COMPILERS[7]) {
  return createProject(files, { packages: { vitest: 'vitest', typescript } });
}

/** Each mutant as `line: replacement`, with the code and the file of its error if it has one. */
async function rulings(project, ...args) {
  const { report } = await project.allele('--typecheck', ...args);
  return mutantsIn(report).map(({ location, replacement, status, statusReason }) => {
    const error = status === 'CompileError' ? /^unviable: (TS\d+ in \S+):/.exec(statusReason)[1] : status;
    return `${location.start.line}: ${replacement} ${error}`;
  });
}

describe.each(Object.entries(COMPILERS))('TypeScript %s', (_, typescript) => {
  test('rejects the mutants that bring a new error, in any file', async () => {
    const lines = [
      "\uFEFFimport { one } from './one.js'; // é😀",
      'export function twice(a: number): number { return a * 2; }',
      'export function log(a: number[]): void { a.push(one); }',
      'export function old(a: number): void { const b: string = a + 1; void b; }',
      'export const size = { width: 1 };',
      'export const spare = { height: 1 };',
      'export class Box { private inside = { depth: 1 }; peek(): unknown { return this.inside; } }',
    ];
    const project = projectWith(
      {
        'tsconfig.json': tsconfig({ noEmit: true }, { include: ['src'] }),
        'src/a.ts': lines.join('\r\n'),
        'src/one.ts': 'export const one = 1;',
        'src/index.ts': "export * from './a.js';",
        'src/user.ts':
          "import { Box, size } from './index.js'; export const a = size.width + new Box()['inside'].depth;",
        'a.test.js':
          "import { test, expect } from 'vitest'; import { twice } from './src/a.ts'; test('a', () => expect(twice(2)).toBe(4));",
      },
      typescript,
    );
    expect(await rulings(project, 'src/a.ts')).toEqual([
      '2: {} TS2355 in src/a.ts',
      '2: a / 2 Killed',
      '3: {} TS6133 in src/a.ts',
      '3: ; TS6133 in src/a.ts',
      '4: {} NoCoverage',
      '4: a - 1 NoCoverage',
      '5: {} TS2339 in src/user.ts',
      '6: {} Survived',
      '7: {} TS2339 in src/user.ts',
      '7: {} TS2355 in src/a.ts',
    ]);
  });

  test('follows project references, and builds nothing', async () => {
    const project = projectWith(
      {
        'tsconfig.all.json': JSON.stringify({ files: [], references: [{ path: 'app' }] }),
        'lib/tsconfig.json': tsconfig({ composite: true, outDir: 'dist' }),
        'lib/a.ts': 'export const size = { width: 1 };\nexport const spare = { height: 1 };',
        'app/tsconfig.json': tsconfig({ composite: true, outDir: 'dist' }, { references: [{ path: '../lib' }] }),
        'app/b.ts': "import { size } from '../lib/a.js'; export const b: number = size.width;",
      },
      typescript,
    );
    expect(await rulings(project, '--tsconfig', 'tsconfig.all.json')).toEqual([
      '1: {} TS2339 in app/b.ts',
      '2: {} NoCoverage',
    ]);
    expect(fs.readdirSync(path.join(project.root, 'lib')).toSorted()).toEqual(['a.ts', 'tsconfig.json']);
  });

  test('names a config that it cannot use', async () => {
    const project = projectWith({ 'tsconfig.json': tsconfig({ strickt: true }), 'a.ts': 'a + 1;' }, typescript);
    const { status, stderr } = await project.allele('--typecheck');
    expect([status, stderr]).toEqual([1, expect.stringMatching(/TypeScript cannot use .*tsconfig.json: .*strickt/)]);
  });
});

test('names the TypeScript files that the config leaves out', async () => {
  const project = projectWith({
    'tsconfig.json': tsconfig({}, { files: ['a.ts'] }),
    'a.ts': '1 + 1;',
    'b.ts': '1 + 1;',
  });
  expect((await project.allele('--typecheck')).stderr).toContain('tsconfig.json leaves it out: b.ts.');
});

test('says what is missing', async () => {
  const project = createProject({ 'a.ts': 'a + 1;' });
  expect((await project.allele('--typecheck')).stderr).toContain('needs tsconfig.json, and there is no such file');
  project.write('tsconfig.json', '{}');
  expect((await project.allele('--typecheck')).stderr).toContain('needs TypeScript, which is not installed');
});

test.each(['SIGINT', 'SIGKILL'])('the check ends with the run on %s', async (signal) => {
  const project = createProject({
    'a.ts': 'a + 1;',
    'tsconfig.json': '{}',
    'node_modules/typescript/package.json': '{ "version": "5.0.0" }',
    'node_modules/typescript/index.js': "require('node:fs').writeFileSync('pid', String(process.pid)); for (;;);",
  });
  const run = project.start(['--typecheck']);
  await expect.poll(() => project.read('pid'), { timeout: 60_000 }).toMatch(/\d/);
  run.kill(signal);
  await run.finished;
  const state = () => spawnSync('ps', ['-o', 'stat=', '-p', project.read('pid')], { encoding: 'utf8' }).stdout;
  await expect.poll(state, { timeout: 60_000 }).toMatch(/^(?:Z|$)/);
});
