// Finds where code uses and assigns its variables, by name alone.
import type { Node } from 'oxc-parser';
import { forEachChild, isFunction, isTypeScriptOnly, type NodeOf, unwrapped, walk } from './nodes.ts';

export type Name = NodeOf<'Identifier' | 'JSXIdentifier'> & { name: string };

/** The identifiers in a node that stand for variables at run time, whether they declare them or use them. */
export function variablesIn(root: Node): Name[] {
  const found: Name[] = [];
  const visit = (node: Node): void => {
    if (isTypeScriptOnly(node) || node.type === 'ImportDeclaration') return;
    if ('exportKind' in node && node.exportKind === 'type') return;
    if (node.type === 'Identifier' || node.type === 'JSXIdentifier') found.push(node);
    forEachChild(node, (child, key) => {
      const isProperty = (key === 'key' || key === 'property') && !('computed' in node && node.computed);
      const isAttribute = key === 'name' && node.type === 'JSXAttribute';
      if (!isProperty && !isAttribute && key !== 'label' && key !== 'exported') visit(child);
    });
  };
  visit(root);
  return found;
}

/** What the node itself assigns to, if it assigns. */
export function assignedBy(node: Node): Node | undefined {
  if (node.type === 'UpdateExpression') return unwrapped(node.argument);
  const loops = node.type === 'ForInStatement' || node.type === 'ForOfStatement';
  if (node.type !== 'AssignmentExpression' && !loops) return undefined;
  return node.left.type === 'VariableDeclaration' ? undefined : unwrapped(node.left);
}

/** The names that a declaration or a pattern binds. */
export function declaredNames(node: Node | null): string[] {
  switch (node?.type) {
    case 'Identifier':
      return [node.name];
    case 'VariableDeclaration':
      return node.declarations.flatMap(({ id }) => declaredNames(id));
    case 'FunctionDeclaration':
    case 'ClassDeclaration':
    case 'TSEnumDeclaration':
      return declaredNames(node.id);
    case 'ObjectPattern':
      return node.properties.flatMap(declaredNames);
    case 'ArrayPattern':
      return node.elements.flatMap(declaredNames);
    case 'Property':
      return declaredNames(node.value);
    case 'AssignmentPattern':
      return declaredNames(node.left);
    case 'RestElement':
      return declaredNames(node.argument);
    default:
      return [];
  }
}

/** Whether the code holds the name as a word. */
export function mentions(code: string, name: string): boolean {
  return code.split(/[^\p{ID_Continue}$]+/u).includes(name);
}

/** In any scope inside the node. */
export function namesDeclaredIn(root: Node): Set<string> {
  const names: string[] = [];
  walk(root, (node) => {
    if (isFunction(node)) names.push(...node.params.flatMap(declaredNames));
    if (node.type === 'CatchClause') names.push(...declaredNames(node.param));
    if (node.type.endsWith('Declaration')) names.push(...declaredNames(node));
    return true;
  });
  return new Set(names);
}
