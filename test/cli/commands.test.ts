import { expect, test } from 'vitest';
import manifest from '../../package.json' with { type: 'json' };
import { parseConfig } from '../../src/config/config-file.ts';
import { optionKeys, usageOf } from '../../src/config/options.ts';
import { createProject, mutantsIn } from '../project.ts';
import { noTests, oneSurvivor } from './samples.ts';

test('--version is the version of the package', async () => {
  expect((await createProject({}).allele('--version')).stdout).toBe(`${manifest.version}\n`);
});

test('--help lists every option, and loads no parser to do so', async () => {
  const project = createProject({
    'spy.mjs': `import { registerHooks } from 'node:module';
      registerHooks({ resolve: (name, context, next) => (console.error(name), next(name, context)) });`,
  });
  const { status, stdout, stderr } = await project.start(['--help'], { env: { NODE_OPTIONS: '--import ./spy.mjs' } })
    .finished;
  expect(status).toBe(0);
  for (const key of optionKeys) expect(stdout).toContain(usageOf(key));
  expect(stderr).toMatch(/^commander$/m);
  expect(stderr).not.toMatch(/^(zod|yaml|oxc-parser|picomatch)$/m);
});

test('init writes a file that changes nothing until its keys are uncommented, and never overwrites', async () => {
  const project = createProject(noTests);
  expect((await project.start(['init'], { cwd: 'src' }).finished).status).toBe(0);
  const written = project.read('allele.yaml');
  expect(parseConfig(written)).toEqual({});
  expect(Object.keys(parseConfig(written.replace(/^# (?=\w+: )/gm, '')))).toEqual(optionKeys);

  project.write('allele.yaml', 'threshold: 1\n');
  const again = await project.allele('init');
  expect([again.status, project.read('allele.yaml')]).toEqual([1, 'threshold: 1\n']);
});

test('audit agrees with a true report, names a false verdict, and refuses a stale report', async () => {
  const project = createProject(oneSurvivor);
  expect((await project.allele('audit')).stderr).toContain('Run Allele first');

  const { report } = await project.allele('--operators', 'stryker');
  const honest = await project.allele('audit', '--sample', '2');
  expect([honest.status, honest.stdout]).toEqual([0, 'Checked 2 of 5 verdicts: 0 disagreements.\n']);

  const survivor = mutantsIn(report).find(({ status }) => status === 'Survived');
  report.files['src/age.js'].mutants = [{ ...survivor, status: 'Killed' }];
  project.write('.allele/out/report.json', JSON.stringify(report));
  const forged = await project.allele('audit');
  expect(forged.status).toBe(4);
  expect(forged.stdout).toContain(`${survivor.id}: age >= 18 -> age > 18, but with the real edit the tests passed`);

  project.write('src/age.js', `\n${project.read('src/age.js')}`);
  const stale = await project.allele('audit');
  expect(stale.status).toBe(1);
  expect(stale.stderr).toContain('src/age.js has changed');
});
