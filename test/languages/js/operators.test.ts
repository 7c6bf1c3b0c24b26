import { describe, expect, test } from 'vitest';
import { catalogue } from '../../../src/languages/js/operators/catalogue.ts';
import { parse } from '../../../src/languages/js/parse.ts';
import { mutate, sourceOf } from './mutate.ts';

describe.each(catalogue.operators)('$id', (operator) => {
  test('makes its own example, and words a card for it', async () => {
    const { before, after } = operator.example;
    expect(await mutate(before, operator.id)).toContain(after);
    const [mutant] = (await sourceOf(before, operator.id)).mutants;
    for (const wording of Object.values(operator.words(mutant))) expect(wording).toMatch(/^[^{}]+$/);
  });
});

test.each([
  ['js/arithmetic', 'a % b', ['a * b']],
  ['js/arithmetic', 'a + "b" + c', []],
  ['js/arithmetic', 'a+-b', ['a- -b']],
  ['js/arithmetic', 'a /* + */ + b', ['a /* + */ - b']],
  ['js/arithmetic', 'a*/b/', ['a/ /b/']],
  [
    'js/array',
    'f([], new Array, Array<T>(1))',
    [
      'f(["Stryker was here"], new Array, Array<T>(1))',
      'f([], new Array([]), Array<T>(1))',
      'f([], new Array, Array<T>())',
    ],
  ],
  ['js/arrow', 'f(() => undefined, () => {})', []],
  ['js/arrow', 'f = () => i++\n[a] = b', ['f = () => undefined;\n[a] = b']],
  ['js/assignment', 'a ??= "b"; a += "b"', ['a &&= "b"; a += "b"']],
  ['js/bitwise', 'a | b | c', ['(a | b) & c', 'a & b | c']],
  ['js/block', 'class A extends B { constructor(public a) { super() } }', []],
  ['js/block', 'class A extends B { constructor() { super() } }', ['class A extends B { constructor() {} }']],
  ['js/boolean', '!!a', ['!a']],
  ['js/boolean', 'x = !(a || b) && c', ['x = (a || b) && c']],
  ['js/boolean', 'x = !(a || b)', ['x = a || b']],
  ['js/boolean', '!function () {}()', ['(function () {}())']],
  ['js/boolean', 'f(() => !{}.a)', ['f(() => ({}.a))']],
  ['js/boolean', 'a\n![b]', ['a\n;[b]']],
  ['js/boolean', 'function f() { return!a }', ['function f() { return a }']],
  ['js/boolean', 'for (x = !(a in b); ; );', ['for (x = (a in b); ; );']],
  ['js/call', 'if (a) b(); else throw new E()', ['if (a) ; else throw new E()', 'if (a) b(); else ;']],
  ['js/call,js/string', 'a("b")', ['a("")']],
  ['js/comparison', 'a >= b', ['a > b', 'a < b']],
  [
    'js/comparison',
    'f(a < b, c >= (d))',
    ['f(a <= b, c >= (d))', 'f(a >= b, c >= (d))', 'f(a < b, (c > (d)))', 'f(a < b, c < (d))'],
  ],
  ['js/condition', 'x = a < b && c', ['x = true', 'x = false', 'x = true && c']],
  ['js/condition', 'while (a);', ['while (false);']],
  ['js/condition', 'for (;;);', ['for (; false;);']],
  [
    'js/condition',
    'switch (a) { case 1: case 2: b; default /* : */: c }',
    ['switch (a) { case 1: case 2: default /* : */: c }', 'switch (a) { case 1: case 2: b; default /* : */: }'],
  ],
  ['js/condition,js/boolean', 'if (true);', ['if (false);']],
  ['js/logical', 'a ?? b ?? c', ['(a ?? b) && c', '(a && b) ?? c']],
  ['js/logical', 'a || b && c', ['a && (b && c)', 'a || (b || c)']],
  ['js/optional-chain', 'a?.[b]?.()', ['a?.[b]()', 'a[b]?.()']],
  ['js/optional-chain', '1?.a', ['1 .a']],
  ['js/regex', 'x = /^/', ['x = /(?:)/']],
  [
    'js/regex',
    'x = /[^\\d]+?(?<!a)$/',
    [
      'x = /[^\\d](?<!a)$/',
      'x = /[\\d]+?(?<!a)$/',
      'x = /[^\\D]+?(?<!a)$/',
      'x = /[^\\d]+?(?<=a)$/',
      'x = /[^\\d]+?(?<!a)/',
    ],
  ],
  ['js/regex', 'new RegExp("\\\\p{L}", "u")', ['new RegExp("\\\\P{L}", "u")']],
  ['js/regex', 'new RegExp("(")', []],
  ['js/sign', '-+a', ['+ +a', '- -a']],
  ['js/string', 'f("", `a${b}`)', ['f("Stryker was here!", `a${b}`)', 'f("", ``)']],
  ['js/string', 'x = { "a": Symbol("b") }', []],
  ['js/string-step', '(a?.b).trim().c', ['(a?.b).c']],
  ['js/string-step', '"use strict".trim()', ['("use strict")']],
  ['js/string-step', 'x = { a() { super.trim() } }', ['x = { a() { this } }']],
  ['js/update', 'a+--b', ['a+ ++b']],
  ['defaults', 'x = (a + b) as C', ['x = (a - b) as C']],
  ['stryker', 'x = (a + b) as C', []],
  ['stryker', 'x = a ? b : c', []],
])('%s on %j', async (operators, text, expected) => {
  const mutated = await mutate(text, operators);
  expect(mutated).toEqual(expected);
  for (const each of mutated) parse({ file: 'a.ts', text: each });
});

test.each([
  'type A = "a" | true | -1; interface B { a: `b` } let c: "d"',
  'declare const a = "b"; declare module "c" {} enum E { A = "a" }',
  '"use strict"; import a from "a" with { type: "json" }; export * from "b"; export { "c" as d } from "e"',
  'x = import(`./${a}.js`); y = require("a" + b); z = new URL("./a", import.meta.url)',
  'import { A as B } from "@angular/core"; @B({ c: "d" }) class C { @B("e") f; }',
  'import * as ng from "@angular/core"; class C { a = ng.input.required({ alias: "b" }); }',
  'import { viewChild } from "@angular/core"; class C { a = viewChild("b"); }',
  'vi.doMock("a"); b = jest.requireActual("a")',
  'if (import.meta.vitest) { a("b") }',
  'vi.mock("a", () => ({ b: true }))',
  'x = <a b="c">d</a>',
])('leaves alone %j', async (text) => {
  expect(await mutate(text, 'defaults', 'a.tsx')).toEqual([]);
});

test.each([
  ['a.js', 'x = <a>{b + c}</a>'],
  ['a.js', 'with (a) b + c; return'],
  ['a.js', 'await (b + c); export {}'],
  ['a.cts', 'export = <T>(b + c)'],
  ['a.mjs', '/* 🦊 */ b + c'],
])('reads %s holding %j', async (file, text) => {
  expect(await mutate(text, 'js/arithmetic', file)).toEqual([text.replace('+', '-')]);
});
