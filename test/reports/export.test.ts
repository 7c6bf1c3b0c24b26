import fs from 'node:fs';
import path from 'node:path';
import Ajv from 'ajv';
import addFormats from 'ajv-formats';
import { schema } from 'mutation-testing-report-schema';
import { expect, test } from 'vitest';
import { saveReviews } from '../../src/review/store.ts';
import { sheetsOf, subjectsOf } from '../../src/review/subjects.ts';
import { at, edits, marvOf, mutants, projectWith, schemaOf } from './read/reading.ts';

const UUID = expect.stringMatching(/^[\da-f]{8}-[\da-f]{4}-5[\da-f]{3}-[89ab][\da-f]{3}-[\da-f]{12}$/);
const THREE_TOOLS = { java: 'pit', rust: 'cargo-mutants', '.': 'cosmic-ray' };

const listed = (project, folder) => fs.readdirSync(path.join(project.root, folder)).sort();

test('marv’s format: bytes from 0, regions by shared lines, and reviews', async () => {
  const source = '\uFEFF"é" + a\r\nif (b) {\r\n  c\r\n}\r\nd\r\n';
  const list = [
    { location: at(1, 6, 1, 7), replacement: '-', description: 'less', status: 'CompileError' },
    { location: at(2, 8, 4, 2), replacement: '{}' },
    { location: at(3, 3, 3, 4), replacement: '' },
    { location: at(5, 1, 5, 2) },
  ];
  const project = projectWith({ 'reports/mutation/mutation.json': schemaOf('a.js', source, list) });
  const [subject] = subjectsOf(sheetsOf((await project.readOne()).report, 'StrykerJS')[0]);
  await saveReviews(project.root, [{ subject, decision: 'needs-test', note: 'try 0' }]);
  expect((await project.allele('export', '--to', 'marv')).status).toBe(0);

  const regions = JSON.parse(project.read('.marv/stryker-js.json'))['a.js'];
  const spans = regions.map(({ StartLine, EndLine, Mutations }) => [StartLine, EndLine, Mutations.length]);
  expect(spans).toEqual([
    [0, 0, 1],
    [1, 3, 2],
    [4, 4, 1],
  ]);
  const [Start, End] = [
    { Line: 0, Char: 8 },
    { Line: 0, Char: 9 },
  ];
  const first = {
    ID: UUID,
    FrameworkMutantID: '0',
    Description: 'less',
    Operation: 'Op',
    Start,
    End,
    Status: 'CRASHED',
    Replacement: '-',
  };
  expect(regions[0]).toEqual({ ID: UUID, StartLine: 0, EndLine: 0, Mutations: [first] });
  expect(regions[2].Mutations[0].Replacement).toBe('d');
  expect(JSON.parse(project.read('.marv/stryker-js-review.json'))).toEqual([
    {
      MutationID: regions[0].Mutations[0].ID,
      FrameworkMutationID: '0',
      Framework: 'stryker-js',
      Review: 'Needs a test: try 0',
    },
  ]);

  await project.allele('export', '.marv', '-o', 'again');
  for (const file of listed(project, '.marv'))
    expect(project.read(`again/${file}`)).toBe(project.read(`.marv/${file}`));

  // A review that is taken back goes, and one that marv wrote stays.
  const theirs = { MutationID: crypto.randomUUID(), FrameworkMutationID: '', Framework: 'stryker-js', Review: 'mine' };
  project.write(
    '.marv/stryker-js-review.json',
    JSON.stringify([...JSON.parse(project.read('.marv/stryker-js-review.json')), theirs]),
  );
  await saveReviews(project.root, [{ subject, decision: null, note: '' }]);
  await project.allele('export');
  expect(JSON.parse(project.read('.marv/stryker-js-review.json'))).toEqual([theirs]);
});

