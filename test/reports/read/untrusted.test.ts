import fs from 'node:fs';
import path from 'node:path';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { at, fixtures, marvOf, mutants, projectWith, schemaOf } from './reading.ts';

const good = schemaOf('a.js', 'a', [{ location: at(1, 1, 1, 2) }]);
const fixture = (file) => fs.readFileSync(path.join(fixtures, file));

test('each bad file is refused by name and cause, and the others load', async () => {
  const session = fixture('cosmic-ray/session.sqlite');
  const bad = {
    'cut.json': [JSON.stringify(good).slice(0, -1), 'cut off'],
    'cut.xml': [fixture('pit/target/pit-reports/mutations.xml').subarray(0, 3000), 'cut off'],
    'cut.sqlite': [session.subarray(0, session.length - 100), 'cut off'],
    'cut.html': ['<!doctype html><script>app.report = {"files":{"a', 'cut off'],
    'cut.log': ['1:LVR:0:POS:A@f:2:0 |==> 1\n2:LVR:0:NE', 'cut off'],
    'empty.json': ['', 'empty'],
    'invalid.json': ['{"files": nope}', 'not valid JSON'],
    'invalid.xml': ['<mutations><a></b></mutations>', 'not valid XML'],
    'entity.xml': ['<!DOCTYPE m [<!ENTITY e SYSTEM "a.js">]><mutations>&e;</mutations>', 'not'],
    'deep.json': ['['.repeat(1e5) + ']'.repeat(1e5), 'nested more than 100'],
    'other.json': ['{"name": "shop"}', 'not a report in any format'],
    'other.xml': ['<project/>', 'not a report in any format'],
    'picture.png': [Buffer.from([0x89, 0x50, 0, 1]), 'not a report in any format'],
    'future.json': [JSON.stringify({ ...good, schemaVersion: '3' }), 'schemaVersion is 3'],
    'status.json': [JSON.stringify(good).replace('Survived', 'Asleep'), 'a.js > mutants > 0 > status: "Asleep"'],
    'huge.json': ['{', 'too large: 600 MB'],
  };
  const project = projectWith({ 'good.json': good, 'nothing/here.txt': '' });
  for (const [file, [content]] of Object.entries(bad)) project.write(file, content);
  fs.truncateSync(path.join(project.root, 'huge.json'), 600e6);

  const { reports, refusals } = await project.readAll([...Object.keys(bad), 'good.json', 'gone.json', 'nothing']);
  expect(reports).toHaveLength(1);
  expect(refusals).toEqual([
    ...Object.entries(bad).map(([file, [, cause]]) => ({ file, cause: expect.stringContaining(cause) })),
    { file: 'gone.json', cause: 'It does not exist.' },
    { file: 'nothing', cause: 'There is no report in this folder.' },
  ]);
});

test('a file that goes with a report is named when it is the one at fault', async () => {
  const project = projectWith({ 'mutants.out/mutants.json': '[{' }, { '.': 'cargo-mutants' });
  expect((await project.readAll()).refusals[0].cause).toMatch(/^Its mutants.json is cut off/);
});

test.each([
  ['a byte-order mark', (text) => `\uFEFF${text}`],
  ['UTF-16', (text) => Buffer.from(`\uFEFF${text}`, 'utf16le')],
  ['CRLF', (text) => text.replaceAll('\n', '\r\n')],
])('a report saved with %s is the same report', async (_, save) => {
  const project = projectWith({}, { java: 'pit', rust: 'cargo-mutants' });
  const before = await project.readAll();
  for (const file of ['java/target/pit-reports/mutations.xml', 'rust/mutants.out/mutants.json'])
    project.write(file, save(project.read(file)));
  expect(before.reports).toHaveLength(2);
  expect(await project.readAll()).toEqual(before);
});

test('no path in a report reaches outside the source roots, or a hidden file', async () => {
  const project = projectWith({ '.env': 'SECRET', '.git/config': 'SECRET', 'notes.txt': 'SECRET', 'src/ok.js': 'ok' });
  const outside = path.join(project.scratch, 'secret.js');
  fs.writeFileSync(outside, 'SECRET');
  fs.symlinkSync(outside, path.join(project.root, 'link.js'));
  fs.symlinkSync(project.scratch, path.join(project.root, 'linked'));
  fs.symlinkSync('.env', path.join(project.root, 'env.js'));
  const names = [outside, '../scratch/secret.js', 'src\\..\\..\\scratch\\secret.js', 'link.js', 'linked/secret.js'];
  names.push('env.js', '.env', '.git/config', 'src', 'nul\0.js');
  project.write('marv.json', JSON.stringify(marvOf(...names, 'src/ok.js')));
  const list = [{ location: at(1, 1, 1, 2) }];
  project.write('root.json', JSON.stringify(schemaOf('secret.js', '', list, { projectRoot: project.scratch })));
  project.write('kind.json', JSON.stringify(schemaOf('notes.txt', '', list, { framework: { name: 'Mull' } })));

  const { reports } = await project.readAll(['marv.json', 'root.json', 'kind.json']);
  expect(reports.map((loaded) => mutants(loaded).length)).toEqual([11, 1, 1]);
  expect(JSON.stringify(reports)).not.toContain('SECRET');
  expect(reports[0].report.files['src/ok.js'].source).toBe('ok');

  const allowed = await project.readAll(['root.json'], { sourceRoot: ['../scratch'] });
  expect(allowed.reports[0].report.files['secret.js'].source).toBe('SECRET');
});

test('whatever numbers a report gives, the mutant is kept, inside its source', async () => {
  const project = projectWith({});
  const number = fc.oneof(fc.integer({ min: -1, max: 6 }), fc.maxSafeNat());
  const locations = Array.from(
    await fc.sample(fc.tuple(number, number, number, number), { seed: 1, numRuns: 500 }),
    (four) => at(...four),
  );
  const source = 'é😀\r\n\r\nab';
  for (const file of ['a.js', 'a.php', 'a.cpp']) {
    project.write(
      'r.json',
      JSON.stringify(
        schemaOf(
          file,
          source,
          locations.map((location) => ({ location })),
        ),
      ),
    );
    const found = mutants(await project.readOne('r.json'));
    expect(found).toHaveLength(500);
    for (const { start, end } of found.map(({ location }) => location)) {
      for (const { line, column } of [start, end])
        expect(column >= 1 && column <= source.split('\r\n')[line - 1].length + 1).toBe(true);
      expect(end.line - start.line || end.column - start.column).toBeGreaterThanOrEqual(0);
    }
  }
});
