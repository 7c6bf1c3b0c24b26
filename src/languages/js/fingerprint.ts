// Digests code by its syntax tree, so that layout, comments, quotes and spare parentheses make no difference.
import type { Node } from 'oxc-parser';
import { keyName } from './nodes.ts';

const FNV_OFFSET = 0x811c9dc5;
const FNV_PRIME = 0x01000193;

/** The digest of a node without its children. */
export function ownFingerprint(node: Node, key: string): number {
  const name = key === 'key' ? keyName(node) : undefined;
  return name === undefined ? mixText(mixText(FNV_OFFSET, node.type), detailOf(node)) : mixText(FNV_OFFSET, name);
}

export function withChild(fingerprint: number, child: number): number {
  return Math.imul(((fingerprint << 5) | (fingerprint >>> 27)) ^ child, FNV_PRIME);
}

/** Whether formatters add and remove such a node at will. */
export function isLayout(node: Node): boolean {
  if (node.type === 'JSXText') return node.value.trim() === '';
  if (node.type !== 'JSXExpressionContainer') return node.type === 'EmptyStatement';
  const { expression } = node;
  return expression.type === 'JSXEmptyExpression' || (expression.type === 'Literal' && expression.value === ' ');
}

function detailOf(node: Node): string {
  switch (node.type) {
    case 'Identifier':
    case 'PrivateIdentifier':
    case 'JSXIdentifier':
      return node.name;
    case 'Literal':
      return 'regex' in node ? node.regex.pattern : typeof node.value + String(node.value);
    case 'TemplateElement':
      return node.value.raw.replaceAll('\r\n', '\n');
    case 'JSXText':
      return node.value.replaceAll(/\s/g, '');
    default:
      return 'operator' in node ? node.operator : '';
  }
}

function mixText(fingerprint: number, text: string): number {
  let mixed = fingerprint;
  for (let index = 0; index < text.length; index++) mixed = Math.imul(mixed ^ text.charCodeAt(index), FNV_PRIME);
  return mixed;
}
