// What the project's modules offer to `allele suggest`: their exports, and the members of what those give.
import { types } from 'node:util';
import type { Entry, Type } from '../../../../src/engine/calls.ts';

export type Callable = (...args: unknown[]) => unknown;

export interface Offer {
  entry: Entry;
  target: Callable;
  holder: unknown;
}

const ANY: Type = { kind: 'any' };
const { getOwnPropertyDescriptors, getPrototypeOf } = Object;
const { toString } = Function.prototype;

export const offers = new Map<string, Offer>();
/** The names that the sources declare private. */
export const hidden = new Set<string>();
let owners = new WeakMap<object, string>();
let reported = new Set<string>();
let news: Entry[] = [];

export function forgetEntries(): void {
  offers.clear();
  [owners, reported, news] = [new WeakMap(), new Set(), []];
}

export function takeEntries(): Entry[] {
  return news.splice(0);
}

function report(entry: Entry): void {
  if (!reported.has(entry.id)) news.push(entry);
  reported.add(entry.id);
}

export const isPublic = (name: string): boolean => /^[a-z$][\w$]*$/i.test(name) && !hidden.has(name);

/** Its own properties, without running a getter. */
export function membersOf(holder: object): [string, PropertyDescriptor][] {
  return types.isProxy(holder)
    ? []
    : Object.entries(getOwnPropertyDescriptors(holder)).filter(([name]) => isPublic(name));
}

const isBuiltIn = (target: unknown): boolean =>
  typeof target === 'function' && toString.call(target).endsWith('[native code] }');

export function addOffer(file: string, name: string, target: Callable, holder: unknown, parameters?: Type[]): Entry {
  const id = `${file}#${name}`;
  const prototype: object | undefined = target.prototype;
  const isClass =
    prototype && (toString.call(target).startsWith('class') || Object.getOwnPropertyNames(prototype).length > 1);
  if (isClass && !owners.has(prototype)) owners.set(prototype, id);
  const entry: Entry = {
    id,
    kind: isClass ? 'constructor' : 'function',
    file,
    name,
    parameters: parameters ?? parametersOf(target),
    gives: isClass ? { kind: 'object', name: owners.get(prototype) } : undefined,
  };
  offers.set(id, { entry, target, holder });
  report(entry);
  return entry;
}

const parametersOf = (target: Callable): Type[] => Array.from({ length: target.length }, () => ANY);

/** Names the type of an object, and reports its members. A call finds them again by their names. */
export function ownerOf(object: object): string {
  const layers: object[] = [];
  for (let layer = object; layer && !types.isProxy(layer); layer = getPrototypeOf(layer)) {
    if (layer !== object && isBuiltIn(Object.getOwnPropertyDescriptor(layer, 'constructor')?.value)) break;
    layers.push(layer);
  }
  const members = layers.flatMap(membersOf).filter(([name]) => name !== 'constructor');
  const owner = owners.get(layers[1]!) ?? `{${members.map(([name]) => name).slice(0, 8)}}`;
  for (const [name, { value }] of members) {
    const isMethod = typeof value === 'function';
    const [id, kind] = isMethod ? [`${owner}.${name}`, 'method' as const] : [`${owner}:${name}`, 'property' as const];
    report({ id, kind, name, owner, parameters: isMethod ? parametersOf(value) : [] });
  }
  return owner;
}
