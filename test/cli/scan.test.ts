import { expect, test } from 'vitest';
import { createProject, mutantsIn } from '../project.ts';
import { noTests, withTests } from './samples.ts';

const fourLines = { 'src/a.js': [1, 2, 3, 4].map((n) => `export const f${n} = (a) => a + ${n};\n`).join('') };
const large = {
  'src/large.js': Array.from({ length: 1500 }, (_, n) => `export const f${n} = (a) => a + ${n};\n`).join(''),
};

async function scan(project, ...args) {
  const { stdout, stderr } = await project.allele('--scan', '--format', 'json', ...args);
  expect(stderr).toBe('');
  return mutantsIn(JSON.parse(stdout));
}

test('counts mutants without running the tests', async () => {
  const project = createProject(withTests(`throw new Error('must not run');`));
  const { status, stdout, report } = await project.allele('--scan', '--operators', 'stryker');
  expect(status).toBe(0);
  expect(stdout).toContain('5 mutants in 1 file, 5 changed.');
  expect(mutantsIn(report).map((mutant) => mutant.status)).toEqual(Array(5).fill('Pending'));
});

test("keeps the last run's verdicts", async () => {
  const project = createProject({ ...noTests, 'package.json': '{}' }, { packages: {} });
  const { report } = await project.allele();
  expect((await project.allele('--scan')).report).toEqual(report);
});

test.each([
  [
    ['--lines', '1,3-4'],
    [1, 3, 4],
  ],
  [
    ['--lines', '1', '--lines', '4'],
    [1, 4],
  ],
  [['src/a.js:2-3'], [2, 3]],
  [
    ['src/a.js:1', 'src/a.js:3-4', '--lines', '1-3'],
    [1, 3],
  ],
  [['!src/a.js:2-3'], [1, 4]],
])('%j mutates lines %j', async (args, lines) => {
  const mutants = await scan(createProject(fourLines), ...args);
  expect([...new Set(mutants.map(({ location }) => location.start.line))]).toEqual(lines);
});

test('--mutation picks mutants by id, and suggests the nearest id', async () => {
  const project = createProject(fourLines);
  const [first, , third] = await scan(project);
  expect(await scan(project, '--mutation', `${first.id},${third.id}`)).toEqual([first, third]);
  const { status, stderr } = await project.allele('--mutation', `${first.id}z`);
  expect(status).toBe(1);
  expect(stderr).toContain(`Did you mean "${first.id}"?`);
});

test('locations count UTF-16 units after the byte-order mark, on lines that only \\n ends', async () => {
  const source = '/* \u2028 \r */ let a;\r\n/* 😀 */ export const b = a - 1;\r\n';
  const { report } = await createProject({ 'src/a.js': `\uFEFF${source}` }).allele('--scan');
  expect(report.files['src/a.js'].source).toBe(source);
  expect(mutantsIn(report).find(({ replacement }) => replacement === 'a + 1').location).toEqual({
    start: { line: 2, column: 27 },
    end: { line: 2, column: 32 },
  });
});

test('output far larger than a pipe arrives whole', async () => {
  expect(await scan(createProject(large), '--operators', 'stryker')).toHaveLength(3000);
});

test('a reader that leaves early causes no complaint', async () => {
  const child = createProject(large).start(['--scan', '--format', 'json']);
  child.stdout.once('data', () => child.stdout.destroy());
  expect(await child.finished.then(({ status, stderr }) => [status, stderr])).toEqual([0, '']);
});