test('an export to marv is the same each time, and reading it back loses nothing', async () => {
  const project = projectWith({}, THREE_TOOLS);
  await Promise.all([project.allele('export'), project.allele('export', '-m', '-o', 'merged')]);
  expect(listed(project, '.marv')).toEqual(['Pitest.json', 'cargo-mutants.json', 'cosmic-ray.json']);
  const parts = listed(project, '.marv').map((file) => JSON.parse(project.read(`.marv/${file}`)));
  expect(JSON.parse(project.read('merged/mutations.json'))).toEqual(Object.assign({}, ...parts));

  const editsOf = ({ reports }) =>
    reports
      .flatMap(edits)
      .map((edit) => edit.replace('CompileError', 'RuntimeError'))
      .sort();
  expect(editsOf(await project.readAll(['merged']))).toEqual(editsOf(await project.readAll()));
  await project.allele('export', 'merged', '-m', '-o', 'again');
  expect(project.read('again/mutations.json')).toBe(project.read('merged/mutations.json'));
});

test('marv’s own export keeps its ids and its line breaks, and ids of zeros are replaced', async () => {
  const given = marvOf('a.c');
  const [region] = given['a.c'];
  region.ID = crypto.randomUUID();
  const kept = { ...region.Mutations[0], ID: crypto.randomUUID(), FrameworkMutantID: '', Replacement: 'b\n' };
  region.Mutations = [kept, { ...kept, ID: '00000000-0000-0000-0000-000000000000', Status: 'TIMED_OUT' }];
  const project = projectWith({ 'theirs.json': given, 'a.c': 'a\n' });
  expect(edits(await project.readOne('theirs.json'))).toEqual(['Survived: «a→b»', 'Timeout: «a→b»']);
  await project.allele('export', 'theirs.json');
  expect(JSON.parse(project.read('.marv/generic.json'))).toEqual({
    'a.c': [{ ...region, Mutations: [kept, { ...kept, ID: UUID, Status: 'TIMEOUT' }] }],
  });
});

test('the schema: valid for many tools at once, with each mutant’s own source and tests', async () => {
  const run = (source, name) =>
    schemaOf('a.js', source, [{ location: at(1, 1, 1, 2), killedBy: ['0'] }], {
      testFiles: { t: { tests: [{ id: '0', name }] } },
    });
  const project = projectWith(
    { 'runs/1.json': run('a', 'one'), 'runs/2.json': run('a', 'two'), 'runs/3.json': run('b', 'three') },
    THREE_TOOLS,
  );
  const { stdout, status } = await project.allele('export', '.', 'runs', '--to', 'schema');
  const report = JSON.parse(stdout);
  const validate = addFormats(new Ajv({ strict: false })).compile(schema);
  expect([status, validate(report), validate.errors]).toEqual([0, true, null]);
  expect(new Set(mutants({ report }).map(({ id }) => id)).size).toBe(36 + 8 + 8 + 3);
  const killerOf = ({ killedBy }) => report.testFiles.t.tests.find(({ id }) => id === killedBy[0]).name;
  expect(['a.js', 'a (2).js'].map((file) => report.files[file].mutants.map(killerOf))).toEqual([
    ['one', 'two'],
    ['three'],
  ]);

  project.write('all.json', stdout);
  const byId = (loaded) => Object.fromEntries(mutants(loaded).map((mutant) => [mutant.id, mutant]));
  expect(byId(await project.readOne('all.json'))).toEqual(byId({ report }));
});

test('a refusal is told and shows in the status; no report is overwritten, or chooses where to write', async () => {
  const report = schemaOf('a.zig', 'a', [{ location: at(1, 1, 1, 2) }], { framework: { name: '../../up' } });
  const project = projectWith({ 'good.json': report, 'bad.json': '{"files":' });
  const partly = await project.allele('export', 'bad.json', 'good.json');
  expect([partly.status, listed(project, '.marv')]).toEqual([1, ['-up.json']]);
  expect(partly.stderr).toMatch(/^Cannot read bad.json: It is cut off/);

  const over = await project.allele('export', 'good.json', '--to', 'schema', '-o', 'good.json');
  expect([over.status, project.read('good.json')]).toEqual([1, JSON.stringify(report)]);
  expect((await project.allele('export')).stderr).toContain('There is no report to export');
});
