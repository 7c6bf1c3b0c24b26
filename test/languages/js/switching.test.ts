import vm from 'node:vm';
import { describe, expect, test } from 'vitest';
import { parse } from '../../../src/languages/js/parse.ts';
import { switcherFor } from '../../../src/languages/js/switching/switcher.ts';
import { expectExactSwitching, observe, switchAll } from './behaviour.ts';
import { sourceOf } from './mutate.ts';

describe('every mutant is switched, and exactly', () => {
  test.each([
    ['names', 'const f = (a) => 1; let g; g ??= () => 2; log([f, g, { h: (a, b) => 3, 4: () => 4 }])'],
    ['names of defaults', 'function f(g = () => 1, { h = () => 2 } = {}) { log([g, h]) } f()'],
    ['computed names', 'const k = "k"; log({ [k]: () => 1, ["__proto__"]: () => 2 })'],
    ['a function as prototype', 'log(Object.getPrototypeOf({ __proto__: () => 1 }))'],
    ['names of fields', 'class A { f = () => 1; static #g = () => 2; static g = A.#g } log([new A(), A.g])'],
    ['this', 'const o = { m() { return this === o } }; log([o?.m(), (o?.m)(), o.m?.(), o.m`a`])'],
    ['short circuits', 'const n = null; log(n?.a.b.trim().c); log(n?.a?.(log(1)))'],
    ['references', 'const o = { a: { b: 1 } }; log(delete o?.a.b); (o?.a).c = 1; log(o); log(typeof nowhere)'],
    ['direct eval', 'const a = 1; log(eval("typeof a")); log(eval?.("typeof a"))'],
    ['tags', 'const t = (s) => s, f = () => t`a${1 + 2}`; log(f() === f()); log(f())'],
    [
      'yield',
      'function* g() { return (yield 1) + (yield 2) < 3 } const i = g(); log([i.next(), i.next(1), i.next(2)])',
    ],
    ['labels', 'a: b: for (let i = 0; ; i = i.toFixed.a) { for (const x of [1, 2]) { log(x); continue b } }'],
    ['fall-through', 'switch (1) { case 1: log(1); default: log(2); case 3: { log(3) } }'],
    ['directives', 'function f() { "use strict"\n return this } log(f())'],
    ['a var named as a function', 'function f() { var g; function g() {} return g } log(f())'],
    ['a var declared twice', 'function f(a) { if (a) { var i = 1; log(i) } else { var i = 2; log(i) } } f(0)'],
    ['lines with no semicolon', 'let a = 1\nlog(a)\n!(a, a)\na = a && a++\n[1].map(log)\n"s".trim()'],
    [
      'constructors',
      'class A { constructor(a) { log(a) } } class B extends A { constructor() { super(1 + 2) } } new B()',
    ],
    ['boundaries', 'for (const [a, b] of [[1, 2], [1, "1"], [NaN, 1], [{ valueOf: () => log(1) }, 2]]) log(a < b)'],
    [
      'long chains',
      `const a = 1; log(${Array(60).fill('log(a)').join(' - ')}); log(${Array(40).fill('log(a)').join(' && ')})`,
    ],
  ])('%s', async (_, text) => {
    expect(await expectExactSwitching(text)).toEqual([]);
  });

  test.each([
    [
      'assertions',
      'const a = [1, "b"] as const, f = ((n: number) => n + 1) satisfies Function; log([a, f, <any>(1 < 2)])',
    ],
    ['non-null in a chain', 'const o: any = {}; log(o.a?.b!.c); const l = [1]; l[0]!++; log(l)'],
    [
      'parameter properties',
      'class A { constructor(public a = 1 + 1) { log(a) } } class B extends A { constructor(private b: number) { super(b * 2) } } log([new A(), new B(2)])',
    ],
    ['enums and namespaces', 'enum E { A = "a", B = 1 + 1 } namespace N { export const a = E.A + "b" } log([E, N])'],
    ['overloads', 'function f(a: 1): 1\nfunction f(a: any) { return -a } log(f(1))'],
    ['angle brackets', 'const a = 1, b = 2; log([a < b, b >= (a), b > "0"])'],
  ])('TypeScript: %s', async (_, text) => {
    expect(await expectExactSwitching(text, 'a.ts')).toEqual([]);
    expect(await expectExactSwitching(text, 'a.ts', 'js/string')).toEqual([]);
  });
});

