// Names the definitions of a file: its named functions, classes and methods, and its top-level declarations.
import type { Node } from 'oxc-parser';
import { dottedName, isFunction, keyName, unwrapped } from './nodes.ts';
import type { JsSite } from './sites.ts';

export const TOP_LEVEL = '(top level)';

/** Gives the definition of each node of one file, asked in order of position. A repeated name gets a number. */
export function definitionNamer(): (node: Node, parent: JsSite) => string {
  const uses = new Map<string, number>();
  return (node, parent) => {
    const own = nameDefinedBy(node, parent);
    if (own === undefined) return parent.definition;
    const name = parent.definition === TOP_LEVEL ? own : `${parent.definition}.${own}`;
    const use = (uses.get(name) ?? 0) + 1;
    uses.set(name, use);
    return use === 1 ? name : `${name} (${use})`;
  };
}

function nameDefinedBy(node: Node, parent: JsSite): string | undefined {
  switch (node.type) {
    case 'FunctionDeclaration':
    case 'ClassDeclaration':
      return node.id?.name ?? 'default';
    case 'FunctionExpression':
    case 'ClassExpression':
      // Where the parent has just named it, a second name would only repeat that.
      return parent.definition === parent.parent?.definition ? node.id?.name : undefined;
    case 'TSModuleDeclaration':
      return dottedName(node.id);
    case 'ExportDefaultDeclaration':
      return node.declaration.type.endsWith('Declaration') ? undefined : 'default';
    case 'VariableDeclarator':
      return isTopLevel(parent) || isCallable(node.init) ? dottedName(node.id) : undefined;
    case 'AssignmentExpression':
      return isCallable(node.right) ? dottedName(node.left) : undefined;
    case 'Property':
    case 'MethodDefinition':
    case 'PropertyDefinition': {
      if (!isCallable(node.value)) return undefined;
      const name = node.computed ? `[${dottedName(node.key) ?? keyName(node.key) ?? ''}]` : keyName(node.key);
      return 'kind' in node && (node.kind === 'get' || node.kind === 'set') ? `${node.kind} ${name}` : name;
    }
    default:
      return undefined;
  }
}

function isTopLevel({ parent }: JsSite): boolean {
  return parent?.kind === 'Program' || parent?.kind === 'ExportNamedDeclaration' || parent?.kind === 'TSModuleBlock';
}

function isCallable(value: Node | null): boolean {
  const node = value && unwrapped(value);
  return !!node && (isFunction(node) || node.type === 'ClassExpression');
}
