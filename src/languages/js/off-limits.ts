// Says which code is never mutated: types, what tools must read literally, and tests that live in the source.
import type { Node } from 'oxc-parser';
import { dottedName, isDirective, isTypeWrapper, unwrapped } from './nodes.ts';

const TYPESCRIPT_WITH_CODE = new Set([
  'TSModuleDeclaration',
  'TSModuleBlock',
  'TSParameterProperty',
  'TSExportAssignment',
]);
const PATH_TAKERS = new Set(['require', 'require.resolve', 'import.meta.resolve', 'import.meta.glob']);
const HOISTED_MOCK = /^(?:vi|vitest|jest)\.(?:mock|unmock|hoisted)$/;

/** Whether `node`, the `key` of `parent`, is to be left alone with all that it holds. */
export function isOffLimits(node: Node, parent: Node, key: string): boolean {
  if ('declare' in node && node.declare) return true;
  if (isImportPath(parent, key)) return true;
  switch (node.type) {
    case 'Decorator':
    case 'ImportDeclaration':
    case 'ExportAllDeclaration':
      return true;
    case 'ExportNamedDeclaration':
      return !node.declaration;
    case 'ExpressionStatement':
      return isDirective(node) || isHoistedMock(node.expression);
    case 'CallExpression':
      return isHoistedMock(node);
    case 'IfStatement':
      return guardsTests(node.test);
    default:
      return node.type.startsWith('TS') && !isTypeWrapper(node) && !TYPESCRIPT_WITH_CODE.has(node.type);
  }
}

function isImportPath(parent: Node, key: string): boolean {
  if (parent.type === 'ImportExpression') return true;
  if (key !== 'arguments') return false;
  if (parent.type === 'CallExpression') return PATH_TAKERS.has(dottedName(parent.callee) ?? '');
  // Bundlers resolve `new URL('./asset', import.meta.url)` as they do an import.
  const base = parent.type === 'NewExpression' && dottedName(parent.callee) === 'URL' && parent.arguments[1];
  return !!base && dottedName(base) === 'import.meta.url';
}

function isHoistedMock(node: Node): boolean {
  return node.type === 'CallExpression' && HOISTED_MOCK.test(dottedName(node.callee) ?? '');
}

function guardsTests(test: Node): boolean {
  const node = unwrapped(test);
  if (node.type !== 'LogicalExpression') return dottedName(node) === 'import.meta.vitest';
  return node.operator === '&&' && (guardsTests(node.left) || guardsTests(node.right));
}
