// Says which code is never mutated: types, what tools must read literally, and tests that live in the source.
import type { Node } from 'oxc-parser';
import { dottedName, isDirective, isTypeScriptOnly, unwrapped } from './nodes.ts';

const PATH_TAKERS = /^(?:require(?:\.(?:resolve|context))?|import\.meta\.(?:resolve|glob|globEager|webpackContext))$/;
const MODULE_MOCK =
  /^(?:vi|vitest|jest)\.(?:mock|unmock|doMock|doUnmock|unstable_mockModule|hoisted|(?:require|import)(?:Actual|Mock))$/;

/** Whether `node`, the `key` of `parent`, is to be left alone with all that it holds. */
export function isOffLimits(node: Node, parent: Node, key: string): boolean {
  if ('declare' in node && node.declare) return true;
  if (isImportPath(parent, key)) return true;
  switch (node.type) {
    case 'Decorator':
      // Only the arguments of `@a.b(…)` are ordinary expressions.
      return node.expression.type !== 'CallExpression' || !dottedName(node.expression.callee);
    case 'ImportDeclaration':
    case 'ExportAllDeclaration':
      return true;
    case 'ExportNamedDeclaration':
      return !node.declaration;
    case 'ExpressionStatement':
      return isDirective(node) || isModuleMock(node.expression);
    case 'CallExpression':
      return isModuleMock(node);
    case 'IfStatement':
      return guardsTests(node.test);
    default:
      return isTypeScriptOnly(node);
  }
}

function isImportPath(parent: Node, key: string): boolean {
  if (parent.type === 'ImportExpression') return true;
  if (key !== 'arguments') return false;
  if (parent.type === 'CallExpression') return PATH_TAKERS.test(dottedName(parent.callee) ?? '');
  // Bundlers resolve `new URL('./asset', import.meta.url)` as they do an import.
  const base = parent.type === 'NewExpression' && dottedName(parent.callee) === 'URL' && parent.arguments[1];
  return !!base && dottedName(base) === 'import.meta.url';
}

function isModuleMock(node: Node): boolean {
  return node.type === 'CallExpression' && MODULE_MOCK.test(dottedName(node.callee) ?? '');
}

function guardsTests(test: Node): boolean {
  const node = unwrapped(test);
  if (node.type !== 'LogicalExpression') return dottedName(node) === 'import.meta.vitest';
  return node.operator === '&&' && (guardsTests(node.left) || guardsTests(node.right));
}
