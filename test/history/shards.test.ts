import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { flagOf, readOptions } from '../../src/config/options.ts';
import { split } from '../../src/history/shards/split.ts';
import { mutantsIn, repository } from '../project.ts';
import { byFunction, FILES, nodeTest, smallProject, VERDICTS } from './small-project.ts';

test('shards from other machines merge into one run, whose verdicts the next run reuses', async () => {
  const files = {
    'allele.yaml': 'maxWorkers: 2\n',
    'src/c.js': `export const up = (n) => { return n + 2; };
      export const down = (n) => { return n - 2; };
      export const same = (n) => n * 1;
      // Stryker disable next-line all
      export const off = 1 + 1;`,
    'test/c.test.js': nodeTest("import { up } from '../src/c.js';", 'up(1) === 3'),
    'test/d.test.js': nodeTest("import { down } from '../src/c.js';", 'down(3) === 1'),
  };
  const { report: whole, status } = await smallProject(files).run();
  const merger = smallProject(files);
  for (const index of [1, 2, 3]) {
    const machine = smallProject(files);
    // Line ends and what a CI job leaves about must not move a mutant.
    if (index === 2) machine.write('test/a.test.js', FILES['test/a.test.js'].replaceAll('\n', '\r\n'));
    if (index === 2) machine.write('job.log', '');
    const run = await machine.run(`--shard=${index}/3`);
    const tried = mutantsIn(run.report).filter((mutant) => !/Pending|Ignored/.test(mutant.status));
    expect(mutantsIn(run.report)).toHaveLength(mutantsIn(whole).length);
    expect(new Set(tried.map(({ file }) => file)).size).toBe(1);
    merger.write(`.allele/out/shards/${index}/r.json`, index === 1 ? run.stdout : JSON.stringify(run.report));
  }

  const merged = await merger.allele('merge', '.allele/out/shards');
  expect(merged.status).toBe(status);
  expect({ ...merged.report, projectRoot: '' }).toEqual({ ...whole, projectRoot: '' });
  expect(merged.stdout).toMatch(/src\/b.js:3:\d+: Survived[^]*Score/);
  expect((await merger.allele('merge', '.allele/out/shards', '--threshold=10')).status).toBe(0);

  const next = await merger.run();
  expect([next.report.files, fs.readdirSync(merger.scratch)]).toEqual([whole.files, []]);
  // Only the shards' fine grounds show that `up` is killed by a test that never enters `down`.
  merger.edit('src/c.js', 'n - 2', '-2 + n');
  expect((await merger.run('src/c.js:1')).stderr).toContain('2 reused, 0 to run');
  merger.edit('test/b.test.js', 'assert(twice(3) === 6)', 'twice(3)');
  expect((await merger.run('src/b.js', '--operators=js/arithmetic')).chosen).toMatchObject({ twice: 'Survived' });
});

