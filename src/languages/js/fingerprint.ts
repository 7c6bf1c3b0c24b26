// Digests code by its syntax tree, so that layout, comments, quotes and spare parentheses make no difference.
import type { Node } from 'oxc-parser';
import { mixText, NO_FINGERPRINT } from '../../mutants/fingerprint.ts';
import { keyName } from './nodes.ts';

/** The digest of a node without its children. */
export function ownFingerprint(node: Node, key: string): number {
  const name = key === 'key' ? keyName(node) : undefined;
  return name === undefined
    ? mixText(mixText(NO_FINGERPRINT, node.type), detailOf(node))
    : mixText(NO_FINGERPRINT, name);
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
