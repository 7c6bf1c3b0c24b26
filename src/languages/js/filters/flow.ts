// Follows the value of a mutated expression outwards, for as long as it can only end up in another value.
import type { Mutant } from '../../../mutants/mutant.ts';
import { expressionIn } from '../fragments.ts';
import { dottedName, isTypeWrapper } from '../nodes.ts';
import type { JsSite } from '../sites.ts';
import { isPure, isSafe, takesAnyValues } from './effects.ts';

/** They evaluate what the original did, and no more. */
const SAME_OPERANDS = /^js\/(?:arithmetic|bitwise|boolean|comparison|sign)$/;

/** Whether the mutant only gives the site another value: it neither skips an act nor risks an error. */
export function onlyChangesValue(site: JsSite, { operator, replacement }: Mutant): boolean {
  if (!/(?:Expression|Literal|Identifier)$/.test(site.kind) || !isPure(site.node)) return false;
  if (SAME_OPERANDS.test(operator)) return true;
  const expression = expressionIn(site, replacement.replaceAll(/^;|;$/g, ''));
  return !!expression && isSafe(expression);
}

/** The outermost expression that the site's value goes into without deciding whether anything risky runs. */
export function destinationOf(site: JsSite): JsSite {
  return site.parent && passesOn(site.parent, site.key) ? destinationOf(site.parent) : site;
}

function passesOn({ node }: JsSite, key: string): boolean {
  switch (node.type) {
    case 'TemplateLiteral':
    case 'ArrayExpression':
    case 'ObjectExpression':
    case 'ChainExpression':
      return true;
    case 'Property':
      return key === 'value';
    case 'UnaryExpression':
      return node.operator !== 'delete';
    case 'BinaryExpression':
      return takesAnyValues(node);
    case 'LogicalExpression':
      return key === 'right' || isSafe(node.right);
    case 'ConditionalExpression':
      return key !== 'test' || (isSafe(node.consequent) && isSafe(node.alternate));
    case 'CallExpression':
      return key === 'arguments' && /^(?:String|JSON\.stringify)$/.test(dottedName(node.callee) ?? '');
    default:
      return isTypeWrapper(node);
  }
}
