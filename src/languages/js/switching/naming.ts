// Keeps the name that an anonymous function or class takes from where it is written, which a conditional would lose.
import { keyName } from '../nodes.ts';
import type { JsSite } from '../sites.ts';

/** A name that only the running program knows, or on which compilers disagree. */
export const UNKNOWN = Symbol('unknown name');

const NAMING_ASSIGNMENTS = new Set(['=', '&&=', '||=', '??=']);

/** Errs towards yes, since `namer` is harmless around any other expression. */
export function mayBeAnonymous(code: string): boolean {
  return /=>|\b(?:function|class)\b/.test(code);
}

export function nameGivenAt({ parent, key }: JsSite): string | typeof UNKNOWN | undefined {
  const node = parent?.node;
  switch (node?.type) {
    case 'VariableDeclarator':
      return node.id.type === 'Identifier' ? node.id.name : undefined;
    case 'AssignmentPattern':
    case 'AssignmentExpression':
      if ('operator' in node && !NAMING_ASSIGNMENTS.has(node.operator)) return undefined;
      if (node.left.type === 'Identifier') return node.left.name;
      return /^(?:MemberExpression|ArrayPattern|ObjectPattern)$/.test(node.left.type) ? undefined : UNKNOWN;
    case 'Property':
    case 'PropertyDefinition':
    case 'AccessorProperty': {
      if (key !== 'value') return undefined;
      if (node.computed) return UNKNOWN;
      const name = keyName(node.key);
      return name === '__proto__' && node.type === 'Property' ? undefined : name;
    }
    case 'ExportDefaultDeclaration':
      return 'default';
    default:
      return undefined;
  }
}

/** The text to put before and after an expression so that, if it is anonymous, it gets this name. */
export function namer(name: string): [before: string, after: string] {
  const key = JSON.stringify(name);
  return [`{${name === '__proto__' ? `[${key}]` : key}: (`, `)}[${key}]`];
}
