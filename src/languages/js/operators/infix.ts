// The operators that put another token between two operands.
import type { Node } from 'oxc-parser';
import type { Change } from '../../../mutants/operator.ts';
import { isString, unparenthesized } from '../nodes.ts';
import { type InfixSite, withOperator } from '../rewriting.ts';
import { defineOperator } from './define.ts';

type Swaps = Readonly<Record<string, readonly string[]>>;

const ARITHMETIC: Swaps = { '+': ['-'], '-': ['+'], '*': ['/'], '/': ['*'], '%': ['*'] };
const BITWISE: Swaps = { '&': ['|'], '|': ['&'], '^': ['&'], '<<': ['>>'], '>>': ['<<'], '>>>': ['>>'] };
const LOGICAL: Swaps = { '&&': ['||'], '||': ['&&'], '??': ['&&'] };
const COMPARISON: Swaps = {
  '<': ['<=', '>='],
  '<=': ['<', '>'],
  '>': ['>=', '<='],
  '>=': ['>', '<'],
  '==': ['!='],
  '!=': ['=='],
  '===': ['!=='],
  '!==': ['==='],
};
const ASSIGNMENT: Swaps = Object.fromEntries(
  Object.entries({ ...ARITHMETIC, ...BITWISE, ...LOGICAL }).map(([from, to]) => [`${from}=`, to.map((t) => `${t}=`)]),
);

export const arithmetic = defineOperator({
  id: 'js/arithmetic',
  strykerName: 'ArithmeticOperator',
  explanation: 'Swaps + with - and * with /, and makes % a *. Tests miss it when they use only 0 and 1.',
  example: { before: 'a + b', after: 'a - b' },
  kinds: ['BinaryExpression'],
  changes(site) {
    const left = unparenthesized(site.node.left);
    const joinsText = isText(site.node.right) || isText(left.type === 'BinaryExpression' ? left.right : left);
    return joinsText ? [] : swaps(site, ARITHMETIC);
  },
  words: ({ label, definition }) => ({
    changed: label,
    headline: `no test checks the result of this sum in ${definition}`,
    help: 'use operands other than 0 and 1, and assert the exact result',
  }),
});

export const bitwise = defineOperator({
  id: 'js/bitwise',
  strykerName: 'BitwiseOperator',
  explanation: 'Swaps & with | and << with >>. Tests miss it when both operands have the same bits.',
  example: { before: 'a & b', after: 'a | b' },
  kinds: ['BinaryExpression'],
  changes: (site) => swaps(site, BITWISE),
  words: ({ label, definition }) => ({
    changed: label,
    headline: `no test checks these bits in ${definition}`,
    help: 'use operands whose bits differ, and assert the exact result',
  }),
});

export const comparison = defineOperator({
  id: 'js/comparison',
  strykerName: 'EqualityOperator',
  explanation: 'Negates a comparison, or moves its boundary. Tests miss it when none sits on the boundary.',
  example: { before: 'a < b', after: 'a <= b' },
  kinds: ['BinaryExpression'],
  changes: (site) => swaps(site, COMPARISON),
  words: ({ label, definition }) =>
    /^([<>])=? -> \1/.test(label)
      ? {
          changed: label,
          headline: `no test sits on the boundary of this comparison in ${definition}`,
          help: 'make both sides equal, and assert the result',
        }
      : {
          changed: label,
          headline: `no test depends on this comparison in ${definition}`,
          help: 'test one case where it holds and one where it does not',
        },
});

export const logical = defineOperator({
  id: 'js/logical',
  strykerName: 'LogicalOperator',
  explanation: 'Swaps && with ||, and makes ?? an &&. Tests miss it when both sides always agree.',
  example: { before: 'a && b', after: 'a || b' },
  kinds: ['LogicalExpression'],
  changes: (site) => swaps(site, LOGICAL),
  words: ({ label, definition }) => ({
    changed: label,
    headline: `no test tells the two sides apart in ${definition}`,
    help: 'add a case where only one side holds, and assert the result',
  }),
});

export const assignment = defineOperator({
  id: 'js/assignment',
  strykerName: 'AssignmentOperator',
  explanation: 'Swaps the operator of a compound assignment. Tests miss it when they never read the variable.',
  example: { before: 'a += b', after: 'a -= b' },
  kinds: ['AssignmentExpression'],
  changes(site) {
    const joinsText = isText(site.node.right) && !(site.node.operator.slice(0, -1) in LOGICAL);
    return joinsText ? [] : swaps(site, ASSIGNMENT);
  },
  words: ({ label, definition }) => ({
    changed: label,
    headline: `no test checks what this assignment leaves in ${definition}`,
    help: 'assert on a value that depends on the variable afterwards',
  }),
});

export function isComparison(node: Node): boolean {
  return node.type === 'BinaryExpression' && node.operator in COMPARISON;
}

function swaps(site: InfixSite, table: Swaps): Change[] {
  const from = site.node.operator;
  return (table[from] ?? []).map((to) => ({ label: `${from} -> ${to}`, ...withOperator(site, to) }));
}

function isText(written: Node): boolean {
  const node = unparenthesized(written);
  return node.type === 'TemplateLiteral' || isString(node);
}
