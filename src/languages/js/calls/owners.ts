// Decides whether a call is one on a rule's owner: a type, a module or a namespace.
import path from 'node:path';
import type { Node } from 'oxc-parser';
import { bindingAt, bindingsOf, isLocal, moduleName, requiredBy } from '../bindings.ts';
import { dottedName, type NodeOf, unwrapped } from '../nodes.ts';
import type { JsSite } from '../sites.ts';
import type { TypedCall } from './types.ts';

/** `Array`, `rxjs.Observable`, `./src/cart.Cart`, `lodash` or `Math`. */
export interface Owner {
  name: string;
  /** Present if the name ends in a word with a capital. */
  type: string | undefined;
  /** The module before that word. */
  from: string | undefined;
}

const JVM_CLASS = /^(?:[a-z]\w*\.){2,}[A-Z][\w$.]*$/;
const LITERALS: Partial<Record<Node['type'], string>> = { ArrayExpression: 'Array', TemplateLiteral: 'String' };

export function ownerNamed(written: string): Owner | undefined {
  if (JVM_CLASS.test(written)) return undefined;
  const name = moduleName(written);
  const [, from, type] = /^(?:([^A-Z].*?)[.#])?(?:[A-Z][\w$]*\.)*([A-Z][\w$]*)$/.exec(name) ?? [];
  return { name, type, from };
}

/** Whether the specifier, written in the site's file, leads to the module or into it. */
export function isModuleOf(module: string, specifier: string, { source }: JsSite): boolean {
  const target = specifier.startsWith('.')
    ? `./${path.posix.join(path.posix.dirname(source.file), specifier)}`
    : specifier;
  return `${stemOf(target)}/`.startsWith(`${stemOf(module)}/`);
}

function stemOf(module: string): string {
  return module.startsWith('.') ? module.replace(/(?:\/index)?(?:\.d)?\.[cm]?[jt]sx?$/, '') : module;
}

/** `static` if the call's object is the owner itself, and `instance` if it is a value of that type. */
export function ownership(
  owners: readonly Owner[],
  site: JsSite,
  { object, property }: NodeOf<'MemberExpression'> & { property: { name: string } },
  typed: TypedCall | undefined,
): 'static' | 'instance' | undefined {
  if (owners.some((owner) => isOwnerItself(owner, site, unwrapped(object)))) return 'static';
  const isInstance = ({ type, from }: Owner): boolean => {
    if (type === undefined) return false;
    if (!typed) return mayBeInstance(type, site, unwrapped(object), property.name) && (!from || uses(site, from));
    const isFrom = (modules: readonly string[]): boolean =>
      !from ||
      modules.some((module) => `${stemOf(module)}/`.startsWith(`${stemOf(from)}/`) || from.startsWith(`${module}/`));
    return typed.owners.some(({ name, modules }) => [type, `Readonly${type}`].includes(name) && isFrom(modules));
  };
  return owners.some(isInstance) ? 'instance' : undefined;
}

function isOwnerItself({ name, type, from }: Owner, site: JsSite, object: Node): boolean {
  const written = dottedName(object) ?? '';
  const binding = bindingAt(site, written);
  const module = binding?.module ?? requiredBy(object);
  if (module && isModuleOf(name, module, site)) return true;
  if (!from) return (binding?.imported === name || written === name) && !isLocal(site, written);
  return !!module && isModuleOf(from, module, site) && [binding?.imported, written].includes(type);
}

/** With no types to ask, only what the object plainly is can rule it out. */
function mayBeInstance(type: string, site: JsSite, object: Node, method: string): boolean {
  if (isStaticOnly(type, method)) return false;
  if (object.type === 'Literal') return ('regex' in object ? 'RegExp' : object.value?.constructor.name) === type;
  const made = LITERALS[object.type] ?? (object.type === 'NewExpression' ? dottedName(object.callee) : undefined);
  if (made && globalNamed(made)) return made === type;
  const name = dottedName(object) ?? '';
  const isGlobalNamespace = /^[A-Z]|^console$/.test(name) && !!globalNamed(name) && !isLocal(site, name);
  return !isGlobalNamespace && bindingAt(site, name)?.imported !== '*';
}

/** As `Promise.all` and `Math.abs` are. */
export function isStaticOnly(type: string, method: string): boolean {
  const builtIn = globalNamed(type);
  return !!builtIn && method in builtIn && !(builtIn.prototype && method in builtIn.prototype);
}

function globalNamed(name: string): { prototype?: object } | undefined {
  const value: unknown = Object.hasOwn(globalThis, name) && Reflect.get(globalThis, name);
  return Object(value) === value ? (value as object) : undefined;
}

function uses(site: JsSite, module: string): boolean {
  const specifiers = [...bindingsOf(site).values()].map((binding) => binding.module);
  return [`./${path.posix.basename(site.source.file)}`, ...specifiers].some((each) => isModuleOf(module, each, site));
}
