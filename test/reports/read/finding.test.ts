import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { at, marvOf, projectWith, schemaOf } from './reading.ts';

const reportOf = (file) => schemaOf(file, 'a', [{ location: at(1, 1, 1, 2) }]);
const filesOf = ({ reports }) => reports.map(({ tool, report }) => `${tool} ${Object.keys(report.files)}`);

test('the usual places are searched, in modules too, for the newest run of each', async () => {
  const project = projectWith(
    {
      'web/reports/mutation/mutation.json': reportOf('a.js'),
      'StrykerOutput/2/reports/mutation-report.json': reportOf('Old.cs'),
      'StrykerOutput/1/reports/mutation-report.json': reportOf('New.cs'),
      'node_modules/a/reports/mutation/mutation.json': reportOf('theirs.js'),
      'report.json': '{ // some other program’s\n}',
    },
    { 'services/till': 'pit', core: 'cargo-mutants', '.': 'cosmic-ray' },
  );
  fs.utimesSync(path.join(project.root, 'StrykerOutput/2/reports/mutation-report.json'), 1, 1);
  const all = await project.readAll();
  expect(all.refusals).toEqual([]);
  expect(filesOf(all)).toEqual([
    'Stryker.NET New.cs',
    'cargo-mutants core/src/lib.rs',
    'PIT services/till/src/main/java/shop/Till.java',
    'Cosmic Ray till.py',
    'StrykerJS a.js',
  ]);
  const named = await project.readAll(['core/mutants.out', 'core', 'services/till/target', 'StrykerOutput']);
  expect(named.reports.map(({ tool }) => tool)).toEqual(['cargo-mutants', 'PIT', 'Stryker.NET']);
});

test('.marv.yml says where reports and sources are, and flags override it', async () => {
  const yaml = `\uFEFFmarv:
  port: 9000
  output: { path: out, merge: true }
cargo-mutants: { mutants-out-dir: rust\\mutants.out, test-work-dir: rust }
generic: { marv-json: mine.json, src-dir: code, framework: homemade }
mull: { mte-json: "" }
pitest: { src-code-path: src }
pitset: {}
`;
  const project = projectWith(
    { '.marv.yml': yaml.replaceAll('\n', '\r\n'), 'other.yml': '', 'mine.json': marvOf('a.c'), 'code/a.c': 'a' },
    { rust: 'cargo-mutants', '.': 'cosmic-ray' },
  );
  const read = await project.readAll();
  expect(filesOf(read)).toEqual(['cargo-mutants rust/src/lib.rs', 'homemade a.c']);
  expect(read.marv).toMatchObject({ port: 9000, output: path.join(project.root, 'out'), merge: true });
  expect(read.refusals).toEqual([{ file: '.marv.yml', cause: 'Its section "pitest" needs the key "xml-path".' }]);
  expect(read.notes).toEqual([expect.stringMatching(/"pitset" is not a framework.*Did you mean "pitest"/)]);

  const { marv } = await project.readAll([], { config: 'other.yml', port: ':81', output: 'there' });
  expect(marv).toMatchObject({ port: 81, output: path.join(project.root, 'there'), merge: false });
  await expect(project.readAll([], { port: 'http' })).rejects.toThrow('--port must be a number');
  await expect(project.readAll([], { config: 'gone.yml' })).rejects.toThrow('gone.yml does not exist');
});

test('init -f adds any listed framework to .marv.yml, and keeps what is there', async () => {
  const project = projectWith({}, { '.': 'pit' });
  const names = (await project.allele('frameworks')).stdout.split('\n\n')[0].match(/^\S+/gm).slice(2);
  expect(names).toHaveLength(14);
  expect((await project.allele('init', '-f', 'Pitest')).status).toBe(0);
  expect((await project.readOne()).tool).toBe('PIT');

  const edited = `${project.read('.marv.yml')}# mine\n`;
  project.write('.marv.yml', edited);
  expect((await project.allele('init', '-f', 'pit')).stderr).toContain('already has the section "pitest"');
  expect((await project.allele('init', '-f', 'cosmicrey')).stderr).toContain('Did you mean "cosmic-ray"?');
  expect(project.read('.marv.yml')).toBe(edited);

  await project.allele('init', '-f', ...names.filter((name) => name !== 'Pitest'));
  expect(project.read('.marv.yml').match(/^[\w-]+:/gm)).toHaveLength(15);
  expect(project.read('.marv.yml')).toContain('# mine');
});
