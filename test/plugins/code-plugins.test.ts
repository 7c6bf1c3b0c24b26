import { expect, test } from 'vitest';
import { mutate, textOf } from '../../src/plugins/api.ts';
import { createProject } from '../project.ts';
import { changesIn, example } from './scan.ts';

const PLUS_ONE = example('plus-one.ts');
const choice = { operators: ['acme'] };

const operator = (kind, change) => ({
  id: 'acme/a',
  language: 'javascript',
  explanation: 'Changes code.',
  example: { before: 'a', after: 'b' },
  kinds: [kind],
  changes: (site) => [{ label: 'changed', ...change(textOf(site)) }],
  words: () => ({ changed: 'a', headline: 'b', help: 'c' }),
});

test.each([
  ['Literal', '1 * 2', (text) => `${text} + 1`, ['(1 + 1) * 2', '1 * (2 + 1)']],
  ['Literal', 'f(1)', (text) => `${text} + 1`, ['f(1 + 1)']],
  ['Literal', 'f(1)', () => '...a', ['f(...a)']],
  ['Literal', 'f(1)', () => '1 +', [expect.stringMatching(/^unviable: it does not parse: /)]],
  ['Literal', 'export function f() { return 1 }', () => 'await a', [expect.stringMatching(/^unviable: .*await/)]],
  ['ReturnStatement', 'function f() { return }', () => 'break', [expect.stringMatching(/^unviable: .*break/)]],
  ['EmptyStatement', 'let a;;', () => 'let a;', [expect.stringMatching(/^unviable: .*already been declared/)]],
])('a change to a %s in %j is fitted or refused', async (kind, code, write, expected) => {
  expect(
    await mutate(
      operator(kind, (text) => ({ replacement: write(text) })),
      code,
    ),
  ).toEqual(expected);
});

test('an operator can call a change equivalent', async () => {
  const zero = operator('Literal', () => ({ replacement: '-0', equivalent: 'both are zero' }));
  expect(await mutate(zero, 'f(0)')).toEqual(['equivalent: both are zero']);
});

const COMMONJS = PLUS_ONE.replace(/import (.*) from (.*);/, 'const $1 = require($2);').replace(
  'export default',
  'module.exports =',
);

test.each([
  ['tools/plus-one.ts', { 'tools/plus-one.ts': PLUS_ONE }],
  ['a.mjs', { 'a.mjs': `\uFEFF${PLUS_ONE.replaceAll('\n', '\r\n')}` }],
  ['./b.cjs', { 'b.cjs': COMMONJS }],
  [
    '@acme/allele',
    {
      'node_modules/@acme/allele/package.json': '{ "type": "module", "exports": { "import": "./main.js" } }',
      'node_modules/@acme/allele/main.js': 'import one from "./one.js"; export const all = [one];',
      'node_modules/@acme/allele/one.js': PLUS_ONE,
    },
  ],
])('loads %s', async (name, files) => {
  const project = createProject({ ...files, 'x.js': 'f(1, 1.5, "2")' });
  expect(await changesIn(project, ['x.js'], { ...choice, plugins: [name] })).toEqual(['1 → 2']);
});

test.each([
  ['export default', 'throw new Error("no"); export default', 'The plugin p.ts:3 cannot be loaded: Error: no'],
  ['defineOperator({', 'defineOperator({{', /The plugin p\.ts\S* cannot be loaded/],
  ['export default', 'void', 'The plugin p.ts exports no operator or filter.'],
  [
    'Number(value)',
    'value.a.b',
    /p\.ts:10 threw in acme\/constant-plus-one: TypeError.*\nIt was asked about x\.js:1:3\./,
  ],
  ['kinds', 'kind', 'In the plugin p.ts, "kind" is not a field of an operator. Did you mean "kinds"?'],
  ["'Literal'", "'literal'", 'p.ts: "kinds" has "literal", which no site is. Did you mean "Literal"?'],
  ["'javascript'", "'js'", '"language" of an operator must be "javascript"'],
  ['changes: (', 'changes: async (', 'what "changes" of acme/constant-plus-one gives must be a list'],
  ["label: 'plus one', ", '', '"label" of a change by acme/constant-plus-one must be some text, not undefined'],
  ['${definition}', '${definition.a.b}', 'threw in the words of acme/constant-plus-one'],
])('a plugin with %j made %j is named', async (from, to, message) => {
  const project = createProject({ 'p.ts': PLUS_ONE.replace(from, to), 'x.js': 'f(1)' });
  await expect(changesIn(project, ['x.js'], { ...choice, plugins: ['p.ts'] })).rejects.toThrow(message);
});

test('a plugin’s filters run only where they are named', async () => {
  const project = createProject({
    'p.ts': `${PLUS_ONE}
      export const skip = { name: 'acme/printing', reason: 'only for people', rejects: (site) => site.definition === 'show' };
      export const check = { name: 'acme/odd', reason: 'unused', status: 'CompileError', rejects: (_, { replacement }) => replacement === '3' && 'it is odd' };`,
    'x.js': 'function show() { f(1) } f(2)',
  });
  const withFilters = (...filters) => changesIn(project, ['x.js'], { ...choice, plugins: ['p.ts'], filters });
  expect(await withFilters('defaults')).toEqual(['1 → 2', '2 → 3']);
  expect(await withFilters('acme/printing', 'acme/odd')).toEqual([
    '1 → 2 (acme/printing: only for people)',
    '2 → 3 (unviable: acme/odd: it is odd)',
  ]);
});
