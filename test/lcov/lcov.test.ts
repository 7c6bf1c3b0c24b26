import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { neverRan, parseLcov } from '../../src/lcov/lcov.ts';
import { smallProject } from '../history/small-project.ts';

const CHECK = `import assert from 'node:assert';
import { add } from '../src/a.js';
assert.equal(add(1), 2);
`;
const SOURCE = 'export const add = (n) => n + 1;\nexport function never(n) {\n  const idle = n - 1;\n}\n';
const MEASURE = `import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
fs.rmSync('coverage', { recursive: true, force: true });
fs.mkdirSync('coverage');
const reporter = ['--test-reporter=lcov', '--test-reporter-destination=coverage/lcov.info'];
execFileSync(process.execPath, ['--test', '--experimental-test-coverage', ...reporter, 'checks/run.js']);
`;
const TEST = ['src/a.js', '--test-command=npm run -s check', '--test-roots=checks'];
const BOTH = [...TEST, '--coverage-command=node measure.js'];

function lcovProject() {
  const manifest = JSON.stringify({ type: 'module', scripts: { check: 'node checks/run.js', other: 'true' } });
  const files = { 'package.json': manifest, 'src/a.js': SOURCE, 'checks/run.js': CHECK, 'measure.js': MEASURE };
  const project = smallProject(files);
  const refusal = async (...args: string[]) => {
    const { status, stderr } = await project.allele(...args);
    expect(status).toBe(1);
    return stderr;
  };
  return { ...project, refusal };
}

test('LCOV is made when missing or stale, and reused stale only on request', async () => {
  const project = lcovProject();
  const first = await project.run(...BOTH);
  expect(first.stderr).toMatch(/Running the coverage command: there is no[^]*reaches 1 mutant[^]*1 to run/);
  expect(first.chosen).toEqual({ add: 'Killed', idle: 'NoCoverage' });
  expect(first.report.files['src/a.js'].mutants[1].statusReason).toContain('LCOV');
  expect((await project.run(...BOTH)).stderr).toMatch(
    /Reusing coverage\/lcov.info, which is up to date[^]*no test was run/,
  );

  project.write('checks/run.js', `${CHECK}// Another test.\n`);
  const stale = await project.run(...TEST, '--reuse-lcov');
  expect(stale.stderr.match(/^Warning.*/gm)).toEqual([
    expect.stringMatching(/\d:\d\d:\d\d [A-Z].*stale: checks\/run.js/),
  ]);
  expect((await project.run(...BOTH)).stderr).toContain('Running the coverage command: checks/run.js has changed');

  // The line that never ran is now another one.
  project.write('src/a.js', `\n\n${SOURCE}`);
  expect((await project.run(...BOTH, '--reuse-lcov')).chosen).toEqual(first.chosen);
  expect((await project.run(...BOTH, '--no-coverage')).chosen).toEqual({ add: 'Killed', idle: 'Survived' });
});

test('LCOV of another profile is refused, and a failed regeneration leaves the old file', async () => {
  const { refusal, ...project } = lcovProject();
  const reuse = [...BOTH, '--reuse-lcov'];
  expect(await refusal(...reuse)).toContain('there is no coverage/lcov.info');
  await project.run(...BOTH);
  const saved = () => ['coverage/lcov.info', '.allele/out/lcov.json'].map(project.read);
  const before = saved();

  expect(await refusal(...reuse, '--test-command=node checks/run.js')).toContain('another --test-command');
  expect(await refusal(...reuse, '--coverage-command=true')).toContain('another --coverage-command');
  expect(await refusal(...reuse, '--test-roots=test')).toContain('other --test-roots');
  const manifest = project.read('package.json');
  project.edit('package.json', 'run.js', 'run.js --quick');
  expect(await refusal(...reuse)).toContain('other versions of the scripts');
  project.write('package.json', manifest.replace('"true"', '"false"'));
  expect((await project.run(...reuse)).status).toBe(3);

  for (const [script, message] of [
    ["fs.rmSync('coverage', { recursive: true }); throw new Error('no tool');", /command failed[^]*no tool/],
    ['', /wrote no coverage\/lcov.info/],
    ["fs.writeFileSync('coverage/lcov.info', 'SF:src/a.js\\nDA:1,0\\n');", /cut short/],
  ] as const) {
    project.write('measure.js', `import fs from 'node:fs'; ${script}`);
    expect(await refusal(...BOTH)).toMatch(message);
    expect(saved()).toEqual(before);
  }
  fs.appendFileSync(path.join(project.root, 'coverage/lcov.info'), 'TN:\n');
  expect(await refusal(...reuse)).toContain('unknown origin');
});

test('a line that Istanbul shows as not run gets trials if it also holds part of an earlier statement', async () => {
  const project = smallProject({
    'src/a.js': `export function all(n) {
  const callback = [n,
    n + 1, () => n];
  if (n > 5 ||
    n * 2 > 5) return 'large';
  switch (n) {
    case n - 1: return 'never';
  }
  return callback[1];
}
`,
    'check.js': "import { all } from './src/a.js';\nif (all(2) !== 3) process.exit(1);\n",
    'made.info': 'SF:src/a.js\nFN:1,all\nFN:3,(anonymous_1)\nDA:2,1\nDA:3,0\nDA:4,1\nDA:5,0\nDA:7,0\nend_of_record\n',
    'copy.js': "import fs from 'node:fs';\nfs.copyFileSync('made.info', 'lcov.info');\n",
  });
  const { report } = await project.allele('src', '--test-command=node check.js', '--coverage-command=node copy.js');
  expect(report.files['src/a.js'].mutants.map(({ status }) => status)).toEqual(['Killed', 'Survived', 'Survived']);
});

test.each([
  [['--test-roots=nowhere'], '"nowhere" is not one'],
  [['--test-roots=..'], '".." is not one'],
])('%j is refused', async (args, message) => {
  expect(await lcovProject().refusal(...args)).toContain(message);
});

test('a line counts as not run only if no record, branch or later line of the mutant says otherwise', () => {
  const root = path.resolve('/project');
  const records = `SF:a.js\nDA:1,0\nDA:2,0\nDA:3,0\nDA:4,0,sum\nBRDA:3,0,0,2\nBRDA:4,0,0,-\nend_of_record
SF:${path.join(root, 'a.js')}\nDA:2,5\nDA:3,0\nend_of_record\n`;
  const lines = parseLcov(`\uFEFF${records.replaceAll('\n', '\r\n')}`, root)!.get('a.js')!;
  expect([1, 2, 3, 4, 5].map((line) => neverRan(lines, line, line))).toEqual([true, false, false, true, false]);
  expect(neverRan(lines, 1, 2)).toBe(false);
});
