import picomatch from 'picomatch';
import { expect, test } from 'vitest';
import { UserError } from '../../src/errors.ts';
import { findMutants, languageOf } from '../../src/languages/index.ts';
import { needProgram } from '../system.ts';

const find = (text, operators = []) => findMutants([{ file: 'src/a.js', text }], { operators });

test.each(
  [
    ['let a;\nlet b = ;', [], /^src\/a\.js:2:9: /],
    ['a', ['js/strng'], 'Did you mean "js/string"?'],
    ['a', ['-StringLitteral'], 'Did you mean "StringLiteral"?'],
    ['a', ['regex-'], 'Did you mean "Regex"?'],
    ['a', ['arithmetic'], 'Did you mean "js/arithmetic"?'],
    ['a;\n'.repeat(700_000), [], 'the limit is'],
    [`a = ${'[\n'.repeat(100_000)}${']\n'.repeat(100_000)}`, [], 'levels deep'],
    [`a = b${'\n+ b'.repeat(2000)}`, [], 'levels deep'],
    [`a = b${'\n+ b'.repeat(300_000)}`, [], 'levels deep'],
    [`a = ${'!\n'.repeat(300_000)}b`, [], 'levels deep'],
    [`${'if (a) b;\nelse '.repeat(100_000)}c`, [], 'levels deep'],
  ].map(([text, operators, message]) => ({ text, operators, message })),
)('refuses case %# with $message', async ({ text, operators, message }) => {
  const found = find(text, operators);
  await expect(found).rejects.toThrow(UserError);
  await expect(found).rejects.toThrow(message);
});

test.for([
  ['a.clj', '(a)\n'.repeat(600_000), 'the limit is'],
  ['a.clj', '('.repeat(100_000), 'deep'],
  ['A.java', `class A {}${' '.repeat(2_000_000)}`, 'the limit is'],
  ['A.java', `class A { int a(int b) { return b${' + b'.repeat(2000)}; } }`, 'levels deep'],
])('refuses %s in case %#', async ([file, text, message], context) => {
  if (file.endsWith('.java')) needProgram(context, 'javac');
  await expect(findMutants([{ file, text }], { operators: [] })).rejects.toThrow(message);
});

test.each(
  [
    ['minified', 'function a(b){return b+1};'.repeat(100), 'Skipped src/a.js: it looks minified.'],
    ['generated and oversized', `// @generated\n${'a;\n'.repeat(700_000)}`, 'Skipped src/a.js has 2100014 characters'],
  ].map(([kind, text, notice]) => ({ kind, text, notice })),
)('skips a $kind file', async ({ text, notice }) => {
  expect(await find(text)).toEqual({ sources: [], notices: [expect.stringContaining(notice)] });
});

test('keeps a file with one long string, or with much shallow code', async () => {
  expect((await find(`a = "${'(b'.repeat(3)}${'b'.repeat(5000)}"`)).sources).toHaveLength(1);
  expect((await find(`a = [${'-1,\n'.repeat(20_000)}]`)).sources).toHaveLength(1);
});

test.each([
  ['src/a.tsx', true],
  ['src/build/latest.ts', true],
  ['src/a.test.ts', false],
  ['src/__tests__/a.js', false],
  ['src/a.d.ts', false],
  ['vite.config.mts', false],
  ['dist/a.js', false],
])('%s is a source: %s', (file, isSource) => {
  expect(picomatch.isMatch(file, languageOf(file).notSources, { dot: true })).toBe(!isSource);
});
