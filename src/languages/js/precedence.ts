// How tightly each expression binds, and how tightly each position needs its expression to bind.
import type { Node } from 'oxc-parser';
import type { JsSite } from './sites.ts';

export const Precedence = {
  sequence: 0,
  assignment: 1,
  coalesce: 2,
  or: 3,
  and: 4,
  bitwiseOr: 5,
  bitwiseXor: 6,
  bitwiseAnd: 7,
  equality: 8,
  relational: 9,
  shift: 10,
  additive: 11,
  multiplicative: 12,
  exponent: 13,
  unary: 14,
  update: 15,
  /** Needs parentheses before a dot: a whole optional chain, a number, `new` with no arguments. */
  undotted: 16,
  call: 17,
  primary: 18,
} as const;

const OPERATORS: [string, number][] = [
  ['??', Precedence.coalesce],
  ['||', Precedence.or],
  ['&&', Precedence.and],
  ['|', Precedence.bitwiseOr],
  ['^', Precedence.bitwiseXor],
  ['&', Precedence.bitwiseAnd],
  ['== != === !==', Precedence.equality],
  ['< <= > >= in instanceof', Precedence.relational],
  ['<< >> >>>', Precedence.shift],
  ['+ -', Precedence.additive],
  ['* / %', Precedence.multiplicative],
  ['**', Precedence.exponent],
];

export const BINARY_OPERATORS: ReadonlyMap<string, number> = new Map(
  OPERATORS.flatMap(([tokens, precedence]) => tokens.split(' ').map((token) => [token, precedence] as const)),
);

export function operatorPrecedence(operator: string): number {
  return BINARY_OPERATORS.get(operator) ?? Precedence.assignment;
}

export function precedenceOf(node: Node): number {
  switch (node.type) {
    case 'SequenceExpression':
      return Precedence.sequence;
    case 'AssignmentExpression':
    case 'ArrowFunctionExpression':
    case 'ConditionalExpression':
    case 'YieldExpression':
      return Precedence.assignment;
    case 'BinaryExpression':
    case 'LogicalExpression':
      return operatorPrecedence(node.operator);
    // The type after `as` would swallow a `|`, `&` or `<` that follows it.
    case 'TSAsExpression':
    case 'TSSatisfiesExpression':
    case 'TSInstantiationExpression':
      return Precedence.assignment;
    case 'UnaryExpression':
    case 'AwaitExpression':
    case 'TSTypeAssertion':
      return Precedence.unary;
    case 'UpdateExpression':
      return Precedence.update;
    case 'ChainExpression':
      return Precedence.undotted;
    case 'NewExpression':
      return node.arguments.length === 0 ? Precedence.undotted : Precedence.call;
    case 'Literal':
      return typeof node.value === 'number' || 'regex' in node ? Precedence.undotted : Precedence.primary;
    case 'CallExpression':
    case 'MemberExpression':
    case 'TaggedTemplateExpression':
    case 'ImportExpression':
    case 'TSNonNullExpression':
      return Precedence.call;
    default:
      return Precedence.primary;
  }
}

/** Whether an expression of this precedence needs parentheses to be one operand of `operator`. */
export function isLooseOperand(precedence: number, operator: string, side: string): boolean {
  if (operator === '**') return precedence < (side === 'left' ? Precedence.update : Precedence.exponent);
  if (operator === '??' && (precedence === Precedence.or || precedence === Precedence.and)) return true;
  return precedence < operatorPrecedence(operator) + (side === 'left' ? 0 : 1);
}

/** Whether an expression of this precedence needs parentheses to stand at the site. */
export function isLooseAt({ parent, key, parenthesized }: JsSite, precedence: number): boolean {
  if (parenthesized || !parent) return false;
  const { node } = parent;
  switch (node.type) {
    case 'BinaryExpression':
    case 'LogicalExpression':
      return isLooseOperand(precedence, node.operator, key);
    case 'ChainExpression':
      return isLooseAt(parent, precedence);
    default:
      return precedence < precedenceNeeded(node, key);
  }
}

function precedenceNeeded(parent: Node, key: string): number {
  switch (parent.type) {
    case 'ExpressionStatement':
    case 'ReturnStatement':
    case 'ThrowStatement':
    case 'IfStatement':
    case 'WhileStatement':
    case 'DoWhileStatement':
      return Precedence.sequence;
    case 'ConditionalExpression':
      return key === 'test' ? Precedence.coalesce : Precedence.assignment;
    case 'TSAsExpression':
    case 'TSSatisfiesExpression':
      return Precedence.relational;
    case 'UnaryExpression':
    case 'AwaitExpression':
    case 'TSTypeAssertion':
      return Precedence.unary;
    case 'NewExpression':
      return key === 'callee' ? Precedence.primary : Precedence.assignment;
    case 'UpdateExpression':
    case 'TSNonNullExpression':
    case 'TSInstantiationExpression':
      return Precedence.call;
    default:
      return ['object', 'callee', 'tag', 'superClass'].includes(key) ? Precedence.call : Precedence.assignment;
  }
}
