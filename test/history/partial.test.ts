import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import type { Report } from '../../src/index.ts';
import { mutantsIn } from '../project.ts';
import { verdictsIn } from '../verdicts.ts';
import { byFunction, nodeTest, smallProject, VERDICTS } from './small-project.ts';

function killers(report: Report): (string | undefined)[] {
  const tests = Object.values(report.testFiles!).flatMap((file) => file.tests);
  return mutantsIn(report).flatMap(({ killedBy = [] }) =>
    killedBy.map((id) => tests.find((each) => each.id === id)?.name),
  );
}

test('a partial run answers for its choice, and erases no other result', async () => {
  const project = smallProject();
  project.git('init', '-qb', 'main');
  project.commit();
  const { report: full } = await project.run();
  const [first] = mutantsIn(full);

  for (const [args, status, chosen] of [
    [['src/b.js', '--mutate-all'], 3, ['twice', 'loose']],
    [['src/a.js:1-3'], 0, ['add', 'half']],
    [['--lines=1', '--mutate-all'], 0, ['add', 'twice']],
    [['--mutation', first.id], 0, ['add']],
    [['--since=main'], 0, []],
    [['--shard=2/2', '--mutate-all'], 3, ['twice', 'loose']],
  ] as const) {
    const run = await project.run(...args);
    expect([run.status, Object.keys(run.chosen)]).toEqual([status, chosen]);
    expect([run.report.files, killers(run.report)]).toEqual([full.files, killers(full)]);
  }
  await project.run('--operators=js/arrow');
  expect((await project.run()).stderr).toContain('5 reused, 0 to run');
});

test('accepted code stays out of a diff, a shard and a merge, until it is rewritten', async () => {
  const project = smallProject();
  project.git('init', '-qb', 'main');
  project.commit();
  await project.run('--update-manifest', 'src/b.js');
  const scan = await project.allele('--scan', '--mutation-warning=2');
  expect(scan.stdout).toMatch(/src\/a.js \*\D+3\D+3\D[^]*src\/b.js  \D+2\D+0\D[^]*5 mutants in 2 files, 3 changed/);

  project.write('test/c.test.js', nodeTest("import { loose } from '../src/b.js';", 'loose(0) === 0'));
  project.edit('src/b.js', 'n * 2', '2 * n');
  const shard = await project.run('--since=main', '--shard=1/1');
  expect([shard.status, shard.chosen]).toEqual([0, { twice: 'Killed', loose: 'Ignored' }]);
  project.write('../shard.json', shard.stdout);
  expect((await project.allele('merge', '../shard.json')).status).toBe(0);
  expect((await project.run('--scan', 'src/b.js:3')).chosen).toEqual({ loose: 'Ignored' });

  project.edit('src/b.js', 'n % 5', 'n % 6');
  const rewritten = await project.run('--since=main');
  expect([rewritten.status, rewritten.chosen]).toEqual([3, { twice: 'Killed', loose: 'Survived' }]);
});

test('earlier results follow edits to their code and to their tests, and go with them', async () => {
  const project = smallProject();
  const { report: full } = await project.run();
  project.write('src/a.js', `// Moves every line.\n${project.read('src/a.js').replace('n - 1', 'n - 1 || 0')}`);
  project.edit('test/b.test.js', 'test(', "test('comes first', () => {});\ntest(");
  const { report } = await project.run('src/b.js:3');
  const { idle: _rewritten, ...kept } = VERDICTS;
  expect([byFunction(report), killers(report)]).toEqual([kept, killers(full)]);
  expect(report.files['src/a.js'].source).toBe(project.read('src/a.js'));

  const remove = (file: string) => fs.rmSync(path.join(project.root, file));
  remove('test/a.test.js');
  project.write('src/a.js', 'export const (');
  expect(byFunction((await project.run('src/b.js')).report)).toEqual(kept);
  remove('src/a.js');
  expect(Object.keys((await project.run('src/b.js')).report.files)).toEqual(['src/b.js']);
});

test('a run after which no file was touched is answered from its report, and any touch ends that', async () => {
  const project = smallProject();
  project.git('init', '-qb', 'main');
  project.write('.gitignore', 'data.txt');
  project.write('data.txt', '0');
  const reads = "import fs from 'node:fs'; import { loose } from '../src/b.js';";
  project.write('test/c.test.js', nodeTest(reads, "loose(Number(fs.readFileSync('data.txt', 'utf8'))) < 9"));
  const savedAt = () => fs.statSync(path.join(project.root, '.allele/out/report.json')).mtimeMs;
  const first = await project.run();
  const before = savedAt();
  const again = await project.run();
  expect([again.status, again.stdout, savedAt()]).toEqual([first.status, first.stdout, before]);
  expect(again.stderr).toContain('5 reused, 0 to run');

  for (const touch of [
    () => project.write('data.txt', '1'),
    () => project.write('.env', 'A=1'),
    () => fs.rmSync(path.join(project.root, '.allele/snapshots/src/a.js.json')),
  ]) {
    touch();
    expect((await project.run()).stderr).toMatch(/ [1-5] to run/);
  }
});

test('after an edit, only the test files that can tell anything new are run', async () => {
  const project = smallProject();
  project.write(
    'src/a.js',
    `${project.read('src/a.js')}\nexport const SPARE = 1 + 2;\nexport const rare = (n) => n * 7;\n`,
  );
  const loading = (call: string) => nodeTest(`import { rare } from '../src/a.js'; ${call}`, 'true');
  project.write('test/c.test.js', loading('rare(1);'));
  project.write('test/d.test.js', loading(''));
  await project.run();
  const ran = async () => {
    const { stderr, report } = await project.start(['--operators=js/arithmetic'], { env: { NODE_DEBUG: 'allele' } })
      .finished;
    const files = [...stderr.matchAll(/"unit":"test\/(\w)[^\n]*"record":true/g)].map(([, name]) => name).toSorted();
    return [files.join(''), verdictsIn(report)['1 + 2 -> 1 - 2'], verdictsIn(report)['n * 7 -> n / 7']];
  };
  project.write('test/d.test.js', loading('const added = 1;'));
  // Only one file reaches `rare`, and that might have been this one.
  expect(await ran()).toEqual(['acd', 'Survived', 'Survived']);
  project.write('test/c.test.js', loading(''));
  expect(await ran()).toEqual(['acd', 'Survived', 'NoCoverage']);
  project.write('test/d.test.js', loading(''));
  expect(await ran()).toEqual(['d', 'Survived', 'NoCoverage']);
});
