// Small projects that several tests of the command line share.

const withVitest = (body: string) =>
  `import { expect, test } from 'vitest';\nimport { isAdult } from '../src/age.js';\n${body}\n`;

const source = { 'src/age.js': 'export function isAdult(age) {\n  return age >= 18;\n}\n' };
const LOOSE = `test('tells adults from children', () => {
  expect(isAdult(30)).toBe(true);
  expect(isAdult(3)).toBe(false);
});`;

/** Only `age > 18` survives. */
export const oneSurvivor = { ...source, 'test/age.test.js': withVitest(LOOSE) };

export const noSurvivor = {
  ...source,
  'test/age.test.js': withVitest(`${LOOSE}\ntest('counts 18 as adult', () => expect(isAdult(18)).toBe(true));`),
};

export const noTests = source;

export function withTests(body: string) {
  return { ...source, 'test/age.test.js': withVitest(body) };
}
