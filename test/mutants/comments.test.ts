import { expect, test } from 'vitest';
import { findMutants } from '../../src/languages/index.ts';
import { sourceOf } from '../languages/js/mutate.ts';

const PLAIN = 'disabled by a comment';

test.each([
  ['a + b\n// Stryker disable all\na + b\na + b', [null, PLAIN, PLAIN]],
  ['// Stryker disable next-line ArithmeticOperator: known\r\n\r\n// more\r\na + b\r\na + b', ['known', null]],
  ['// allele disable js/arithmetic, js/string: why: so\na + b\n// allele restore js\na + b', ['why: so', null]],
  ['/* allele disable */\n// allele restore next-line all\na + b\na + b', [null, PLAIN]],
  ['// Stryker disable StringLiteral\na + b', [null]],
  ['<p>\n{/* allele disable next-line */}\n{a + b}\n{a + b}</p>', [PLAIN, null]],
  ['x = "// allele disable"; a + b // allele disabled it', [null]],
])('%j', async (text, reasons) => {
  const { mutants } = await sourceOf(text, 'js/arithmetic', 'a.jsx');
  expect(mutants.map(({ setAside }) => setAside?.reason ?? null)).toEqual(reasons);
});

test('a comment that names no operator gets a notice', async () => {
  const { notices } = await findMutants([{ file: 'a.js', text: '\n// Stryker disable Regx' }], { operators: [] });
  expect(notices).toEqual(['a.js:2:1: this comment names no operator with "Regx". Did you mean "Regex"?']);
});
