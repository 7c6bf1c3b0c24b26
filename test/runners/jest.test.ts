// The fast path on real projects under real Jests. Each verdict below is that of a real edit and a plain run.
import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { jest } from '../../src/runners/jest/jest.ts';
import { createProject, mutantsIn, type Outcome } from '../project.ts';

function jestProject(version: number, files: Record<string, string>, manifest: object = {}) {
  const names = ['jest', 'jest-circus', 'jest-environment-node', 'jest-environment-jsdom', '@jest/globals'];
  names.push(...(version === 29 ? ['ts-jest', 'typescript', '@types/jest'] : ['@swc/jest']));
  const packages = names.map((name) => [name, `../test/toolchains/jest-${version}/node_modules/${name}`]);
  const text = JSON.stringify({ name: 'project', scripts: { test: 'jest' }, ...manifest });
  return createProject({ 'package.json': text, ...files }, { packages: Object.fromEntries(packages) });
}

/** One mutant for each `+`, which becomes `-`. */
const mutate = (project: ReturnType<typeof jestProject>) => project.allele('src', '--operators', 'js/arithmetic');

function verdictsOf({ report }: Outcome) {
  return Object.fromEntries(mutantsIn(report).map(({ replacement, status }) => [replacement, status]));
}

function expectFast(outcome: Outcome, verdicts: Record<string, string>) {
  expect(outcome.stdout + outcome.stderr).not.toMatch(/slower|flaky/);
  expect(verdictsOf(outcome)).toEqual(verdicts);
}

const SUMS = `exports.add = (a, b) => a + b;\nexports.same = (c) => c + 0;\nexports.unused = (d) => d + 1;`;
const SUMS_TEST = `test('sums', () => { expect(add(1, 2)).toBe(3); expect(same(1)).toBe(1); });`;
const SUMS_VERDICTS = { 'a - b': 'Killed', 'c - 0': 'Survived', 'd - 1': 'NoCoverage' };
const sums = {
  'src/sums.js': SUMS,
  'sums.test.js': `const { add, same } = require('./src/sums');\n${SUMS_TEST}`,
};