test('merge refuses what is not exactly one run, and then writes nothing', async () => {
  const project = smallProject();
  const shard = async (name: string, ...args: string[]) => {
    const { stdout } = await project.run(...args);
    project.write(`../${name}`, stdout);
  };
  await shard('1', '--shard=1/2');
  await shard('2', '--shard=2/2');
  await shard('of-3', '--shard=2/3');
  await shard('whole');
  await shard('paths', '--shard=2/2', 'src/b.js');
  await shard('operators', '--shard=2/2', '--operators=js/arithmetic,js/string');
  project.edit('test/a.test.js', 'add(1) === 2', 'true');
  await shard('tests', '--shard=2/2');
  project.edit('src/a.js', 'n + 1', 'n + 1 ');
  await shard('sources', '--shard=2/2');
  const second = project.read('../2');
  project.write('../cut', second.slice(0, -9));
  project.write('../stopped', second.replace('"isInterrupted":false', '"isInterrupted":true'));
  project.write('../old', second.replace(/"version":"[^"]+"/, '"version":"0.0.1"'));

  const before = project.read('.allele/out/report.json');
  const refusals = [
    ['1', 'Shard 2/2 is missing'],
    ['1 2 1', 'repeats ../1'],
    ['1 of-3', 'one of 2 shards'],
    ['1 whole', 'not the report of a shard'],
    ['1 paths', 'another choice of mutants'],
    ['1 operators', 'other operators'],
    ['1 tests', 'other tests'],
    ['1 sources', 'other sources'],
    ['1 cut', 'is damaged'],
    ['1 stopped', 'was interrupted'],
    ['1 old', 'from Allele 0.0.1'],
    ['1 none', 'There is no ../none'],
  ].map(async ([names, message]) => {
    const { status, stderr } = await project.allele('merge', ...names.split(' ').map((name) => `../${name}`));
    expect([status, stderr]).toEqual([1, expect.stringContaining(message)]);
  });
  await Promise.all(refusals);
  expect(project.read('.allele/out/report.json')).toBe(before);

  const snapshot = project.read('.allele/snapshots/src/a.js.json');
  const late = await project.allele('merge', '../2', '../1');
  expect(byFunction(late.report)).toEqual(VERDICTS);
  expect(late.stderr).toContain('src/a.js is not here as the shards had it');
  expect(project.read('.allele/snapshots/src/a.js.json')).toBe(snapshot);
});

test.each(['0/2', '3/2', '1', 'a/b'])('--shard %s is refused', (shard) => {
  expect(() => readOptions({ shard }, flagOf)).toThrow('such as 1/4');
});

test('sources that the same test file loads stay together, also through an alias', async () => {
  const names = ['a', 'b', 'c', 'd'];
  const files = names.flatMap((name) => [
    [`src/${name}.js`, `import './own-${name}.js';\nexport const ${name} = (n) => n + 1;\n`],
    [`src/own-${name}.js`, `export const ${name}2 = (n) => n + 1;\n`],
    [`test/${name}.test.js`, `import '#src/${name}';\n`],
  ]);
  const { run } = smallProject(Object.fromEntries(files));
  const shards = await Promise.all(['1/2', '2/2'].map((shard) => run('--scan', '--shard', shard)));
  expect(shards.map(({ chosen }) => Object.keys(chosen).join(' '))).toEqual(['a c a2 c2', 'b d b2 d2']);
});

test('a split has each mutant once, and evens out code that many tests share', async () => {
  const groups = fc.array(fc.record({ size: fc.nat(600), tests: fc.nat(9) }), { maxLength: 12 });
  await fc.assert(
    fc.property(groups, fc.integer({ min: 1, max: 6 }), (shapes, count) => {
      const all = shapes.map(({ size, tests }) => ({
        tests,
        mutants: Array.from({ length: size }, (_, at) => ({ definition: String(at >> 4), cost: 1 + (at % 3) })),
      }));
      const shards = split(all, count, ({ cost }) => cost);
      const total = shapes.reduce((sum, { size }) => sum + size, 0);
      expect([shards.length, shards.flat().length, new Set(shards.flat()).size]).toEqual([count, total, total]);
      const costs = shards.map((mutants) => mutants.reduce((sum, { cost }) => sum + cost, 0));
      const slack = shapes.some(({ size, tests }) => size < 100 && tests >= 1 && tests <= 3) ? 1.5 : 1.1;
      expect(Math.max(...costs)).toBeLessThanOrEqual((slack * costs.reduce((a, b) => a + b)) / count + 3);
    }),
    { seed: 1, numRuns: 200 },
  );
});

test.skipIf(process.platform === 'win32').each([
  ['github.yml', (jobs) => [jobs.jobs.shard, jobs.jobs.gate].map(({ steps }) => steps.map(({ run }) => run))],
  ['gitlab.yml', (jobs) => ['mutation-shard', 'mutation-gate'].map((job) => [jobs[job].script.join('\n')])],
])('the commands of %s fail a pull request for its own survivors only', async (name, scriptsOf) => {
  const workflow = parse(fs.readFileSync(path.join(repository, 'examples/ci', name), 'utf8'));
  const [shard, gate] = scriptsOf(workflow).map((lines) => lines.find((line) => line?.includes('npx allele')));
  const project = smallProject();
  project.git('init', '-qb', 'main');
  project.commit();
  const sh = (line: string, index = 0) => {
    const github = { SHARD: `${index}`, SHARDS: '2', BASE: 'main', GITHUB_STEP_SUMMARY: `${project.root}/../summary` };
    const gitlab = { CI_NODE_INDEX: `${index}`, CI_NODE_TOTAL: '2', CI_MERGE_REQUEST_DIFF_BASE_SHA: 'main' };
    const command = line.replace('npx allele', `"${process.execPath}" "${repository}/dist/cli.js"`);
    const env = { ...project.env, ...(name === 'github.yml' ? github : gitlab) };
    return spawnSync(command, { cwd: project.root, env, shell: true }).status;
  };
  const pipeline = () => [sh(shard, 1), sh(shard, 2), sh(gate)];

  project.edit('src/a.js', 'n + 1', '1 + n');
  expect(pipeline()).toEqual([0, 0, 0]);
  project.edit('src/b.js', 'n % 5', 'n % 6');
  expect(pipeline()).toEqual([0, 0, 3]);
  expect(byFunction(JSON.parse(project.read('.allele/out/report.json')))).toEqual({ add: 'Killed', loose: 'Survived' });
});
