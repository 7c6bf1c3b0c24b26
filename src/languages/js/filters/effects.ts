// Cautious answers to what evaluating some code can do. Getters and conversions to text are taken to do nothing.
import type { Node } from 'oxc-parser';
import { dottedName, keyName, unwrapped, walk } from '../nodes.ts';

const ACTS = /^(?:(?:Assignment|Update|Await|Yield|Import|TaggedTemplate|Class)Expression|ThrowStatement|JSX\w+)$/;
const PURE_FUNCTIONS =
  /^(?:String|Number|Boolean|Date(?:\.now)?|(?:Type|Range)?Error|JSON\.stringify|Array\.isArray|Object\.(?:keys|values|entries)|Math\.(?!random)\w+)$/;
const PURE_METHODS = /^(?:join|toString|toFixed|toISOString|to(?:Upper|Lower)Case|includes|has|is\w*Enabled)$/;
const ALWAYS_THERE = /^(?:this\.[^.]+|(?:process|import\.meta)\.env\.[^.]+)$/;

/** Whether leaving the code out leaves all state as it would have been. */
export function isPure(root: Node): boolean {
  let acts = false;
  walk(root, (node) => {
    if (node.type === 'CallExpression' || node.type === 'NewExpression') acts ||= !isPureCallee(unwrapped(node.callee));
    else if (node.type === 'UnaryExpression') acts ||= node.operator === 'delete';
    else acts ||= ACTS.test(node.type);
    return !acts;
  });
  return !acts;
}

function isPureCallee(callee: Node): boolean {
  if (PURE_FUNCTIONS.test(dottedName(callee) ?? '')) return true;
  return callee.type === 'MemberExpression' && !callee.computed && PURE_METHODS.test(keyName(callee.property) ?? '');
}

/** Whether the expression is pure, and as safe where the original would not have come to it. */
export function isSafe(written: Node | null): boolean {
  const node = written && unwrapped(written);
  switch (node?.type) {
    case undefined:
    case 'Literal':
    case 'Identifier':
    case 'ThisExpression':
      return true;
    case 'MemberExpression':
      return ALWAYS_THERE.test(dottedName(node) ?? '');
    case 'TemplateLiteral':
      return node.expressions.every(isSafe);
    case 'ArrayExpression':
      return node.elements.every(isSafe);
    case 'ObjectExpression':
      return node.properties.every((each) => each.type === 'Property' && isSafe(each.key) && isSafe(each.value));
    case 'UnaryExpression':
      return node.operator !== 'delete' && isSafe(node.argument);
    case 'BinaryExpression':
    case 'LogicalExpression':
      return takesAnyValues(node) && isSafe(node.left) && isSafe(node.right);
    case 'ConditionalExpression':
      return [node.test, node.consequent, node.alternate].every(isSafe);
    default:
      return false;
  }
}

export function takesAnyValues({ operator }: { operator: string }): boolean {
  return operator !== 'in' && operator !== 'instanceof';
}
