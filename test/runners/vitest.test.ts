// Vitest's features on the fast path, in each version. Every source has one mutant that dies and one that lives.
import { describe, expect, test } from 'vitest';
import { createProject, mutantsIn } from '../project.ts';
import { BALLAST, vitestFile } from '../verdicts.ts';

const PAIR = 'export const pair = (n) => [n * 2, n + 1];';
const importing = (name: string, tests: string) => vitestFile(`import { pair } from '../src/${name}.js';\n${tests}`);

const FEATURES: Record<string, string> = {
  each: `it.each([1, 2])('doubles %d', (n) => expect(pair(n)[0]).toBe(n * 2));`,
  concurrent: `
    it.concurrent('slow', async () => { await new Promise((resolve) => setTimeout(resolve, 30)); expect(pair(2)[0]).toBe(4); });
    it.concurrent('quick', async () => {});`,
  retry: `let tries = 0; it('passes at last', { retry: 2 }, () => expect([++tries, pair(2)[0]]).toEqual([2, 4]));`,
  fails: `it.fails('is known to fail', () => expect(pair(2)[0]).toBe(1));`,
  skipped: `it.skip('skipped', () => expect(pair(2)[1]).toBe(3)); it.todo('later');
    it('skips itself', ({ skip }) => skip()); it('runs', () => expect(pair(2)[0]).toBe(4));`,
  timers: `it('fakes', () => { vi.useFakeTimers(); vi.advanceTimersByTime(5); expect(pair(2)[0]).toBe(4); vi.useRealTimers(); });`,
  mocks: `import { rate } from '../lib/rate.js'; vi.mock('../lib/rate.js', () => ({ rate: vi.fn(() => 2) }));
    it('mocks', () => { expect(pair(rate())[0]).toBe(4); expect(rate).toHaveBeenCalledOnce(); });`,
  fixtures: `it.extend({ two: async ({}, use) => use(2) })('uses', ({ two }) => expect(pair(two)[0]).toBe(4));`,
  inline: `it('matches', () => expect(pair(2)[0]).toMatchInlineSnapshot('4'));`,
  stored: `it('matches', () => expect(pair(2)[0]).toMatchSnapshot());`,
  setup: `import { inject } from 'vitest'; it('is set up', () => expect(pair(globalThis.two)[0]).toBe(inject('four')));`,
  dom: `// @vitest-environment jsdom
    it('renders', () => { document.body.append(String(pair(2)[0])); expect(document.body.textContent).toBe('4'); });`,
};