describe.each([29, 30])('Jest %i', (version) => {
  test('mocks, fake timers, snapshots, each, concurrent and retries', async () => {
    const snapshot =
      '// Jest Snapshot v1, https://goo.gl/fbAQLP\n\nexports[`shows 1`] = `3`;\nexports[`old later 1`] = `0`;\n';
    const names = ['mocked', 'spied', 'timed', 'shown', 'listed', 'parallel', 'retried', 'reloaded'];
    const project = jestProject(
      version,
      {
        'src/all.js': names.map((name) => `exports.${name} = (${name}) => ${name} + 1 + 0;`).join('\n'),
        'rate.js': 'module.exports = () => 100;',
        '__snapshots__/plain.test.js.snap': snapshot,
        'plain.test.js': `
          const all = require('./src/all');
          test('shows', () => { expect(all.shown(2)).toMatchSnapshot(); expect('new').toMatchSnapshot(); });
          describe('old', () => { test.skip('later', () => expect(0).toMatchSnapshot()); });
          test.each([[1, 2], [2, 3]])('lists %i', (given, wanted) => expect(all.listed(given)).toBe(wanted));
          test.concurrent('waits', async () => expect(all.parallel(await 1)).toBe(2));
          test.concurrent('waits too', () => new Promise((resolve) => setTimeout(resolve, 5)));`,
        'mocks.test.js': `
          jest.mock('./rate', () => jest.fn(() => 1));
          jest.useFakeTimers();
          const random = jest.spyOn(Math, 'random').mockReturnValue(1);
          const all = require('./src/all');
          test('mocks', () => expect(all.mocked(require('./rate')())).toBe(2));
          test('spies', () => {
            expect(all.spied(Math.random())).toBe(2);
            random.mockRestore();
            expect(jest.isMockFunction(Math.random)).toBe(false);
          });
          test('times', async () => {
            const began = Date.now();
            jest.advanceTimersByTime(all.timed(9));
            expect(Date.now() - began).toBe(10);
            jest.useRealTimers();
            await new Promise((resolve) => setTimeout(resolve, 1));
          });`,
        'again.test.js': `
          jest.retryTimes(1);
          let tries = 0;
          test('retries', () => expect(require('./src/all').retried(tries++)).toBe(2));
          test('reloads', () => {
            expect(require('./rate')()).toBe(100);
            jest.resetModules();
            jest.doMock('./rate', () => () => 5);
            expect(require('./src/all').reloaded(require('./rate')())).toBe(6);
          });`,
      },
      { scripts: { test: 'jest -u --coverage --watchAll' } },
    );
    const verdicts = names.flatMap((name) => [
      [`${name} - 1`, 'Killed'],
      [`${name} + 1 - 0`, 'Survived'],
    ]);
    expectFast(await mutate(project), Object.fromEntries(verdicts));
    expect(project.read('__snapshots__/plain.test.js.snap')).toBe(snapshot);
  });

  test('projects, environments, mapped names and every kind of set-up', async () => {
    const shared = {
      moduleNameMapper: { '^@/(.*)$': '<rootDir>/src/$1' },
      setupFiles: ['<rootDir>/before.js'],
      setupFilesAfterEnv: ['<rootDir>/after.js'],
      transformIgnorePatterns: ['<rootDir>/node_modules/'],
    };
    const project = jestProject(version, {
      'jest.config.json': JSON.stringify({
        globalSetup: '<rootDir>/up.js',
        globalTeardown: '<rootDir>/down.js',
        projects: [
          { ...shared, displayName: 'node', testMatch: ['**/*.node.js'] },
          { ...shared, displayName: 'dom', testMatch: ['**/*.dom.js'], testEnvironment: 'jsdom' },
        ],
      }),
      'up.js': `module.exports = () => { process.env.ONE = '1'; };`,
      'before.js': 'globalThis.two = 2;',
      'after.js': 'expect.extend({ toBeThree: (value) => ({ pass: value === 3, message: () => "not 3" }) });',
      'node_modules/tidy/index.js': 'afterEach(() => { document.body.textContent = ""; }); exports.with = 0;',
      'src/sums.js': `${SUMS}\nexports.page = (e) => e + 1;`,
      'sums.node.js': `test('adds', () => expect(require('@/sums').add(Number(process.env.ONE), two)).toBeThree());`,
      'docblock.node.js': `/**
         * @jest-environment jsdom
         * @jest-environment-options {"url": "http://localhost/2"}
         */
        test('pages', () => expect(require('@/sums').page(Number(location.pathname.slice(1)))).toBeThree());`,
      'same.dom.js': `require('tidy');
        test.each([1, 2])('shows %i', (count) => {
          document.body.append(require('@/sums').same(count));
          expect(document.body.textContent).toBe(String(count));
        });`,
    });
    const mark = path.join(project.scratch, '..', 'torn-down');
    project.write('down.js', `module.exports = () => require('fs').writeFileSync(${JSON.stringify(mark)}, '');`);
    expectFast(await mutate(project), { ...SUMS_VERDICTS, 'e - 1': 'Killed' });
    expect(fs.existsSync(mark)).toBe(true);
  });

  test('ES modules', async () => {
    const project = jestProject(
      version,
      {
        'src/sums.js': `${SUMS.replaceAll('exports.', 'export const ')}\nexport const total = (await import('../one.js')).one + 1;`,
        'one.js': 'export const one = 1;',
        'sums.test.js': `import { jest } from '@jest/globals';
          jest.unstable_mockModule('./one.js', () => ({ one: 5 }));
          const { add, same, total } = await import('./src/sums.js');
          test('totals', () => expect(total).toBe(6));\n${SUMS_TEST}`,
      },
      {
        type: 'module',
        scripts: { test: 'node --experimental-vm-modules node_modules/jest/bin/jest.js' },
        jest: { transform: {} },
      },
    );
    expectFast(await mutate(project), { ...SUMS_VERDICTS, "(await import('../one.js')).one - 1": 'Killed' });
  });

  test('a fresh process judges exits and late errors', async () => {
    const project = jestProject(version, {
      'src/ends.js': 'exports.exit = (a) => a + 1;\nexports.reject = (b) => b + 1;',
      'ends.test.js': `const ends = require('./src/ends');
        test('exits', () => { if (ends.exit(1) === 0) process.exit(0); });
        test('rejects', () => { if (ends.reject(1) === 0) Promise.reject(new Error('late')); });`,
    });
    expectFast(await mutate(project), { 'a - 1': 'Survived', 'b - 1': 'Killed' });
  });
});

