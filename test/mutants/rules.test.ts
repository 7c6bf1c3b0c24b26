import { expect, test } from 'vitest';
import { fit } from '../../src/languages/js/fit.ts';
import { byNameAlone as callSyntax } from '../../src/languages/js/calls/syntax.ts';
import { parse } from '../../src/languages/js/parse.ts';
import { sitesOf } from '../../src/languages/js/sites.ts';
import { collectMutants } from '../../src/mutants/collect.ts';
import { ruleOperator } from '../../src/mutants/rule-operator.ts';
import { readRules } from '../../src/mutants/rules.ts';

const RULE = {
  id: 'acme/step',
  explanation: 'A step changes.',
  owners: ['Stream'],
  methods: 'take, skip',
  rewrite: 'remove',
  headline: '{name} {to} in {method}',
  'help.skip': 'skip some',
  help: 'take some',
};
const read = (...rules) => readRules(rules, (index, field) => `rules.yaml:${index}:${field}`);

function collect(operator, text, filters = []) {
  const source = { file: 'a.js', text };
  const sites = sitesOf(source, parse(source).program);
  const selection = new Map([[operator, () => true]]);
  return collectMutants({ ...source, sites, instructions: [] }, { selection, filters, fit });
}

test.each([
  ['remove', ['a']],
  ['rename take->skip, take -> last', ['a.skip(1)', 'a.last(1)']],
  ['call first() with Infinity, "a, b"', ['a.first(Infinity, "a, b")']],
])('%s', (rewrite, replacements) => {
  const operator = ruleOperator(read({ ...RULE, rewrite })[0], callSyntax);
  expect(collect(operator, 'x = a.take(1)').map(({ replacement }) => replacement)).toEqual(replacements);
});

test('a rule words its cards, by method', () => {
  const operator = ruleOperator(read({ ...RULE, rewrite: 'rename skip->take' })[0], callSyntax);
  const [mutant] = collect(operator, 'function f() { a.skip(1) }');
  expect(operator.words(mutant)).toEqual({ changed: 'skip -> take', headline: 'skip take in f', help: 'skip some' });
});

test.each([
  [{ help: undefined }, 'rules.yaml:1:help: "help" of rule 2 is missing'],
  [{ method: 'a' }, 'Did you mean "methods"?'],
  [{ id: 'acme/step' }, 'repeats "acme/step"'],
  [{ id: 'Step' }, 'namespace/name'],
  [{ tier: 'strong' }, '"defaults" or "stronger"'],
  [{ rewrite: 'delete' }, 'must be "remove"'],
  [{ rewrite: 'rename a->b' }, 'Add that to "methods"'],
  [{ help: 'in {file}' }, 'has {file}'],
  [{ 'headline.skp': 'a' }, 'Did you mean "skip"?'],
])('refuses %j', (fields, message) => {
  expect(() => read(RULE, { ...RULE, id: 'acme/other', ...fields })).toThrow(message);
});

test('an operator can call a change equivalent, and a filter can reject one', () => {
  const operator = {
    id: 'acme/next',
    kinds: ['Literal'],
    words: () => ({}),
    changes: ({ node }) => [
      { label: 'next', replacement: `${node.raw} + 1`, equivalent: node.value > 1e20 && 'too big' },
    ],
  };
  const filter = { name: 'zeros', reason: 'not these', rejects: ({ node }) => node.value === 0 };
  expect(collect(operator, '1e30 * 0 * 1', [filter]).map((m) => [m.replacement, m.setAside?.reason])).toEqual([
    ['(1e30 + 1)', 'equivalent: too big'],
    ['(0 + 1)', 'zeros: not these'],
    ['(1 + 1)', undefined],
  ]);
});
