// Small questions about syntax nodes.
import { type Node, visitorKeys } from 'oxc-parser';

export type NodeOf<Kind extends Node['type']> = Node & { type: Kind };

const TYPE_WRAPPERS = new Set([
  'TSAsExpression',
  'TSSatisfiesExpression',
  'TSTypeAssertion',
  'TSNonNullExpression',
  'TSInstantiationExpression',
]);

const TYPESCRIPT_WITH_CODE = new Set([
  'TSModuleDeclaration',
  'TSModuleBlock',
  'TSParameterProperty',
  'TSExportAssignment',
]);

const LOOPS = new Set(['WhileStatement', 'DoWhileStatement', 'ForStatement', 'ForInStatement', 'ForOfStatement']);

export function unparenthesized(node: Node): Node {
  return node.type === 'ParenthesizedExpression' ? unparenthesized(node.expression) : node;
}

/** Whether the node only says something about its expression's type, and is gone at run time. */
export function isTypeWrapper(node: Node): node is Node & { expression: Node } {
  return TYPE_WRAPPERS.has(node.type);
}

/** Whether the node is a type, an enum or another piece of TypeScript that holds no ordinary code. */
export function isTypeScriptOnly(node: Node): boolean {
  return node.type.startsWith('TS') && !TYPE_WRAPPERS.has(node.type) && !TYPESCRIPT_WITH_CODE.has(node.type);
}

/** The expression that is left at run time. */
export function unwrapped(node: Node): Node {
  const inner = unparenthesized(node);
  return isTypeWrapper(inner) ? unwrapped(inner.expression) : inner;
}

export function isFunction(
  node: Node,
): node is NodeOf<'FunctionDeclaration' | 'FunctionExpression' | 'ArrowFunctionExpression'> {
  const { type } = node;
  return type === 'ArrowFunctionExpression' || type === 'FunctionExpression' || type === 'FunctionDeclaration';
}

export function isLoop(node: Node): node is Node & { body: Node } {
  return LOOPS.has(node.type);
}

export function isString(node: Node): node is NodeOf<'Literal'> & { value: string } {
  return node.type === 'Literal' && typeof node.value === 'string';
}

export function isDirective(node: Node): boolean {
  return node.type === 'ExpressionStatement' && typeof node.directive === 'string';
}

/** `a`, `this.a.b` or `import.meta.a` as text, and undefined for anything that is not such a path. */
export function dottedName(wrapped: Node): string | undefined {
  const node = unwrapped(wrapped);
  if (node.type === 'Identifier') return node.name;
  if (node.type === 'ThisExpression') return 'this';
  if (node.type === 'MetaProperty') return `${node.meta.name}.${node.property.name}`;
  if (node.type !== 'MemberExpression' || node.computed) return undefined;
  const object = dottedName(node.object);
  return object && `${object}.${keyName(node.property)}`;
}

/** The name that a key which is not computed stands for. */
export function keyName(key: Node): string | undefined {
  if (key.type === 'Identifier') return key.name;
  if (key.type === 'PrivateIdentifier') return `#${key.name}`;
  return key.type === 'Literal' ? String(key.value) : undefined;
}

export function forEachChild(node: Node, visit: (child: Node, key: string) => void): void {
  for (const key of visitorKeys[node.type] ?? []) {
    const value = (node as unknown as Record<string, Node | (Node | null)[] | null | undefined>)[key];
    if (Array.isArray(value)) {
      for (const child of value) if (child) visit(child, key);
    } else if (value) visit(value, key);
  }
}

/** Visits the node and what it holds, without going into a node for which `visit` returns false. */
export function walk(node: Node, visit: (node: Node) => boolean): void {
  if (visit(node)) forEachChild(node, (child) => walk(child, visit));
}
