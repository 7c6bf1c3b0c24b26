// Takes the exports that modules offer and, while the tests run, notes the calls that are made to them.
import { types } from 'node:util';
import type { Call, Heard, Value } from '../../../../src/engine/calls.ts';
import type { Offered } from '../../switchboard-contract.ts';
import { currentTest } from '../meter.ts';
import { addOffer, type Callable, hidden, membersOf, ownerOf } from './entries.ts';
import { describe } from './values.ts';

/** For each entry: so many calls from the tests, and so many from the project's own code. */
const MOST_HEARD = [300, 30] as const;
const MOST_LOOKS = 2000;
const MOST_STEPS = 6;
const SOME_FUNCTION: Value = { kind: 'atom', type: 'function', text: '(x) => x' };

let heard: Map<string, Heard> | undefined;
let counts = new Map<string, { looks: number; kept: number }>();
let depth = 0;
/** How the tests made each of their objects. */
const recipes = new WeakMap<object, Call>();
export let realm = globalThis;

export function startListening(isWanted: boolean): void {
  [heard, counts, depth] = [isWanted ? new Map() : undefined, new Map(), 0];
}

export function takeHeard(): Heard[] | undefined {
  const taken = heard && [...heard.values()];
  heard = undefined;
  return taken;
}

const isObject = (value: unknown): value is object => Object(value) === value;

export function offer(
  { file, name, parameters, privates }: Offered,
  value: unknown,
  scope: typeof globalThis,
): unknown {
  realm = scope;
  for (const each of privates ?? []) hidden.add(each);
  if (!isObject(value) || Array.isArray(value)) return value;
  const patch = (
    holder: object,
    idOf: (key: string, target: Callable) => (self: unknown) => string | undefined,
    isMember: boolean,
  ): void => {
    for (const [key, { value: target }] of membersOf(holder)) {
      if (typeof target !== 'function' || key === 'constructor') continue;
      const id = idOf(key, target);
      if (heard) Reflect.set(holder, key, listener(target, id, isMember));
    }
  };
  patch(
    value,
    (key, target) => {
      const { id } = addOffer(file, `${name}.${key}`, target, value);
      return () => id;
    },
    false,
  );
  if (typeof value !== 'function') return value;

  const { id, kind } = addOffer(file, name, value as Callable, undefined, parameters);
  if (kind === 'constructor' && heard)
    patch(
      value.prototype,
      (key) => (self) => (isObject(self) && recipes.has(self) ? `${ownerOf(self)}.${key}` : undefined),
      true,
    );
  return heard ? listener(value as Callable, () => id, false) : value;
}

function listener(original: Callable, idOf: (self: unknown) => string | undefined, isMember: boolean): Callable {
  function around(self: unknown, args: unknown[], run: () => unknown): unknown {
    const isInner = depth > 0;
    const call = heard && note(idOf(self), isMember ? [self, ...args] : args, isInner);
    depth++;
    try {
      const result = run();
      if (call && !isInner) remember(call, isMember ? (self as object) : undefined, result);
      return result;
    } finally {
      depth--;
    }
  }
  const proxy: Callable = new Proxy(original, {
    apply: (target, self, args) => around(self, args, () => Reflect.apply(target, self, args)),
    construct: (target, args, meant) =>
      around(undefined, args, () => Reflect.construct(target, args, meant === proxy ? target : meant)) as object,
  });
  return proxy;
}

function note(entry: string | undefined, args: unknown[], isInner: boolean): Call | undefined {
  if (entry === undefined) return undefined;
  const count = counts.get(entry + isInner) ?? { looks: 0, kept: 0 };
  counts.set(entry + isInner, count);
  if (count.looks++ >= MOST_LOOKS || count.kept >= MOST_HEARD[isInner ? 1 : 0]) return undefined;
  const given = args.slice(0, args.findLastIndex((arg) => arg !== undefined) + 1);
  const items = given.map(
    (arg) =>
      (isObject(arg) && recipes.get(arg)) ||
      (typeof arg === 'function' ? SOME_FUNCTION : describe(arg, (value) => recipes.get(value))),
  );
  if (items.includes(undefined)) return undefined;
  const call: Call = { kind: 'call', entry, items: items as Value[] };
  const key = JSON.stringify(call);
  if (heard!.get(key)?.isInner === false || (isInner && heard!.has(key))) return call;
  heard!.set(key, { test: currentTest(), call, isInner });
  count.kept++;
  return call;
}

function remember(call: Call, self: object | undefined, result: unknown): void {
  const made = self && recipes.get(self);
  if (made && (made.steps?.length ?? 0) < MOST_STEPS)
    recipes.set(self, { ...made, steps: [...(made.steps ?? []), { ...call, items: call.items.slice(1) }] });
  if (isObject(result) && result !== self && !types.isPromise(result) && describe(result) === undefined)
    recipes.set(result, call);
}
