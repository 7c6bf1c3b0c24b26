import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import manifest from '../../package.json' with { type: 'json' };
import { createProject, mutantsIn, repository } from '../project.ts';
import { oneSurvivor } from './samples.ts';

/** npm's own Node is the machine's, which is often older than the one that the tests run on. */
const nodes = new Set([process.execPath, process.env.npm_node_execpath ?? process.execPath]);

const VITEST_FOR_NODE_20 = '../test/toolchains/vitest-3/node_modules/vitest';

/** A project with the packed Allele in it, which can see no package that it does not declare. */
function projectWithPackedAllele(files) {
  const dependencies = Object.fromEntries(Object.keys(manifest.dependencies).map((name) => [name, name]));
  const project = createProject(files, { packages: { ...dependencies, vitest: VITEST_FOR_NODE_20 } });
  const [staging, installed] = [path.join(project.root, '../staging'), path.join(project.root, 'node_modules/allele')];
  for (const entry of manifest.files)
    fs.cpSync(path.join(repository, entry), path.join(staging, entry), { recursive: true });
  // Packing in the repository would rebuild the files that other tests are running.
  fs.writeFileSync(path.join(staging, 'package.json'), JSON.stringify({ ...manifest, scripts: {} }));
  const [{ filename }] = JSON.parse(execFileSync('npm', ['pack', '--json'], { cwd: staging, encoding: 'utf8' }));
  fs.mkdirSync(installed);
  execFileSync('tar', ['-xzf', path.join(staging, filename), '--strip-components=1'], { cwd: installed });
  return project;
}

test.each([...nodes])('the packed command runs on %s', (node) => {
  const { root, env } = projectWithPackedAllele({ ...oneSurvivor, 'allele.yaml': 'operators: stryker' });
  const command = path.join('node_modules/allele', manifest.bin.allele);
  const { status, stdout, stderr } = spawnSync(node, [command], { cwd: root, env, encoding: 'utf8' });
  expect(stdout, stderr).toContain('the tests detect 4 of 5 mutants');
  expect(status).toBe(3);
});

test('the packed API runs, scans, rejects bad options and has types', () => {
  const { root, env } = projectWithPackedAllele({
    ...oneSurvivor,
    'use.ts': `import { mutantsOf, run, scan, tally, UserError, type Report } from 'allele';
      const options = { paths: ['src'], operators: ['stryker'], lines: [2] };
      const scanned: Report = await scan(options);
      // @ts-expect-error: the key is misspelt.
      const refused = await run({ maxWorker: 1 }).catch((error) => error instanceof UserError && error.message);
      console.log(JSON.stringify([tally(mutantsOf(scanned)).byStatus, tally(mutantsOf(await run(options))).score, refused]));`,
  });
  const node = (...args) => spawnSync(process.execPath, args, { cwd: root, env, encoding: 'utf8' });
  expect(JSON.parse(node('use.ts').stdout)).toEqual([
    { Pending: 4 },
    75,
    '"maxWorker" is not an option. Did you mean "maxWorkers"?',
  ]);
  const tsc = path.join(repository, 'node_modules/typescript/bin/tsc');
  expect(node(tsc, '--noEmit', '--strict', '--module', 'nodenext', 'use.ts')).toMatchObject({ stdout: '', status: 0 });
});

test('the packed plugin API types the examples, and loads them', () => {
  const folder = path.join(repository, 'examples/plugins');
  const modules = fs.readdirSync(folder).filter((name) => name.endsWith('.ts'));
  const { root, env, write } = projectWithPackedAllele({
    ...Object.fromEntries(modules.map((name) => [name, fs.readFileSync(path.join(folder, name), 'utf8')])),
    'use.mjs': `import { mutate } from 'allele/plugin'; import one from './one.mjs'; console.log(await mutate(one, 'f(1)'));`,
    'wrong.ts': `import { defineFilter } from 'allele/plugin';
      // @ts-expect-error: only a Clojure site has a form.
      defineFilter({ name: 'a', reason: 'b', language: 'javascript', rejects: (site) => !site.form });`,
  });
  write('one.mjs', fs.readFileSync(path.join(folder, 'plus-one.ts'), 'utf8'));
  const run = (...args) => spawnSync(process.execPath, args, { cwd: root, env, encoding: 'utf8' }).stdout;
  const tsc = path.join(repository, 'node_modules/typescript/bin/tsc');
  expect(run(tsc, '--noEmit', '--strict', '--module', 'nodenext', 'wrong.ts', ...modules)).toBe('');

  expect(run('use.mjs')).toContain("[ 'f(2)' ]");
  const command = path.join('node_modules/allele', manifest.bin.allele);
  expect(run(command, 'explain', 'acme', '--plugins', 'plus-one.ts')).toContain('+ retry(4)');
});

test('the example has the survivors that its README explains', async () => {
  const project = createProject({});
  for (const folder of ['src', 'test']) {
    fs.cpSync(path.join(repository, 'examples/shipping', folder), path.join(project.root, folder), { recursive: true });
  }
  const undetected = mutantsIn((await project.allele()).report).filter(({ status }) =>
    /Survived|NoCoverage/.test(status),
  );
  expect(undetected.map(({ replacement }) => replacement)).toEqual([
    '/\\d{5}$/',
    'items.every((item) => item.fragile)',
    'subtotal > FREE_FROM',
  ]);
});

test('every package that the built code imports is installed with it', () => {
  const dist = path.join(repository, 'dist');
  const modules = fs.readdirSync(dist, { recursive: true }).filter((file) => /^(?!web).*\.js$/.test(file));
  const imports = /(?:^import (?:.* from )?|\bimport\()"(?!node:)((?:@[\w-]+\/)?\w[\w.-]*)/gm;
  const names = modules.flatMap((file) =>
    Array.from(fs.readFileSync(path.join(dist, file), 'utf8').matchAll(imports), ([, name]) => name),
  );
  expect(names).toContain('zod');
  expect(names.filter((name) => !(name in manifest.dependencies))).toEqual([]);
});
