import { describe, expect, test } from 'vitest';
import { COMMONJS, ESM, killers, MISSED, project, summary, TYPESCRIPT } from './native-project.ts';

const FAST = { missed: MISSED, slow: [] };
const IMPORTS = `import assert from 'node:assert'; import { isBig } from '../src/big.js';`;
const REQUIRES = `const assert = require('node:assert'); const { isBig } = require('../src/big.js');`;
const TESTS = `describe('isBig', () => {
  it('takes 11', () => assert.equal(isBig(11), true));
  it('refuses 9', () => assert.equal(isBig(9), false));
  it.skip('refuses 10', () => assert.equal(isBig(10), false));
});`;
const CHECK = 'assert.deepEqual([isBig(9), isBig(11)], [false, true])';
const commonJs = (tests: string) => ({ 'src/big.js': COMMONJS, 'test/big.js': REQUIRES + tests });

describe.each(['mocha-10', 'mocha-11', 'mocha-12'])('%s', (toolchain) => {
  test('runs CommonJS behind a coverage tool, and never watches', async () => {
    const { allele } = project('c8 --reporter lcov mocha --watch', 'commonjs', commonJs(TESTS), toolchain);
    const outcome = await allele('src');
    expect(summary(outcome)).toEqual(FAST);
    expect(killers(outcome)).toEqual(['isBig > takes 11', 'isBig > refuses 9']);
  });

  test('runs ES modules with a config, root hooks, global fixtures and --file', async () => {
    const files = {
      '.mocharc.yml': 'spec: spec/*.js\nrequire: ./setup.js\nfile: first.js\n',
      'src/big.js': ESM,
      'setup.js': `import { isBig } from './src/big.js';
        export const mochaGlobalSetup = () => void (globalThis.small = 9);
        export const mochaHooks = { beforeEach() { this.answers = [isBig(small), isBig(big)]; } };`,
      'first.js': 'globalThis.big = 11;',
      'spec/big.js': `import assert from 'node:assert';
        it('answers', function () { assert.deepEqual(this.answers, [false, true]); });`,
    };
    expect(summary(await project('mocha', 'module', files, toolchain).allele('src'))).toEqual(FAST);
  });
});

test.each([
  ['tdd', `suite('s', () => test('t', () => ${CHECK}));`],
  ['qunit', `suite('s'); test('t', () => ${CHECK});`],
  ['exports', `module.exports = { s: { t: () => ${CHECK} } };`],
])('knows the %s interface', async (ui, tests) => {
  expect(summary(await project(`mocha --ui ${ui}`, 'commonjs', commonJs(tests)).allele('src'))).toEqual(FAST);
});

test.each([
  ['--import=tsx', 'module'],
  ['--require tsx/cjs', 'commonjs'],
  ['--require node:assert --require tsx/cjs', 'commonjs'],
])('runs TypeScript with %s', async (loader, type) => {
  const files = { 'src/big.ts': `enum Unused {}\n${TYPESCRIPT}`, 'test/big.ts': IMPORTS + TESTS };
  expect(summary(await project(`mocha ${loader} test/*.ts`, type, files).allele('src'))).toEqual(FAST);
});

test('counts only the last of the retries, and with --exit waits for no timer', async () => {
  const tests = `let tries = 0; setInterval(() => {}, 1000);
    it('is third time lucky', () => { if (++tries < 3) assert.fail(); ${CHECK}; });`;
  expect(summary(await project('mocha --retries 2 --exit', 'commonjs', commonJs(tests)).allele('src'))).toEqual(FAST);
});

test('runs one test of a large suite with the root hooks that another file declares', async () => {
  const many = `for (let n = 11; n < 20; n++) it('takes ' + n, () => { slowly(); assert(isBig(n) === sign); });`;
  const files = {
    'src/big.js': COMMONJS,
    'test/a.js': 'beforeEach(() => { globalThis.sign = true; });',
    'test/b.js': `${REQUIRES} const slowly = () => require('node:crypto').pbkdf2Sync('', '', 20000, 32, 'sha256'); ${many}`,
    'test/c.js': `${REQUIRES} describe('small', () => it('refuses 9', () => assert(isBig(9) !== sign)));`,
  };
  const outcome = await project('mocha', 'commonjs', files).allele('src');
  expect(summary(outcome)).toEqual(FAST);
  expect(killers(outcome)).toContain('small > refuses 9');
});

test('keeps to the tests marked only', async () => {
  const tests = `it.only('t', () => ${CHECK}); it('refuses 10', () => assert(!isBig(10)));`;
  expect(summary(await project('mocha', 'commonjs', commonJs(tests)).allele('src'))).toEqual(FAST);
});

test('runs a suite that is set to --parallel', async () => {
  expect(summary(await project('mocha --parallel', 'commonjs', commonJs(TESTS)).allele('src'))).toEqual(FAST);
});

test.each([
  ['an error after the last test', 'setTimeout(() => assert(!isBig(10)), 500)', []],
  ['an exit listener that throws', `process.on('exit', () => assert(!isBig(10)))`, []],
  ['process.exit', 'if (isBig(10)) process.exit(1)', []],
  ['process.exitCode, which Mocha overwrites', 'if (isBig(10)) process.exitCode = 1', MISSED],
])('judges %s as the plain command does', async (_, code, missed) => {
  const { allele } = project('mocha', 'commonjs', commonJs(`it('t', () => { ${CHECK}; ${code}; });`));
  expect(summary(await allele('src'))).toEqual({ missed, slow: [] });
});