test('ts-jest kills a mutant that it cannot compile, also where another file shows the error', async () => {
  const project = jestProject(29, {
    'jest.config.json': '{ "preset": "ts-jest" }',
    'tsconfig.json':
      '{ "compilerOptions": { "strict": true, "skipLibCheck": true, "lib": ["es2020"], "types": ["jest"] } }',
    'src/sums.ts': `export const add = (a: number, b: number) => a + b;
      export const same = (c: number) => c + 0;
      export function own(): number { return 1; }
      export function inferred() { return 1; }`,
    'sums.test.ts': `import { add, inferred, same } from './src/sums';
      export const later = (): number => inferred();\n${SUMS_TEST}`,
  });
  const outcome = await project.allele('src', '--operators', 'js/arithmetic,js/block');
  expect(outcome.stdout + outcome.stderr).not.toContain('slower');
  expect(
    mutantsIn(outcome.report).map(({ status, statusReason }) => [status, statusReason?.match(/TS\d+/)?.[0]]),
  ).toEqual([
    ['Killed', undefined],
    ['Survived', undefined],
    ['Killed', 'TS2355'],
    ['Killed', 'TS2322'],
  ]);
});

test('@swc/jest', async () => {
  const project = jestProject(30, {
    'jest.config.json': JSON.stringify({ transform: { '\\.ts$': '@swc/jest' } }),
    'src/sums.ts': SUMS.replaceAll('exports.', 'export const ').replace('(a, b)', '(a: number, b: number)'),
    'sums.test.ts': `import { add, same } from './src/sums';\n${SUMS_TEST}`,
  });
  expectFast(await mutate(project), SUMS_VERDICTS);
});

test("an environment of the project's own may fail a file as it ends", async () => {
  const project = jestProject(30, {
    'jest.config.json': '{ "testEnvironment": "./strict.js" }',
    'strict.js': `module.exports = class extends require('jest-environment-node').TestEnvironment {
      async teardown() { if (this.global.sum !== 3) throw new Error('wrong'); await super.teardown(); }
    };`,
    'src/sums.js': SUMS,
    'sums.test.js': `const { add, same } = require('./src/sums');\ntest('adds', () => { global.sum = same(add(1, 2)); });`,
  });
  expectFast(await mutate(project), SUMS_VERDICTS);
});

test("a testRunner of the project's own takes the slow path, and says so", async () => {
  const project = jestProject(30, {
    ...sums,
    'jest.config.json': '{ "testRunner": "./own.js" }',
    'own.js': `module.exports = require('jest-circus/runner');`,
  });
  const outcome = await mutate(project);
  expect(outcome.stderr).toMatch(/slower: the project has another testRunner/);
  expect(verdictsOf(outcome)).toEqual(SUMS_VERDICTS);
});

test('a snapshot that goes unused fails the run, with a mutant or without', async () => {
  const project = jestProject(29, {
    'src/sums.js': 'exports.count = (a) => a + 1;',
    '__snapshots__/sums.test.js.snap': '// Jest Snapshot v1, https://goo.gl/fbAQLP\n\nexports[`shows 1`] = `1`;\n',
    'sums.test.js': `test('shows', () => { if (require('./src/sums').count(1)) expect(1).toMatchSnapshot(); });`,
  });
  expectFast(await mutate(project), { 'a - 1': 'Killed' });
  project.write('src/sums.js', 'exports.count = (a) => a + -1;');
  expect((await mutate(project)).status).toBe(2);
});

test('a config that throws is shown', async () => {
  const { status, stderr } = await mutate(jestProject(30, { ...sums, 'jest.config.js': 'throw new Error("no key");' }));
  expect(status).toBe(2);
  expect(stderr).toContain('no key');
  expect(stderr).toContain('jest.config.js');
});

test('the plain command neither watches nor rewrites, and names files literally', () => {
  const plain = jest.plainArguments([
    '--coverage',
    'true',
    '--cacheDirectory',
    'x',
    '--update-snapshot',
    '--roots',
    'a',
  ]);
  expect(plain.slice(3)).toEqual(['--roots', 'a']);
  const [pattern] = jest.unitArguments(plain, [{ id: '', kind: '', files: ['app/[id]+.test.js'] }]);
  expect('/project/app/[id]+.test.js').toMatch(new RegExp(pattern));
});
