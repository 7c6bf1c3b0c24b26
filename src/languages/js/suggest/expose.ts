// Has a module hand each of its exports to the switchboard, which may put a listener in its place.
import MagicString from 'magic-string';
import type { Node } from 'oxc-parser';
import type { Type } from '../../../engine/calls.ts';
import type { SourceText } from '../../../mutants/mutant.ts';
import { isComponent, isPage } from '../markup.ts';
import { isDirective, isFunction, keyName, unwrapped } from '../nodes.ts';
import { scriptsOf } from '../scripts.ts';
import { addNoCheck } from '../switching/no-check.ts';
import { createPrelude } from '../switching/prelude.ts';

const PRIVATE = /\b(?:private|protected)\s+(?:(?:static|readonly|override|async|get|set)\s+)*([\w$]+)/g;
const KINDS: Record<string, Type['kind']> = {
  TSNumberKeyword: 'fraction',
  TSStringKeyword: 'text',
  TSBooleanKeyword: 'boolean',
  number: 'fraction',
  string: 'text',
  boolean: 'boolean',
};

export function expose(source: SourceText): string {
  if (isPage(source.file) || isComponent(source.file)) return source.text;
  const script = scriptsOf(source)[0]!;
  const { body } = script.program;
  const code = new MagicString(source.text);
  const prelude = createPrelude(script);
  const privates = Array.from(source.text.matchAll(PRIVATE), (match) => match[1]!);
  const opening = (name: string, node?: Node): string =>
    `${prelude.hooks('offer')}(${JSON.stringify({ file: source.file, name, parameters: node && parametersOf(node), privates })}, `;
  const wrap = (name: string, node: Node, after = ''): void =>
    void code.appendRight(node.start, opening(name, node)).appendLeft(node.end, `)${after}`);

  const exported = exportsOf(body);
  for (const statement of body) {
    const isDefault = statement.type === 'ExportDefaultDeclaration';
    const node = isDefault || statement.type === 'ExportNamedDeclaration' ? statement.declaration : statement;
    if (!node || ('declare' in node && node.declare)) continue;
    const nameOf = (local: string): string | undefined =>
      isDefault ? 'default' : node === statement ? exported.get(local) : local;
    if (node.type === 'VariableDeclaration') {
      for (const { id, init } of node.declarations) {
        const name = id.type === 'Identifier' ? nameOf(id.name) : undefined;
        if (name && init) wrap(name, init);
      }
    } else if (node.type === 'FunctionDeclaration' || node.type === 'ClassDeclaration') {
      const local = node.id?.name;
      const name = nameOf(local ?? '');
      // A function can be used ahead of its declaration, and a class cannot.
      const at = node.type === 'ClassDeclaration' ? statement.end : body.find((each) => !isDirective(each))!.start;
      if (name && local) code.appendRight(at, `;${local} = ${opening(name, node)}${local});`);
      else if (name) wrap(name, node, ';');
    } else if (isDefault && node.type !== 'Identifier' && !/^TS\w+(?:Declaration|Function)$/.test(node.type))
      wrap('default', node);
  }
  const isModule = body.some(({ type }) => type.startsWith('Export'));
  if (!isModule && /\bexports\b/.test(source.text))
    code.append(`\n;if (typeof module === "object") module.exports = ${opening('module.exports')}module.exports);`);
  if (!code.hasChanged()) return source.text;

  const exposed = { file: source.file, text: `${code}\n${prelude.declarations()}` };
  const unchecked = new MagicString(exposed.text);
  addNoCheck(unchecked, scriptsOf(exposed)[0]!.program);
  return unchecked.toString();
}

/** By local name, for the declarations that are exported by a statement of their own. */
function exportsOf(body: readonly Node[]): Map<string, string> {
  const names = new Map<string, string>();
  for (const node of body) {
    if (node.type === 'ExportDefaultDeclaration' && node.declaration.type === 'Identifier')
      names.set(node.declaration.name, 'default');
    if (node.type !== 'ExportNamedDeclaration' || node.source) continue;
    for (const { local, exported } of node.specifiers) names.set(keyName(local)!, keyName(exported)!);
  }
  return names;
}

/** As far as annotations and default values tell. */
function parametersOf(written: Node): Type[] | undefined {
  const node = unwrapped(written);
  if (!isFunction(node)) return undefined;
  const named = node.params.filter(
    (each) => each.type !== 'RestElement' && !(each.type === 'Identifier' && each.name === 'this'),
  );
  return named.map((parameter): Type => {
    const pattern = parameter.type === 'AssignmentPattern' ? parameter.left : parameter;
    const annotation = (pattern as { typeAnnotation?: { typeAnnotation: Node } | null }).typeAnnotation?.typeAnnotation;
    if (annotation) return typeOf(annotation);
    const usual =
      parameter.type === 'AssignmentPattern' && parameter.right.type === 'Literal' ? typeof parameter.right.value : '';
    return pattern.type === 'ObjectPattern' ? { kind: 'table', name: 'object' } : { kind: KINDS[usual] ?? 'any' };
  });
}

function typeOf(node: Node): Type {
  if (node.type === 'TSTypeOperator') return typeOf(node.typeAnnotation);
  if (node.type === 'TSArrayType') return { kind: 'list', name: 'array', of: [typeOf(node.elementType)] };
  return { kind: KINDS[node.type] ?? 'any' };
}
