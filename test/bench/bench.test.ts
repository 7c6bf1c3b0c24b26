import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { compare, narrowed } from '../../bench/compare.ts';
import { hold } from '../../bench/contest.ts';
import { definitionOf, setUp } from '../../bench/corpus.ts';
import { measure } from '../../bench/measure.ts';
import { geometricMean, summarize } from '../../bench/summary.ts';
import { noTests } from '../cli/samples.ts';
import { createProject, mutantsIn } from '../project.ts';
import { reportOf } from '../reports/sample-report.ts';

test.each([
  ['(a || b)', 'a||b', 1],
  ["f('x',\n  1,)", 'f("x", 1)', 1],
  ['() => (undefined)', '() => undefined', 1],
  ['case 1:', 'case  1 :', 1],
  ['a || (b || c)', 'a || b || c', 1],
  ['(a || b) && c', 'a || b && c', 0],
  ['"a b"', '"ab"', 0],
  ['/a/', '/b/', 0],
])('%j and %j make %i pairs', (ours, theirs, pairs) => {
  expect(compare(reportOf('x', ['x', ours, 'Killed']), reportOf('x', ['x', theirs, 'Killed'])).paired).toBe(pairs);
});

test('finds the verdicts that differ, and the mutants that only one tool has', () => {
  const ours = reportOf(
    'a b c d',
    ['a', '1', 'Killed'],
    ['b', '1', 'Timeout'],
    ['c', '1', 'Killed'],
    ['d', '1', 'Killed'],
  );
  const theirs = reportOf('a b c d', ['c', '1', 'Killed'], ['b', '1', 'Killed'], ['a', '1', 'Survived']);
  const { differences, onlyOurs, onlyTheirs } = compare(ours, theirs);
  expect(differences).toMatchObject([
    { ours: { original: 'a' }, theirs: 'Survived', matters: true },
    { ours: { original: 'b' }, theirs: 'Killed', matters: false },
  ]);
  expect([onlyOurs, onlyTheirs]).toMatchObject([[{ original: 'd' }], []]);
  expect(mutantsIn(narrowed(ours, onlyOurs)).map(({ id }) => id)).toEqual(['m3']);
});

test.runIf(process.platform === 'linux')(
  'a measured run starts cold, and counts a child in its own group',
  async () => {
    const { root, read } = createProject({
      'node_modules/.vite/results.json': '',
      'hog.cjs': 'const held = Buffer.alloc(200 * 2 ** 20, 1); setTimeout(() => held.length, 3000);',
      'main.cjs': `const fs = require('fs');
      console.log(fs.existsSync('node_modules/.vite'), fs.readdirSync(require('os').tmpdir()));
      require('child_process').fork('hog.cjs', { detached: true }).on('exit', () => process.exit(7));`,
    });
    const { status, peakBytes } = await measure([process.execPath, 'main.cjs'], root, path.join(root, 'log'));
    expect([status, read('log')]).toEqual([7, 'false []\n']);
    expect(peakBytes).toBeGreaterThan(200 * 2 ** 20);
  },
);

test('a contest leaves both reports, and the disputed mutants', async () => {
  const rivalReport = JSON.stringify(reportOf(noTests['src/age.js'], ['age >= 18', 'true', 'Killed']));
  const { root, read } = createProject(
    {
      'package.json': '{}',
      'src/a.ts': noTests['src/age.js'],
      'node_modules/@stryker-mutator/core/bin/stryker.js': `const fs = require('fs');
        fs.writeFileSync(JSON.parse(fs.readFileSync(process.argv[3])).jsonReporter.fileName, ${JSON.stringify(rivalReport)});`,
    },
    { packages: {} },
  );
  const definition = { name: 'tiny', test: 'true', stryker: { options: {} } };
  const result = await hold({
    definition,
    root,
    scope: ['src/a.ts'],
    workers: 1,
    results: path.join(root, '.results'),
  });
  expect(summarize(result).join('\n')).toMatch(/Stryker says Killed: src\/a\.ts:2:10: NoCoverage/);
  expect(mutantsIn(JSON.parse(read('.results/differences.json')))).toMatchObject([{ replacement: 'true' }]);
  expect(mutantsIn(JSON.parse(read('.results/allele.json')))).toHaveLength(5);
});

test('set-up never empties a folder that it did not make', () => {
  const { root } = createProject({ 'precious.txt': '' });
  expect(() => setUp(definitionOf('zod'), root)).toThrow('holds other files');
  expect(fs.existsSync(path.join(root, 'precious.txt'))).toBe(true);
});

test('the mean of ratios is geometric', () => {
  expect(geometricMean([2, 8])).toBeCloseTo(4);
});
