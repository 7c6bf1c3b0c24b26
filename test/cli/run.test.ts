import fs from 'node:fs';
import path from 'node:path';
import { Ajv } from 'ajv';
import addFormats from 'ajv-formats';
import { schema } from 'mutation-testing-report-schema';
import { expect, test, vi } from 'vitest';
import { createProject, mutantsIn } from '../project.ts';
import { noSurvivor, noTests, oneSurvivor, withTests } from './samples.ts';

test('names a survivor in plain lines, exits 3 and saves a valid report', async () => {
  const project = createProject(oneSurvivor);
  const { status, stdout, stderr, report } = await project.allele('--operators', 'stryker');

  expect(status).toBe(3);
  expect(stdout).toMatch(/^src\/age\.js:2:10: Survived EqualityOperator \S+: age >= 18 -> age > 18$/m);
  expect(stdout).toContain('Score 80.0%: the tests detect 4 of 5 mutants.');
  expect(stdout + stderr).not.toContain('\u001B');
  expect(project.read('.allele/out/.gitignore')).toBe('*\n');

  const validate = addFormats(new Ajv({ strict: false })).compile(schema);
  expect(validate(report) || validate.errors).toBe(true);
  const [{ id, name }] = report.testFiles['test/age.test.js'].tests;
  expect(name).toBe('tells adults from children');
  expect(mutantsIn(report).find((mutant) => mutant.replacement === 'age < 18')).toMatchObject({
    status: 'Killed',
    coveredBy: [id],
    killedBy: [id],
  });
});

test('exits 0 with no survivor, and as JSON prints only the report', async () => {
  const { status, stdout, report } = await createProject(noSurvivor).allele('run', '--format', 'json');
  expect(status).toBe(0);
  expect(JSON.parse(stdout)).toEqual(report);
});

test('two runs at once each hold the score to their own threshold, and leave one whole report', async () => {
  const project = createProject({ ...oneSurvivor, 'allele.yaml': 'operators: stryker\nthreshold: 80\n' });
  const [met, missed] = await Promise.all([project.allele(), project.allele('--threshold', '80.1')]);
  expect([met.status, missed.status]).toEqual([0, 3]);
  expect(missed.stdout).toContain('below the threshold of 80.1%');
  expect(missed.report.files).toEqual(met.report.files);
  const left = fs.readdirSync(path.join(project.root, '.allele/out'));
  // Whether the review page's files are there depends on the two runs' timing.
  expect(left.filter((name) => !/^(live-1|previous-report)$/.test(name))).toEqual([
    '.gitignore',
    'grounds',
    'last-run.json',
    'outlines.json',
    'report.json',
  ]);
});

test('a red suite exits 2 and names the failing test, with its control characters spelt out', async () => {
  const project = createProject(withTests(`test('a \\u0007 baby votes', () => expect(isAdult(1)).toBe(true));`));
  const { status, stderr } = await project.allele();
  expect(status).toBe(2);
  expect(stderr).toContain('FAIL test/age.test.js > a \\x07 baby votes');
});

test.each([
  ['no test files', undefined],
  ['no runner', {}],
])('with %s, every mutant is NoCoverage and there is one hint', async (_, packages) => {
  const files = packages ? { ...noTests, 'package.json': '{}' } : noTests;
  const { status, stderr, report } = await createProject(files, { packages }).allele();
  expect(status).toBe(3);
  expect(new Set(mutantsIn(report).map((mutant) => mutant.status))).toEqual(new Set(['NoCoverage']));
  expect(stderr.match(/No tests found/g)).toHaveLength(1);
});

test.skipIf(process.platform === 'win32').each([
  ['SIGINT', 130],
  ['SIGTERM', 143],
])('%s leaves undecided mutants Pending and exits %i', async (signal, expected) => {
  const project = createProject(
    withTests(`import fs from 'node:fs';
      test('waits', { timeout: 600_000 }, async () => {
        isAdult(1);
        fs.writeFileSync(process.env.STARTED, '');
        await new Promise((resolve) => setTimeout(resolve, 500_000));
      });`),
  );
  const started = path.join(project.root, '../started');
  const child = project.start([], { env: { STARTED: started } });
  await vi.waitUntil(() => fs.existsSync(started), { timeout: 60_000 });
  child.kill(signal);

  const { status, stderr, report } = await child.finished;
  expect(status).toBe(expected);
  expect(stderr).toContain('Interrupted');
  expect(stderr).not.toContain('No tests found');
  expect(new Set(mutantsIn(report).map((mutant) => mutant.status))).toEqual(new Set(['Pending']));
});
