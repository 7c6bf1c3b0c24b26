import { expect, test } from 'vitest';
import { createProject } from '../project.ts';
import { changesIn, example, rule } from './scan.ts';

const COMPILERS = [
  'typescript',
  '../test/toolchains/compilers/node_modules/typescript-5',
  '../test/toolchains/compilers/node_modules/typescript-6',
];

function changes(rules, text, files = {}, packages = {}) {
  const project = createProject({ 'rules.yaml': rules, 'src/a.ts': text, ...files }, { packages });
  return changesIn(project, ['src/a.ts'], { plugins: ['rules.yaml'], operators: ['x'] });
}

test.each([
  ['Array', 'remove', 'a.at(1); [b].at(1); "c".at(1); Math.at(1); new Map().at(1)', ['a.at(1) → a', '[b].at(1) → [b]']],
  ['Math', 'remove', 'Math.abs(a + b) * 2; c.abs(); (Math) => Math.abs(d)', ['Math.abs(a + b) → (a + b)']],
  ['Promise', 'rename all->race', 'Promise.all(a); db.all(b)', ['Promise.all(a) → Promise.race(a)']],
  ['rxjs.Observable', 'remove', 'a.at(1)', []],
  ['rxjs.Observable', 'remove', 'import { of } from "rxjs"; a.at(1)', ['a.at(1) → a']],
  ['io.acme.Stream', 'remove', 'a.at(1)', []],
  ['lodash', 'remove', 'import _ from "lodash"; _.at(a, 1); b.at(1); (_) => _.at(c)', ['_.at(a, 1) → a']],
  ['lodash', 'remove', 'import at from "lodash/at"; at(a)', ['at(a) → a']],
  ['lodash', 'remove', 'import { at } from "other"; at(a)', []],
  ['node:path', 'rename at->all', 'const { at } = require("path"); at(a)', ['at(a) → require("path").all(a)']],
  ['./lib/b', 'rename at->all', 'import { at as c, all as d } from "../lib/b.js"; c(a)', ['c(a) → d(a)']],
  [
    'm',
    'rename at->all',
    'import { at } from "m"; at(a)',
    ['at(a) → all(a) (unviable: this file does not import all from m)'],
  ],
  ['Array', 'call fill() with [1, 2], "a, b"', 'a?.at(1)', ['a?.at(1) → a?.fill([1, 2], "a, b")']],
  ['Array', 'call fill() with 0L', 'a.at(1)', [expect.stringContaining('(unviable: it does not parse')]],
])('without types, %s: %s on %j', async (owners, rewrite, text, expected) => {
  expect(await changes(rule('x/a', owners, 'at, abs, all', rewrite), text)).toEqual(expected);
});

test.each(COMPILERS)('%s tells which calls are the owner’s, and which rewrites fit', async (typescript) => {
  const rules = [
    rule('x/remove', 'Array, ./src/cart.Cart', 'slice, join, total', 'remove'),
    rule('x/rename', './src/cart.Cart', 'total', 'rename total->count, total->label, total->weight'),
    rule('x/elsewhere', 'other.Cart', 'slice', 'call slice() with 9'),
    rule('x/library', 'magic-string.MagicString', 'trimEnd', 'remove'),
  ].join('');
  const text = `// 🦊
    import Text from 'magic-string';
    import { Cart } from './cart.ts';
    class Gift extends Cart {}
    declare const a: number[], b: string, c: any, d: Gift | undefined, e: [1, 2];
    a.slice(1); b.slice(1); c.slice(1); d?.slice(); e.slice(1); a.join(); new Cart().total();
    new Text(b).trimEnd(); b.trimEnd();`;
  const files = {
    'tsconfig.json': '{ "compilerOptions": { "strict": true, "lib": ["es2020"], "types": [], "module": "nodenext" } }',
    'src/cart.ts':
      'export class Cart { slice() { return this } total() { return 1 } count() { return 2 } label() { return "" } }',
  };
  expect(await changes(rules, text, files, { typescript, 'magic-string': 'magic-string' })).toEqual([
    'a.slice(1) → a',
    'c.slice(1) → c',
    'd?.slice() → d',
    'e.slice(1) → e',
    'a.join() → a (unviable: the object is number[], where the call gives string)',
    'new Cart().total() → new Cart() (unviable: the object is Cart, where the call gives number)',
    'new Cart().total() → new Cart().count()',
    'new Cart().total() → new Cart().label() (unviable: label gives string, where the call gives number)',
    'new Cart().total() → new Cart().weight() (unviable: Cart has no method weight)',
    'new Text(b).trimEnd() → new Text(b)',
  ]);
});

test('the example for Zod tells its schemas from other objects', async () => {
  const project = createProject(
    {
      'zod.yaml': example('zod.yaml'),
      'tsconfig.json': '{ "compilerOptions": { "module": "nodenext", "types": [] } }',
      'a.ts': `import { z } from 'zod'; z.string().min(1); z.number().gt(0); z.date().min(0); Math.min(1, 2);`,
    },
    { packages: { typescript: 'typescript', zod: 'zod' } },
  );
  expect(await changesIn(project, ['a.ts'], { plugins: ['zod.yaml'], operators: ['zod'] })).toEqual([
    'z.string().min(1) → z.string()',
    'z.number().gt(0) → z.number().gte(0)',
  ]);
});
