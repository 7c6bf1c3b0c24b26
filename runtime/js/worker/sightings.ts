// Keeps a few of the values that switched code shows, as evidence for cards. It runs no code of the tests'.
import { types } from 'node:util';
import type { Glimpse, Seen } from '../../../src/engine/trial.ts';

/** A place that is hit more often than this is no longer watched. */
const MOST_LOOKS = 5000;
const LONGEST_TEXT = 200;

const { isArray } = Array;
const { isProxy } = types;
const { isFinite } = Number;
const slice = Function.prototype.call.bind(String.prototype.slice) as (
  text: string,
  from: number,
  to: number,
) => string;

const STAND_INS = {
  object: { text: '{…}' },
  array: { text: '[…]' },
  empty: { text: '[]' },
  function: { text: 'a function' },
  symbol: { text: 'a symbol' },
  undefined: { text: 'undefined' },
  null: { text: 'null' },
};

interface Place {
  looks: number;
  /** By kind: its first sighting, or null once it has had its second. */
  kinds: Record<number, Seen | null | undefined>;
}

let places: Record<number, Place | undefined> = {};
let seen: Seen[] = [];
/** The variables of each global scope in which switched code has run. Jest gives the tests a copy of their own. */
let environments = new Set<object>();
const atStart = { ...process.env };

export function forgetSightings(): void {
  [places, seen] = [{}, []];
}

export function takeSightings(): Seen[] {
  const taken = seen;
  seen = [];
  return taken;
}

export function noteEnvironment(variables: object | undefined): void {
  if (variables) environments.add(variables);
}

export function takeEnvironment(): string[] {
  const values = [atStart, process.env, ...environments].flatMap((variables) => Object.values(variables));
  environments = new Set();
  return [...new Set(values)].filter((value) => typeof value === 'string');
}

export function saw(slot: number, result: unknown, left: unknown, right: unknown): void {
  const place = (places[slot] ??= { looks: 0, kinds: {} });
  if (++place.looks >= MOST_LOOKS) {
    if (place.looks === MOST_LOOKS) seen[seen.length] = [slot];
    return;
  }
  const truth = result === true ? 0 : result === false ? 1 : 2;
  const kind = ((truth * 4 + orderOf(left, right)) * 5 + rankOf(left)) * 5 + rankOf(right);
  const first = place.kinds[kind];
  if (first === null) return;
  const sighting: Seen = [slot, glimpse(result), glimpse(left), glimpse(right)];
  if (first && first[2] === sighting[2] && first[3] === sighting[3]) return;
  place.kinds[kind] = first ? null : sighting;
  seen[seen.length] = sighting;
}

function orderOf(left: unknown, right: unknown): number {
  if (left === right) return 0;
  return typeof left === 'number' && typeof right === 'number' ? (left < right ? 1 : 2) : 3;
}

function rankOf(value: unknown): number {
  return typeof value !== 'number' ? 4 : value === 0 ? 0 : value === 1 ? 1 : value === -1 ? 2 : 3;
}

function glimpse(value: unknown): Glimpse {
  switch (typeof value) {
    case 'boolean':
      return value;
    case 'number':
      return isFinite(value) ? value : { text: `${value}` };
    case 'string':
      return value.length > LONGEST_TEXT ? slice(value, 0, LONGEST_TEXT) : value;
    case 'bigint':
      return { text: `${value}n` };
    case 'object':
      if (value === null) return STAND_INS.null;
      if (isProxy(value) || !isArray(value)) return STAND_INS.object;
      return value.length === 0 ? STAND_INS.empty : STAND_INS.array;
    default:
      return STAND_INS[typeof value as 'function' | 'symbol' | 'undefined'];
  }
}
