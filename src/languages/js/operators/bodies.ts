// The operators that take away what a function, block or statement does.
import type { Node } from 'oxc-parser';
import { dottedName, isDirective, unparenthesized, unwrapped, walk } from '../nodes.ts';
import { Precedence } from '../precedence.ts';
import type { JsSite } from '../sites.ts';
import { defineOperator } from './define.ts';

const REMOVED = [{ label: 'removed', replacement: ';' }];

export const block = defineOperator({
  id: 'js/block',
  strykerName: 'BlockStatement',
  explanation: 'Empties a block or the body of a function. Tests miss it when they check nothing that it does.',
  example: { before: 'if (a) { b = c; }', after: 'if (a) {}' },
  kinds: ['BlockStatement'],
  changes: (site) =>
    site.node.body.every(isDirective) || mustCallSuper(site) ? [] : [{ label: 'emptied', replacement: '{}' }],
  words: ({ definition }) => ({
    changed: 'block emptied',
    headline: `no test needs this block in ${definition}`,
    help: 'assert on what it returns or changes',
  }),
});

export const arrow = defineOperator({
  id: 'js/arrow',
  strykerName: 'ArrowFunction',
  explanation: 'Makes a one-expression arrow function return undefined. Tests miss it when its result is not used.',
  example: { before: 'f((a) => b)', after: 'f(() => undefined)' },
  kinds: ['ArrowFunctionExpression'],
  changes({ node }) {
    if (node.body.type === 'BlockStatement' || dottedName(node.body) === 'undefined') return [];
    return [{ label: 'returns undefined', replacement: '() => undefined', precedence: Precedence.assignment }];
  },
  words: ({ definition }) => ({
    changed: 'returns undefined',
    headline: `no test needs the result of this function in ${definition}`,
    help: 'have it called, and assert on what comes of its result',
  }),
});

export const call = defineOperator({
  id: 'js/call',
  strykerName: 'CallExpression',
  explanation: 'Removes a call or a throw that holds no other mutant. Tests miss it when they ignore its effect.',
  example: { before: 'a(b);', after: ';' },
  kinds: ['ExpressionStatement', 'ThrowStatement'],
  lastResort: true,
  changes({ node }) {
    if (node.type === 'ThrowStatement') return unparenthesized(node.argument).type === 'NewExpression' ? REMOVED : [];
    const expression = unparenthesized(node.expression);
    return expression.type === 'CallExpression' && !isSuperCall(expression) ? REMOVED : [];
  },
  words: ({ definition }) => ({
    changed: 'statement removed',
    headline: `no test needs this statement in ${definition}`,
    help: 'assert on its effect',
  }),
});

export const statement = defineOperator({
  id: 'js/statement',
  tier: 'stronger',
  explanation: 'Removes any call, assignment or throw. Tests miss it when they ignore its effect.',
  example: { before: 'a.b = c;', after: ';' },
  kinds: ['ExpressionStatement', 'ThrowStatement'],
  changes: ({ node }) =>
    node.type === 'ExpressionStatement' && isSuperCall(unwrapped(node.expression)) ? [] : REMOVED,
  words: call.words,
});

export function isSuperCall(node: Node): boolean {
  return node.type === 'CallExpression' && node.callee.type === 'Super';
}

/** Compilers put the set-up of fields after `super()`, and some reject a constructor that leaves them no place. */
function mustCallSuper({ node, parent }: JsSite): boolean {
  const method = parent?.parent;
  if (parent?.node.type !== 'FunctionExpression' || method?.node.type !== 'MethodDefinition') return false;
  if (method.node.kind !== 'constructor' || method.parent?.node.type !== 'ClassBody') return false;
  const hasFields =
    parent.node.params.some(({ type }) => type === 'TSParameterProperty') ||
    method.parent.node.body.some(
      (member) => member.type === 'PropertyDefinition' && member.value && member.key.type !== 'PrivateIdentifier',
    );
  let callsSuper = false;
  walk(node, (inner) => !(callsSuper ||= isSuperCall(inner)));
  return hasFields && callsSuper;
}