describe.each([
  ['3', '../test/toolchains/vitest-3/node_modules/vitest'],
  ['4', '../test/toolchains/vitest-4/node_modules/vitest'],
  ['5', 'vitest'],
])('Vitest %s', (_, vitest) => {
  async function expectPairs(files: Record<string, string>, sources: string[]) {
    const project = createProject(files, { packages: { vitest } });
    const { report, stderr } = await project.allele('src', '--operators=js/arithmetic');
    expect(stderr).not.toContain('slower');
    const statuses = mutantsIn(report).map(({ file, status }) => `${file} ${status}`);
    const expected = sources.flatMap((name) => [`src/${name}.js Killed`, `src/${name}.js Survived`]);
    expect(statuses.toSorted()).toEqual(expected.toSorted());
    for (const [file, text] of Object.entries(files)) expect(project.read(file)).toBe(text);
  }

  test.each([
    ['small', ''],
    ['large', BALLAST],
  ])('the features of a test file, in %s files', async (_size, ballast) => {
    const names = Object.keys(FEATURES);
    await expectPairs(
      {
        ...Object.fromEntries(names.map((name) => [`src/${name}.js`, PAIR])),
        ...Object.fromEntries(names.map((name) => [`test/${name}.test.js`, importing(name, FEATURES[name] + ballast)])),
        'lib/rate.js': 'export const rate = () => 9;',
        'test/__snapshots__/stored.test.js.snap': '// Vitest Snapshot v1\n\nexports[`matches 1`] = `4`;\n',
        'each.js': 'globalThis.two = 2;',
        'once.js': `export default ({ provide }) => provide('four', 4);`,
        'vitest.config.js': `export default { test: { setupFiles: './each.js', globalSetup: './once.js' } };`,
      },
      names,
    );
  });

  test('projects, aliases, globals, threads and in-source tests', async () => {
    await expectPairs(
      {
        'src/aliased.js': PAIR,
        'src/threaded.js': PAIR,
        'src/inside.js': `${PAIR}\nif (import.meta.vitest) import.meta.vitest.it('doubles', ({ expect }) => expect(pair(2)[0]).toBe(2 * 2));`,
        'checks/a.js': `import { pair } from '@/aliased.js'; it('doubles', () => expect(pair(2)[0]).toBe(4));`,
        'test/b.test.js': importing('threaded', `it('doubles', () => expect(pair(2)[0]).toBe(4));`),
        'vitest.config.js': `export default { test: { projects: [
          { resolve: { alias: { '@': new URL('./src', import.meta.url).pathname } }, test: { name: 'a', globals: true, include: ['checks/*.js'] } },
          { test: { name: 'b', pool: 'threads', include: ['test/*.test.js'], includeSource: ['src/*.js'] } },
        ] } };`,
      },
      ['aliased', 'threaded', 'inside'],
    );
  });

  test('a dependency that registers a hook when it loads', async () => {
    await expectPairs(
      {
        'src/a.js': PAIR,
        'node_modules/tidy/package.json': '{ "name": "tidy", "main": "index.js" }',
        'node_modules/tidy/index.js': 'const made = (exports.made = []); afterEach(() => void made.splice(0));',
        'test/a.test.js': importing(
          'a',
          `import { made } from 'tidy';
           it.each([1, 2])('starts clean', () => expect([made.push(1), pair(2)[0]]).toEqual([1, 4]));${BALLAST}`,
        ),
        'vitest.config.js': `export default { test: { globals: true } };`,
      },
      ['a'],
    );
  });

  test('an environment of the project’s own, which needs a new worker for each clean start', async () => {
    await expectPairs(
      {
        'src/a.js': PAIR,
        'two.js': `export default { name: 'two', transformMode: 'ssr', setup: (realm) => ((realm.two = 2), { teardown() {} }) };`,
        'test/a.test.js': importing('a', `it('doubles', () => expect(pair(two)[0]).toBe(4));`),
        'vitest.config.js': `export default { test: { environment: './two.js' } };`,
      },
      ['a'],
    );
  });
});

test('a runner of the project’s own takes the slow path, and says so', async () => {
  const { report, stderr } = await createProject({
    'src/a.js': PAIR,
    'runner.js': `export { TestRunner as default } from 'vitest';`,
    'test/a.test.js': importing('a', `it('doubles', () => expect(pair(2)[0]).toBe(4));`),
    'vitest.config.js': `export default { test: { runner: './runner.js' } };`,
  }).allele('src', '--operators=js/arithmetic');
  expect(mutantsIn(report).map(({ status }) => status)).toEqual(['Killed', 'Survived']);
  expect(stderr).toContain('a runner of its own');
});

test('files that share a process are judged together', async () => {
  const { report } = await createProject({
    'src/a.js': 'export const store = (n) => void (globalThis.stored = [n * 2, n + 1]);',
    'test/a.test.js': vitestFile(`import { store } from '../src/a.js';
      it('stores, in the larger file, which runs first', () => store(2)); // ${'x'.repeat(100)}`),
    'test/b.test.js': vitestFile(`it('reads', () => expect(globalThis.stored?.[0] ?? 4).toBe(4));`),
    'vitest.config.js': `export default { test: { isolate: false, fileParallelism: false, cache: false } };`,
  }).allele('src', '--operators=js/arithmetic');
  expect(mutantsIn(report).map(({ status }) => status)).toEqual(['Killed', 'Survived']);
});
