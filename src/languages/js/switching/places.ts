// Finds the nearest place around an edit where a conditional keeps the meaning of both versions.
import type { Node } from 'oxc-parser';
import { editedRange } from '../../../mutants/edits.ts';
import type { Mutant } from '../../../mutants/mutant.ts';
import { isFunction, isTypeWrapper } from '../nodes.ts';
import { isSuperCall } from '../operators/bodies.ts';
import { caseBodyStart, headOf } from '../rewriting.ts';
import { closest, type JsSite, textOf } from '../sites.ts';
import { changesScope } from './hoisting.ts';
import { mayBeAnonymous, nameGivenAt, UNKNOWN } from './naming.ts';

/**
 * The fields whose expression is only ever evaluated for its value. A callee, a tag, an assignment's target and the
 * operand of a type wrapper are missing: what they mean depends on their form.
 */
const VALUE_FIELDS: Partial<Record<Node['type'], readonly string[]>> = {
  AccessorProperty: ['key', 'value'],
  ArrayExpression: ['elements'],
  ArrowFunctionExpression: ['body'],
  AssignmentExpression: ['right'],
  AssignmentPattern: ['right'],
  AwaitExpression: ['argument'],
  BinaryExpression: ['left', 'right'],
  CallExpression: ['arguments'],
  ClassDeclaration: ['superClass'],
  ClassExpression: ['superClass'],
  ConditionalExpression: ['test', 'consequent', 'alternate'],
  DoWhileStatement: ['test'],
  ExportDefaultDeclaration: ['declaration'],
  ExpressionStatement: ['expression'],
  ForInStatement: ['right'],
  ForOfStatement: ['right'],
  ForStatement: ['init', 'test', 'update'],
  IfStatement: ['test'],
  JSXExpressionContainer: ['expression'],
  JSXSpreadAttribute: ['argument'],
  JSXSpreadChild: ['expression'],
  LogicalExpression: ['left', 'right'],
  MemberExpression: ['object', 'property'],
  MethodDefinition: ['key'],
  NewExpression: ['callee', 'arguments'],
  Property: ['key', 'value'],
  PropertyDefinition: ['key', 'value'],
  ReturnStatement: ['argument'],
  SequenceExpression: ['expressions'],
  SpreadElement: ['argument'],
  SwitchCase: ['test'],
  SwitchStatement: ['discriminant'],
  TemplateLiteral: ['expressions'],
  ThrowStatement: ['argument'],
  TSExportAssignment: ['expression'],
  UnaryExpression: ['argument'],
  VariableDeclarator: ['init'],
  WhileStatement: ['test'],
  WithStatement: ['object'],
  YieldExpression: ['argument'],
};

const NOT_VALUES = /(?:Statement|Declaration)$|^(?:SpreadElement|Super|PrivateIdentifier|JSXEmptyExpression)$/;

export function placeFor(site: JsSite, mutant: Mutant): JsSite | undefined {
  const place = closest(site, (candidate) => canSwitch(candidate, mutant));
  if (!place || isExpressionPlace(place) || isFunctionBody(place)) return place;
  return changesScope(place, mutant) ? undefined : place;
}

export function isExpressionPlace({ kind }: JsSite): boolean {
  return !kind.endsWith('Statement') && kind !== 'SwitchCase';
}

export function isFunctionBody({ kind, parent }: JsSite): boolean {
  return kind === 'BlockStatement' && !!parent && isFunction(parent.node);
}

function canSwitch(site: JsSite, mutant: Mutant): boolean {
  const { node, parent, source } = site;
  const edited = (): string => editedRange(source.text, site, mutant);
  // A second body would need its own directives and declarations, but an empty one is an early return.
  if (isFunctionBody(site)) return /^\{\s*\}$/.test(edited());
  if (node.type === 'SwitchCase') {
    return edited().startsWith(source.text.slice(site.start, caseBodyStart({ ...site, node })));
  }
  // Compilers look for `super()` among a constructor's own statements, and `continue` for a label right on its loop.
  if (isSuperCall(node.type === 'ExpressionStatement' ? node.expression : node)) return false;
  if (!isExpressionPlace(site)) return parent?.kind !== 'LabeledStatement';
  // Where a statement has no semicolon, an edit of all of its expression may well be an edit of the statement.
  if (parent?.kind === 'ExpressionStatement' && parent.start === mutant.start && parent.end === mutant.end)
    return false;
  if (!holdsValue(site)) return false;
  return nameGivenAt(site) !== UNKNOWN || !(mayBeAnonymous(textOf(site)) || mayBeAnonymous(edited()));
}

function holdsValue({ node, parent, key }: JsSite): boolean {
  if (!parent || !VALUE_FIELDS[parent.kind]?.includes(key) || NOT_VALUES.test(node.type)) return false;
  const holder = parent.node;
  if (key === 'key' || key === 'property') return 'computed' in holder && holder.computed;
  switch (holder.type) {
    case 'UnaryExpression':
      return holder.operator !== 'delete' && holder.operator !== 'typeof';
    case 'Property':
      return (
        parent.parent?.kind === 'ObjectExpression' && holder.kind === 'init' && !holder.method && !holder.shorthand
      );
    case 'MemberExpression':
      return !mayShortCircuit(node);
    default:
      return true;
  }
}

/** Whether the node is part of an optional chain that can skip what comes after it. */
function mayShortCircuit(node: Node): boolean {
  if (isTypeWrapper(node)) return mayShortCircuit(node.expression);
  if (node.type !== 'MemberExpression' && node.type !== 'CallExpression') return false;
  return node.optional || mayShortCircuit(headOf(node));
}
