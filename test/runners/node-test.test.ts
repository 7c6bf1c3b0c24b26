import { describe, expect, it, test } from 'vitest';
import { COMMONJS, ESM, killers, MISSED, project, summary, TYPESCRIPT } from './native-project.ts';

const FAST = { missed: MISSED, slow: [] };
const NAMES = '{ test, describe, it, before, after, beforeEach, mock }';
const IMPORTS = `import assert from 'node:assert'; import ${NAMES} from 'node:test';
  import { isBig } from '../src/big.js';`;
const REQUIRES = `const assert = require('node:assert'); const ${NAMES} = require('node:test');
  const { isBig } = require('../src/big.js');`;
const CHECK = 'assert.deepEqual([isBig(9), isBig(11)], [false, true])';
const TESTS = `describe('isBig', () => {
  let big;
  beforeEach(() => { big = 11; });
  it('takes 11', () => assert.equal(isBig(big), true));
  it.skip('refuses 10', () => assert.equal(isBig(10), false));
  it.todo('will refuse 10', () => assert.equal(isBig(10), false));
});
test('small numbers', (t) => t.test('refuses 9', () => assert.equal(isBig(small), false)));
const small = 9;`;
const commonJs = (tests: string) => ({ 'src/big.js': COMMONJS, 'test/big.js': REQUIRES + tests });
const esm = (tests: string) => ({ 'src/big.js': ESM, 'test/big.js': IMPORTS + tests });

describe('the fast path', () => {
  const run = (script: string, files: Record<string, string>) => project(script, 'commonjs', files).allele('src');

  it('finds the tests by the default patterns, and runs suites, hooks and subtests', async () => {
    const outcome = await run('node --test --experimental-test-coverage', commonJs(TESTS));
    expect(summary(outcome)).toEqual(FAST);
    expect(killers(outcome)).toEqual(['isBig > takes 11', 'small numbers']);
  });

  it.each([
    ['an error after the last test', 'setTimeout(() => assert(!isBig(10)), 500)', []],
    ['an unhandled rejection', 'if (isBig(10)) Promise.reject(new Error())', []],
    ['a promise that never settles', 'if (isBig(10)) return new Promise(() => {})', []],
    ['an exit listener that throws', `process.on('exit', () => assert(!isBig(10)))`, []],
    ['process.exitCode', 'if (isBig(10)) process.exitCode = 1', []],
    ['process.exit(0)', 'if (isBig(10)) process.exit(0)', MISSED],
  ])('judges %s as the plain command does', async (_name, code, missed) => {
    const outcome = await run('node --test', commonJs(`test(() => { ${CHECK}; ${code}; });`));
    expect(summary(outcome)).toEqual({ missed, slow: [] });
  });

  it("counts a failure in the file's own after hook", async () => {
    expect(summary(await run('node --test', commonJs(`after(() => ${CHECK}); test(() => {});`)))).toEqual(FAST);
  });
});

test('runs ES modules that await their tests, with set-up from --import', async () => {
  const files = {
    'src/big.js': ESM,
    'setup.js': `import { isBig } from './src/big.js'; globalThis.answers = [isBig(9), isBig(11)];`,
    'spec/[big].js': `${IMPORTS} await test(() => assert(!answers[0])); await test(() => assert(answers[1]));`,
  };
  const { allele } = project('node --import ./setup.js --test "spec/**/*.js"', 'module', files);
  expect(summary(await allele('src'))).toEqual(FAST);
});

test('loads again an ES module that is required', async () => {
  const files = { 'src/big.js': ESM, 'test/big.cjs': REQUIRES + TESTS };
  expect(summary(await project('node --test', 'module', files).allele('src'))).toEqual(FAST);
});

test.each(['node', 'tsx'])('runs TypeScript with %s --test', async (program) => {
  const files = { 'src/big.ts': TYPESCRIPT, 'test/big.ts': IMPORTS.replace('big.js', 'big.ts') + TESTS };
  expect(summary(await project(`${program} --test`, 'module', files).allele('src'))).toEqual(FAST);
});

test.each(['--test-only', '--test-name-pattern chosen'])('obeys %s', async (flag) => {
  const files = esm(`test.only('chosen', () => ${CHECK}); test('other', () => assert(!isBig(10)));`);
  expect(summary(await project(`node --test ${flag}`, 'module', files).allele('src'))).toEqual(FAST);
});

test('undoes mocks and mock timers between trials', async () => {
  const files = esm(`mock.timers.enable({ apis: ['setTimeout'] }); mock.method(Math, 'random', () => 11);
    test('ticks', () => {
      const answers = [];
      setTimeout(() => answers.push(isBig(9), isBig(Math.random())), 60_000);
      mock.timers.tick(60_000);
      assert.deepEqual(answers, [false, true]);
    });`);
  expect(summary(await project('node --test', 'module', files).allele('src'))).toEqual(FAST);
});

test("keeps one file's change to Array.prototype from the next", async () => {
  const files = {
    ...esm(`test(() => { ${CHECK}; if ([].exacting) assert(!isBig(10)); });`),
    'test/a.js': 'Array.prototype.exacting = true;',
  };
  expect(summary(await project('node --test', 'module', files).allele('src', '--max-workers=1'))).toEqual(FAST);
});

test('compares snapshots, and never rewrites them', async () => {
  const files = {
    ...esm(`test('big', (t) => { t.assert.snapshot(isBig(9)); t.assert.snapshot(isBig(11)); });`),
    'test/big.js.snapshot': 'exports[`big 1`] = `\nfalse\n`;\nexports[`big 2`] = `\ntrue\n`;\n',
  };
  expect(summary(await project('node --test --test-update-snapshots', 'module', files).allele('src'))).toEqual(FAST);
});

test('takes a file with no tests as one test', async () => {
  expect(summary(await project('node --test', 'module', esm(CHECK)).allele('src'))).toEqual(FAST);
});

test('starts afresh where all files share a process, and says so', async () => {
  const { allele } = project('node --test --test-isolation=none', 'module', esm(TESTS));
  expect(summary(await allele('src'))).toEqual({ missed: MISSED, slow: [expect.stringContaining('isolation=none')] });
});
