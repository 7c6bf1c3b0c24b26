import { expect, test } from 'vitest';
import { at, edits, mutants, projectWith, schemaOf } from './reading.ts';

const read = (report, files = {}) => projectWith({ ...files, 'any.txt': report }).readOne('any.txt');

test.each([
  ['a.ts', 'StrykerJS'],
  ['A.cs', 'Stryker.NET'],
  ['A.scala', 'Stryker4s'],
  ['A.php', 'Infection'],
  ['a.cpp', 'Mull'],
])('a report of %s that names no tool is from %s', async (file, tool) => {
  expect((await read(schemaOf(file, 'a', [{ location: at(1, 1, 1, 2) }]))).tool).toBe(tool);
});

test('old reports: numbers for ids, old statuses, Windows paths and ends out of range', async () => {
  const list = [
    { id: 7, status: 'BuildError', location: at(1, 3, 1, 4), replacement: '-', coveredBy: { 0: 'a', 2: 'b' } },
    { id: 8, status: 'Skipped', location: at(2, 1, 2, 99), replacement: '', description: null },
  ];
  const loaded = await read(
    schemaOf('c:\\Shop\\src\\A.cs', 'a + b\r\nc\r\n', list, { schemaVersion: 1, projectRoot: 'C:\\shop' }),
  );
  expect(Object.keys(loaded.report.files)).toEqual(['src/A.cs']);
  expect(edits(loaded)).toEqual(['CompileError: a «+→-» b', 'Ignored: «c→»']);
  expect(mutants(loaded)).toMatchObject([
    { nativeId: '7', coveredBy: ['a', 'b'] },
    { caveat: expect.stringContaining('does not fit') },
  ]);
});

test('StrykerJS: its page is a report, and a line separator in a string ends a line', async () => {
  const report = schemaOf('a.js', '"</script>\u2028";\nb < c', [{ location: at(3, 3, 3, 4), replacement: '<=' }]);
  const script = `app.report = ${JSON.stringify(report).replaceAll('<', '<"+"')};\nfunction updateTheme() {}`;
  const page = `<!DOCTYPE html><html><script>this.report = e;</script><script>${script}</script></html>`;
  const loaded = await projectWith({ 'reports/mutation/mutation.html': page }).readOne();
  expect(edits(loaded)).toEqual(['Survived: b «<→<=» c']);
});

test('Infection: columns are bytes, an end on a later line is repaired, and the lost folder is found', async () => {
  const source = '<?php\n  f("é");\n  g(1,\n    22222222);\n';
  const list = [
    { location: at(2, 3, 2, 11), replacement: '' },
    { location: at(3, 3, 4, 7), replacement: 'h();' },
  ];
  const loaded = await read(schemaOf('A.php', source, list), { 'src/A.php': source, 'A.php': 'another' });
  expect(Object.keys(loaded.report.files)).toEqual(['src/A.php']);
  expect(edits(loaded)).toEqual(['Survived: «f("é");→»', 'Survived: «g(1,\n    22222222);→h();»']);
});

test('Mull: an unknown end is the end of the operator, and an empty source is read from disk', async () => {
  const list = [
    { mutatorName: 'cxx_post_dec_to_post_inc', location: at(1, 11, 0, 0), replacement: '++' },
    { mutatorName: 'cxx_assign_const', location: at(2, 3, 0, 0), replacement: '42' },
  ];
  const loaded = await read(schemaOf('/build/src/a.cpp', '', list), { 'src/a.cpp': '/* é */ i--;\nx = f();\n' });
  expect(edits(loaded)).toEqual(['Survived: /* é */ i«--→++»;', 'Survived: «x = f();→?»']);
});

test('ids outlive a new run, moved lines and new indentation, and twins have their own', async () => {
  const run = async (source, ...places) =>
    mutants(
      await read(
        schemaOf(
          'a.js',
          source,
          places.map((location) => ({ location, replacement: '-' })),
        ),
      ),
    );
  const first = await run('a + b + c', at(1, 3, 1, 4), at(1, 7, 1, 8));
  const second = await run('x + y\n  a + b + c', at(2, 9, 2, 10), at(2, 5, 2, 6), at(1, 3, 1, 4));
  expect(second.slice(1).map(({ id }) => id)).toEqual(first.map(({ id }) => id));
  expect(new Set(second.map(({ id }) => id)).size).toBe(3);
});

test('a file may have any name', async () => {
  const text = JSON.stringify(schemaOf('NAME', 'a', [{ location: at(1, 1, 1, 2) }])).replace('NAME', '__proto__');
  expect(Object.keys((await read(text)).report.files)).toEqual(['__proto__']);
});
