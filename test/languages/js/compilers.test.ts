import { execFileSync } from 'node:child_process';
import path from 'node:path';
import { expect, test } from 'vitest';
import { switcherFor } from '../../../src/languages/js/switching/switcher.ts';
import { createProject, repository } from '../../project.ts';
import { sourceOf } from './mutate.ts';

const tool = (file) => path.join(repository, 'test/toolchains/compilers/node_modules', file);
const node = (file, ...args) => [process.execPath, file, ...args];
const SOURCE = `import { base } from './base.js';
const tagged = (tag: string) => (value: Function) => void Object.assign(value, { tag });
@tagged('a')
class Shelf {
  constructor(private readonly items: number[] = []) {}
  total(): number {
    let sum = base;
    for (const item of this.items) if (item > 0 && item?.toFixed() !== '') sum += item;
    return sum;
  }
}
console.log(new Shelf([1, 2]).total());
`;
const WEBPACK = `require(process.argv[1])({ mode: 'production', entry: './out/a.js', output: { filename: 'a.js' } }, (error, stats) => {
  if (error || stats.hasErrors() || stats.hasWarnings()) throw error ?? new Error(stats.toString());
});`;
const TSC_5 = node(tool('typescript-5/bin/tsc'));

test.each([
  ['tsc 5', [TSC_5], 'out/a.js'],
  ['tsc 7', [node(path.join(repository, 'node_modules/typescript/bin/tsc'))], 'out/a.js'],
  [
    'esbuild',
    [
      node(
        '-e',
        `require(process.argv[1]).buildSync({ entryPoints: ['src/a.ts'], bundle: true, minify: true, outdir: 'dist' })`,
        tool('esbuild'),
      ),
    ],
    'dist/a.js',
  ],
  ['Vite', [node(path.join(repository, 'node_modules/vite/bin/vite.js'), 'build')], 'dist/a.js'],
  ['webpack', [TSC_5, node('-e', WEBPACK, tool('webpack'))], 'dist/a.js'],
])('%s builds switched source whose mutants still switch', async (_, steps, output) => {
  const source = await sourceOf(SOURCE, 'all', 'src/a.ts');
  const compilerOptions = {
    strict: true,
    noUnusedLocals: true,
    experimentalDecorators: true,
    module: 'nodenext',
    target: 'es2022',
    rootDir: 'src',
    outDir: 'out',
    types: [],
    skipLibCheck: true,
  };
  const project = createProject({
    'tsconfig.json': JSON.stringify({ compilerOptions, include: ['src'] }),
    'vite.config.js': "export default { build: { lib: { entry: 'src/a.ts', formats: ['es'], fileName: 'a' } } };",
    'src/base.ts': 'export const base = 10;',
    'board.cjs':
      'globalThis.__allele__ = { hit: (slot) => slot === Number(process.argv[2]), same() {}, called() {}, turn() {}, spin() {} };',
  });
  project.write(
    'src/a.ts',
    switcherFor(project.root)(source, new Map(source.mutants.map((each, slot) => [each, slot]))).text,
  );
  const run = ([program, ...args]) => execFileSync(program, args, { cwd: project.root, encoding: 'utf8' });
  steps.forEach(run);

  const totalWith = (slot) => run(node('--require', './board.cjs', output, '' + slot)).trim();
  expect(totalWith(source.mutants.length)).toBe('13');
  expect(totalWith(source.mutants.findIndex(({ replacement }) => replacement === 'sum -= item'))).toBe('7');
});
