// Turns JavaScript's values into those that the engine knows, and back. No getter runs.
import { types } from 'node:util';
import type { Atom, Value } from '../../../../src/engine/calls.ts';

const MOST_PARTS = 400;
const LONGEST_TEXT = 2000;
const { getOwnPropertyDescriptor, getPrototypeOf, keys: keysOf } = Object;

const atom = (type: string, text: string): Atom => ({ kind: 'atom', type, text });

/**
 * Gives nothing for what is no data, or too much of it. `other` may stand in for a function or an object of a class;
 * with it, a property that is no data is left out.
 */
export function describe(root: unknown, other?: (value: object) => Value | undefined): Value | undefined {
  let left = MOST_PARTS;

  function all(values: unknown[]): Value[] | undefined {
    const items = values.length > left ? [undefined] : values.map(visit);
    return items.includes(undefined) ? undefined : (items as Value[]);
  }

  function visit(value: unknown): Value | undefined {
    if (--left < 0 || typeof value === 'symbol') return undefined;
    if (value === null || typeof value === 'boolean') return value;
    if (typeof value === 'string') return value.length > LONGEST_TEXT ? undefined : value;
    if (value === undefined) return atom('undefined', 'undefined');
    if (typeof value === 'bigint') return atom('bigint', `${value}n`);
    if (typeof value === 'number')
      return Object.is(value, -0) ? atom('number', '-0') : Number.isFinite(value) ? value : atom('number', `${value}`);
    if (typeof value === 'function' || types.isProxy(value)) return other?.(value);
    return visitObject(value) ?? other?.(value);
  }

  function visitObject(value: object): Value | undefined {
    const prototype = getPrototypeOf(value);
    const isPlain = !prototype || !getPrototypeOf(prototype);
    // In any realm, a built-in class is the one whose prototype lies right on Object's.
    if (!isPlain && getPrototypeOf(getPrototypeOf(prototype))) return undefined;
    if (types.isDate(value)) return atom('date', `new Date(${JSON.stringify(Date.prototype.toJSON.call(value))})`);
    if (types.isRegExp(value)) return atom('pattern', RegExp.prototype.toString.call(value));
    if (Array.isArray(value) || types.isSet(value)) {
      const isArray = Array.isArray(value);
      if (isArray && value.length > left) return undefined;
      const items = all(
        isArray
          ? Array.from({ length: value.length }, (_, at) => own(value, `${at}`))
          : [...Set.prototype.values.call(value)],
      );
      return items && { kind: 'list', type: isArray ? 'array' : 'set', items };
    }
    if (types.isMap(value)) {
      const [keys, items] = [all([...Map.prototype.keys.call(value)]), all([...Map.prototype.values.call(value)])];
      return keys && items && { kind: 'table', type: 'map', keys, items };
    }
    if (!isPlain) return undefined;
    const pairs = keysOf(value).map((key) => [key, visit(own(value, key))] as const);
    const kept = pairs.filter(([, item]) => item !== undefined);
    if (left < 0 || (kept.length < pairs.length && !other)) return undefined;
    return { kind: 'table', type: 'object', keys: kept.map(([key]) => key), items: kept.map(([, item]) => item!) };
  }

  return visit(root);
}

/** A symbol, which is no data, stands for a getter's value. */
function own(holder: object, key: string): unknown {
  const property = getOwnPropertyDescriptor(holder, key);
  return property?.get ? Symbol.iterator : property?.value;
}

/** `items` are the value's own, already built. The result belongs to `realm`, as a test's literal would. */
export function build(value: Value, items: unknown[], realm: typeof globalThis): unknown {
  if (value === null || typeof value !== 'object') return value;
  if (value.kind === 'atom') return new realm.Function(`return ${value.text}`)();
  if (value.kind === 'list') return value.type === 'set' ? new realm.Set(items) : realm.Array.from(items);
  if (value.kind !== 'table') return undefined;
  const pairs = value.keys.map((key, at) => [build(key, [], realm), items[at]] as [string, unknown]);
  return value.type === 'map' ? new realm.Map(pairs) : realm.Object.fromEntries(pairs);
}
