// Says where a name comes from, if a file has it from `import` or from a `require` at its top level.
import type { Node } from 'oxc-parser';
import { declaredNames } from './names.ts';
import { dottedName, isFunction, isString, keyName, unwrapped } from './nodes.ts';
import { closest, type JsSite, programOf } from './sites.ts';

export interface Binding {
  /** Without `node:`. */
  module: string;
  /** The export's name; `*` for the whole module. */
  imported: string;
  by: 'import' | 'import type' | 'require';
}

const known = new WeakMap<Node, Map<string, Binding>>();

/** By local name, for the site's file. */
export function bindingsOf(site: JsSite): ReadonlyMap<string, Binding> {
  const program = programOf(site);
  if (!known.has(program)) known.set(program, new Map(program.body.flatMap(bindingsIn)));
  return known.get(program)!;
}

export function bindingAt(site: JsSite, name: string): Binding | undefined {
  return isLocal(site, name) ? undefined : bindingsOf(site).get(name);
}

/** Whether a function or a block around the site declares the name. */
export function isLocal(site: JsSite, name: string): boolean {
  return !!closest(site, ({ node }) => declarersIn(node).flatMap(declaredNames).includes(name));
}

/** The module that `require('…')` loads, if the node is such a call. */
export function requiredBy(node: Node): string | undefined {
  const [specifier] = node.type === 'CallExpression' && dottedName(node.callee) === 'require' ? node.arguments : [];
  return specifier && isString(specifier) ? moduleName(specifier.value) : undefined;
}

export function moduleName(specifier: string): string {
  return specifier.replace(/^node:/, '');
}

function declarersIn(node: Node): (Node | null)[] {
  if (isFunction(node)) return [node.id, ...node.params];
  if (node.type === 'BlockStatement') return node.body;
  if (node.type === 'SwitchCase') return node.consequent;
  if (node.type === 'CatchClause') return [node.param];
  if (node.type === 'ForStatement') return [node.init];
  return node.type === 'ForOfStatement' || node.type === 'ForInStatement' ? [node.left] : [];
}

function bindingsIn(node: Node): [string, Binding][] {
  if (node.type === 'ImportDeclaration') {
    return node.specifiers.map((specifier) => {
      const isNamed = specifier.type === 'ImportSpecifier';
      const whole = specifier.type === 'ImportDefaultSpecifier' ? 'default' : '*';
      const isType = node.importKind === 'type' || (isNamed && specifier.importKind === 'type');
      const imported = isNamed ? keyName(specifier.imported)! : whole;
      return [
        specifier.local.name,
        { module: moduleName(node.source.value), imported, by: isType ? 'import type' : 'import' },
      ];
    });
  }
  return (node.type === 'VariableDeclaration' ? node.declarations : []).flatMap(({ id, init }): [string, Binding][] => {
    const module = init && requiredBy(unwrapped(init));
    if (!module) return [];
    if (id.type === 'Identifier') return [[id.name, { module, imported: '*', by: 'require' }]];
    return (id.type === 'ObjectPattern' ? id.properties : []).flatMap((property): [string, Binding][] =>
      property.type === 'Property' && !property.computed && property.value.type === 'Identifier'
        ? [[property.value.name, { module, imported: keyName(property.key)!, by: 'require' }]]
        : [],
    );
  });
}