test.each([
  ['a var that is used outside its block', 'function f() { if (0) { var a = 1 } return a } log(f())', '{ var a = 1 }'],
  [
    'a function that is used outside its block',
    'function f() { { function g() {} } return g } log(f())',
    '{ function g() {} }',
  ],
  ['a let that another case uses', 'switch (2) { case 1: let a; case 2: log(typeof a) }', 'case 1: let a;'],
  ['a field with a computed name', 'class A { ["f"] = () => 1 } log(new A())', '() => 1'],
])('leaves unswitched %s', async (_, text, expected) => {
  const unswitched = await expectExactSwitching(text);
  expect(unswitched.map(({ start, end }) => text.slice(start, end))).toEqual([expected]);
});

test.each([
  ['if (1 < 2);', ['< -> <=', 'true'], []],
  ['if (2 <= 2);', ['true'], []],
  ['if (log(1));', ['true'], ['true']],
  ['const a = 1; log(a || a);', [], []],
  ['const a = {}; a?.b;', ['?. removed'], []],
  ['const a = null; a?.b;', [], []],
])('probes %s', async (text, same, loud) => {
  const { source, quiet, text: switched } = await switchAll(text);
  const probed = source.mutants.filter((_, slot) => observe(switched).sames.has(slot));
  expect(probed.map(({ label }) => label)).toEqual(same);
  expect(probed.filter((mutant) => !quiet.includes(mutant)).map(({ label }) => label)).toEqual(loud);
});

test('counts the turns of every loop, also in an edited copy', async () => {
  const text = 'for (const a of [1, 2]) try {} catch {}\n[1].some(() => { let i = 3; while (i--); })';
  const { text: switched } = await switchAll(text, 'a.cjs', 'js/array-test');
  expect([observe(switched).turns, observe(switched, 0).turns]).toEqual([5, 5]);
});

test('switches only the mutants that have a slot', async () => {
  const source = await sourceOf('log(1 + 2); log(3 + 4)', 'js/arithmetic', 'a.cjs');
  const { text, unswitched } = switcherFor(import.meta.dirname)(source, new Map([[source.mutants[1], 7]]));
  expect([observe(text, 7).log, unswitched]).toEqual([['3', '-1'], []]);
});

test.each([
  '#!/usr/bin/env node\n"use strict"\nf(1 + 2)\nmark',
  '/** @jsx h */\nf(<a b={1 + 2}>{c && "d"}</a>)\nmark',
  '// @vitest-environment jsdom\r\n\r\nf(a &&\r\n  b)\r\nmark',
  '// @ts-check\nimport a from "a";\nmark',
])('keeps the top of %j, and its line numbers', async (text) => {
  const { text: switched } = await switchAll(text, 'a.jsx', 'js/arithmetic,js/logical');
  const lineOfMark = (code) => code.slice(0, code.indexOf('mark')).split('\n').length;
  const { comments, program } = parse({ file: 'a.jsx', text: switched });
  expect(switched.startsWith(text.split(/\r?\n/)[0])).toBe(true);
  expect(comments.findLast(({ end }) => end <= program.body[0].start).value).toBe(' @ts-nocheck');
  expect(lineOfMark(switched)).toBe(lineOfMark(text));
});

test('scripts that share a global scope keep their own hooks, and say when there is no runtime', async () => {
  const [a, b] = await Promise.all(['a.js', 'b.js'].map((file) => switchAll('var a = 1 + 2', file)));
  const names = ({ text }) => text.match(/(?<=^function )\S+(?=\()/gm);
  expect(names(a).filter((name) => names(b).includes(name))).toEqual([]);
  expect(() => vm.runInNewContext(a.text)).toThrow('out of reach');
});

test.each([
  ['a long sum', `x = ${Array(900).fill('someName').join(' +\n')}`],
  ['a long condition', `x = ${Array(900).fill('someName').join(' &&\n')}`],
  ['a long method chain', `x = a${'\n.filter(someName)'.repeat(400)}`],
])('the output for %s stays in proportion', async (_, text) => {
  const switched = await switchAll(text, 'a.js');
  expect(switched.text.length).toBeLessThan(120_000 + 12 * text.length);
  vm.compileFunction(switched.text);
});
