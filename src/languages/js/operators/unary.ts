// The operators that change or drop a token with one operand.
import { onlyPart, spliced, withoutQuestionMark } from '../rewriting.ts';
import { defineOperator } from './define.ts';

export const sign = defineOperator({
  id: 'js/sign',
  strykerName: 'UnaryOperator',
  explanation: 'Flips a sign, or drops a ~. Tests miss it when the operand is 0 or the sign is never checked.',
  example: { before: '-a', after: '+a' },
  kinds: ['UnaryExpression'],
  changes(site) {
    const { operator, argument, start } = site.node;
    if (operator === '~') return [{ label: '~ removed', ...onlyPart(site, argument) }];
    if (operator !== '+' && operator !== '-') return [];
    const flipped = operator === '+' ? '-' : '+';
    return [{ label: `${operator} -> ${flipped}`, ...spliced(site, { start, end: start + 1 }, flipped) }];
  },
  words: ({ label, definition }) => ({
    changed: label,
    headline: `no test checks the sign of this value in ${definition}`,
    help: 'use an operand other than 0, and assert the exact result',
  }),
});

export const update = defineOperator({
  id: 'js/update',
  strykerName: 'UpdateOperator',
  explanation: 'Swaps ++ with --. Tests miss it when they never read the count.',
  example: { before: 'a++', after: 'a--' },
  kinds: ['UpdateExpression'],
  changes(site) {
    const { operator, prefix } = site.node;
    const start = prefix ? site.start : site.end - 2;
    const flipped = operator === '++' ? '--' : '++';
    return [{ label: `${operator} -> ${flipped}`, ...spliced(site, { start, end: start + 2 }, flipped) }];
  },
  words: ({ label, definition }) => ({
    changed: label,
    headline: `no test checks which way ${definition} counts`,
    help: 'assert on the count after it has moved',
  }),
});

export const optionalChain = defineOperator({
  id: 'js/optional-chain',
  strykerName: 'OptionalChaining',
  explanation: 'Makes one ?. a plain access or call. Tests miss it when the value is always there.',
  example: { before: 'a?.b', after: 'a.b' },
  kinds: ['MemberExpression', 'CallExpression'],
  changes: (site) => (site.node.optional ? [{ label: '?. removed', ...withoutQuestionMark(site) }] : []),
  words: ({ definition }) => ({
    changed: 'throws if the value is missing',
    headline: `no test has null or undefined before this ?. in ${definition}`,
    help: 'add a case where the value is missing, or drop the ?. if it never can be',
  }),
});
