import { expect, test } from 'vitest';
import { sourceOf } from '../languages/js/mutate.ts';

const TEXT = 'function f(a) {\n  return g({ b: "c" }, a + 1, a + 1, (x) => `\n`);\n}\n';

async function idsIn(text, operators?, file?) {
  const { mutants } = await sourceOf(text, operators, file);
  return mutants.filter(({ definition }) => definition === 'f').map(({ id }) => id);
}

test.each([
  ['reformatting', "function f(a) { return g({ 'b': 'c', }, (a+1), a /* one */ + 1, x => `\n`) }"],
  ['CRLF', TEXT.replaceAll('\n', '\r\n')],
  ['edits elsewhere', `function e(a) { return a + 1 }\n${TEXT}`],
])('ids outlive %s', async (_, text) => {
  expect(await idsIn(text)).toEqual(await idsIn(TEXT));
});

test('ids are short, and differ between twins and between files', async () => {
  const ids = [...(await idsIn(TEXT)), ...(await idsIn(TEXT, 'defaults', 'b.ts'))];
  expect(new Set(ids).size).toBe(ids.length);
  for (const id of ids) expect(id).toMatch(/^m[a-z\d]{9}$/);
});

test('an id does not depend on the set that chose it', async () => {
  const text = 'function f() { return [(a + 1) as B, a + 1] }';
  expect(await idsIn(text, 'defaults')).toEqual(expect.arrayContaining(await idsIn(text, 'stryker')));
});

test.each([
  ['a + b', ['(top level)']],
  ['export const a = b + c', ['a']],
  ['function a() { const b = c + d; e(() => f + g); const h = () => i + j }', ['a', 'a', 'a.h']],
  ['class A { b() { c + d } get e() { f + g } #h = () => i + j }', ['A.b', 'A.get e', 'A.#h']],
  ['exports.a = function a() { b + c }', ['exports.a']],
  ['f({ a() { b + c } }, { a() { b + c } })', ['a', 'a (2)']],
  ['export default () => a + b', ['default']],
])('the definitions in %j', async (text, expected) => {
  const { mutants } = await sourceOf(text, 'js/arithmetic');
  expect(mutants.map(({ definition }) => definition)).toEqual(expected);
});
