// Recognises the edits that leave a program doing just what it did, whatever its input.
import type { Node } from 'oxc-parser';
import type { Mutant } from '../../../mutants/mutant.ts';
import { dottedName, isFunction, unwrapped } from '../nodes.ts';
import { type JsSite, textOf } from '../sites.ts';
import { isSafe } from './effects.ts';

/** The right operands with which both operators give the same. Adding 0 is missing: it may join text, or lose a -0. */
const NEUTRAL: Readonly<Record<string, RegExp>> = {
  '* -> /': /^-?1n?$/,
  '/ -> *': /^-?1n?$/,
  '<< -> >>': /^0n?$/,
  '>> -> <<': /^0n?$/,
};

export function changesNothing(site: JsSite, { label, operator, replacement }: Mutant): boolean {
  const { node, parent, key } = site;
  if (key === 'test' && parent?.node.type === 'IfStatement' && /^(?:true|false)$/.test(replacement)) {
    const isAlready = node.type === 'Literal' && String(Boolean(node.value)) === replacement;
    const { consequent, alternate } = parent.node;
    if (isAlready || (isSafe(node) && isEmpty(consequent) && isEmpty(alternate))) return true;
  }
  switch (node.type) {
    case 'BinaryExpression':
    case 'AssignmentExpression':
      return operator.startsWith('js/') && !!NEUTRAL[label.replaceAll('=', '')]?.test(textOf(site, node.right));
    case 'LogicalExpression':
      return operator === 'js/logical' && node.left.type === 'Identifier' && node.left.name === dottedName(node.right);
    case 'BlockStatement':
      return (
        replacement === '{}' &&
        (isEmpty(node) || (!!parent && isFunction(parent.node) && node.body.every(returnsNothing)))
      );
    case 'ArrowFunctionExpression':
      return operator === 'js/arrow' && !node.async && node.params.length === 0 && isUndefined(node.body);
    case 'SwitchCase': {
      const isLast = parent?.node.type === 'SwitchStatement' && parent.node.cases.at(-1) === node;
      return (
        label === 'case emptied' &&
        isLast &&
        node.consequent.every((each) => each.type === 'BreakStatement' && !each.label)
      );
    }
    case 'MemberExpression':
      return operator === 'js/optional-chain' && /^(?:Array|Object|New)Expression$/.test(unwrapped(node.object).type);
    default:
      return false;
  }
}

function isEmpty(node: Node | null): boolean {
  return !node || node.type === 'EmptyStatement' || (node.type === 'BlockStatement' && node.body.every(isEmpty));
}

function returnsNothing(node: Node): boolean {
  return node.type === 'ReturnStatement' && (!node.argument || isUndefined(node.argument));
}

function isUndefined(written: Node): boolean {
  const node = unwrapped(written);
  if (node.type === 'UnaryExpression') return node.operator === 'void' && node.argument.type === 'Literal';
  return dottedName(node) === 'undefined';
}
