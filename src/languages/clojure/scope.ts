// What a symbol means at some place in a file.
import { everyItem, headOf, type Item, pairsOf, valueAt } from '../../edn/items.ts';

export const CORE = 'clojure.core';

/** What a file has said so far about its namespace. */
export interface Namespace {
  name: string;
  aliases: Map<string, string>;
  /** The full names of the symbols that are not the core library's. */
  names: Map<string, string>;
  /** Present where the file takes only some of the core library. */
  only?: ReadonlySet<string>;
}

export interface Scope {
  namespace: Namespace;
  locals: ReadonlySet<string>;
}

/** No local or definition can take these names' place at the head of a list. */
const SPECIAL = new Set('if do def let* fn* loop* quote var recur throw try catch finally new set! .'.split(' '));

export function newNamespace(): Namespace {
  return { name: 'user', aliases: new Map(), names: new Map() };
}

/** The symbol's full name, or nothing for a local. A plain symbol that the file does not explain is taken for core's. */
export function resolve({ namespace, locals }: Scope, symbol: string): string | undefined {
  if (SPECIAL.has(symbol)) return `${CORE}/${symbol}`;
  if (locals.has(symbol) || symbol.startsWith('%')) return undefined;
  const [, qualifier, name] = /^([^/]+)\/(.+)$/.exec(symbol) ?? [];
  if (qualifier !== undefined)
    return `${(namespace.aliases.get(qualifier) ?? qualifier).replace(/^cljs\.core$/, CORE)}/${name}`;
  return namespace.names.get(symbol) ?? `${namespace.only?.has(symbol) === false ? namespace.name : CORE}/${symbol}`;
}

/** The name without its namespace, if that is the core library. */
export function inCore(fullName: string | undefined): string | undefined {
  return fullName?.startsWith(`${CORE}/`) ? fullName.slice(CORE.length + 1) : undefined;
}

/** How to write a name of `owner` here: plainly, unless that would mean something else. */
export function spell(scope: Scope, name: string, owner = CORE): string {
  if (resolve(scope, name) === `${owner}/${name}`) return name;
  const [alias] = [...scope.namespace.aliases].find(([, full]) => full === owner) ?? [owner];
  return `${alias}/${name}`;
}

/** The scope inside a binding of these patterns. A core name that is only a default value counts too, which is safe. */
export function binding(scope: Scope, ...patterns: readonly Item[]): Scope {
  const names = patterns.flatMap(everyItem).flatMap(({ kind, text, items }) => {
    if (kind === 'symbol') return [text.replace(/^.+\/(?=.)/, '')];
    const keys = kind === 'map' ? pairsOf(items).filter(([key]) => /[:/]keys$/.test(key.text)) : [];
    return keys.flatMap(([, list]) => list.items.map((key) => key.text.replace(/^:+(?:.+\/)?/, '')));
  });
  return names.length === 0 ? scope : { ...scope, locals: new Set([...scope.locals, ...names]) };
}

/** The namespace once a top-level form has been read. A definition's name holds inside it too. */
export function withForm(namespace: Namespace, form: Item): Namespace {
  const head = headOf(form)?.replace(/^.+\//, '');
  const [, name, ...rest] = form.items;
  if (head === 'ns' && name) return declared(name.text, rest);
  if (head === 'do') return form.items.slice(1).reduce(withForm, namespace);
  if (head === 'require') {
    const next = { ...namespace, aliases: new Map(namespace.aliases), names: new Map(namespace.names) };
    for (const quoted of form.items.slice(1)) if (quoted.items[0]) addLibrary(next, quoted.items[0], '');
    return next;
  }
  if (!name || !head || head === 'defmethod' || !/^(?:def|declare$)/.test(head)) return namespace;
  const others = head === 'declare' ? rest : head === 'defprotocol' ? rest.flatMap(({ items }) => items[0] ?? []) : [];
  const own = [name, ...others].map(({ text }) => [text, `${namespace.name}/${text}`] as const);
  return { ...namespace, names: new Map([...namespace.names, ...own]) };
}

function declared(name: string, clauses: readonly Item[]): Namespace {
  const namespace: Namespace = { ...newNamespace(), name };
  for (const clause of clauses) {
    const [kind, ...items] = clause.items;
    if (kind?.text === ':refer-clojure') {
      const renamed = pairsOf(valueAt({ items }, ':rename')?.items ?? []).map(([from]) => from);
      for (const { text } of [...(valueAt({ items }, ':exclude')?.items ?? []), ...renamed])
        if (!namespace.names.has(text)) namespace.names.set(text, `${name}/${text}`);
      const only = valueAt({ items }, ':only');
      if (only) namespace.only = new Set(only.items.map(({ text }) => text));
    } else if (/^:(?:require|use)(?:-macros)?$/.test(kind?.text ?? '')) {
      for (const library of items) addLibrary(namespace, library, '');
    }
  }
  return namespace;
}

function addLibrary(namespace: Namespace, { items: [first, ...items] }: Item, prefix: string): void {
  if (!first) return;
  const library = prefix + first.text;
  if (items[0] && items[0].kind !== 'keyword') {
    for (const inner of items) addLibrary(namespace, inner, `${library}.`);
    return;
  }
  const alias = valueAt({ items }, ':as');
  if (alias) namespace.aliases.set(alias.text, library);
  for (const key of [':refer', ':only', ':refer-macros'])
    for (const { text } of valueAt({ items }, key)?.items ?? []) namespace.names.set(text, `${library}/${text}`);
  for (const [from, to] of pairsOf(valueAt({ items }, ':rename')?.items ?? []))
    namespace.names.set(to.text, `${library}/${from.text}`);
}
