// Moves a call towards the boundaries of the comparisons that it reaches.
//
// Each number and each length in the call is a dial. One is turned by a notch; how far the two sides of a comparison
// then move shows where they would meet.
import type { Call, Entry, Reply, Value } from '../engine/calls.ts';
import { isKind, numberOf, type Part, partsOf, replaced, withNumber } from './values.ts';

const MOST_DIALS = 8;
const LONGEST = 120;
const LARGEST = 2 ** 31 - 2;

/** A call with one dial turned by a notch, and what is needed to read the outcome. */
export interface Nudge {
  call: Call;
  dial: Part;
  from: Call;
  gaps: ReadonlyMap<number, number>;
}

/** By slot: how far apart the sides were when they were closest. */
function gapsIn({ seen = [] }: Reply): Map<number, number> {
  const gaps = new Map<number, number>();
  for (const [slot, result, left, right] of seen) {
    if (typeof result !== 'boolean' || typeof left !== 'number' || typeof right !== 'number') continue;
    if (Math.abs(left - right) < Math.abs(gaps.get(slot) ?? Infinity)) gaps.set(slot, left - right);
  }
  return gaps;
}

function readingOf({ value, type }: Part): number | undefined {
  if (typeof value === 'string') return type.kind === 'letter' ? undefined : value.length;
  return isKind(value, 'list') && value.type !== 'set' ? value.items.length || undefined : numberOf(value);
}

function turned(call: Call, { value, path, type }: Part, to: number): Call[] {
  let item: Value | undefined;
  if (numberOf(value) !== undefined) {
    const isFit = Math.abs(to) < LARGEST && (type.kind !== 'whole' || Number.isInteger(to));
    item = isFit ? withNumber(value, to || 0) : undefined;
  } else if (!Number.isInteger(to) || to < 0 || to > LONGEST) item = undefined;
  else if (typeof value === 'string') item = value.padEnd(to, value.at(-1) ?? 'a').slice(0, to);
  else if (isKind(value, 'list'))
    item = { ...value, items: Array.from({ length: to }, (_, at) => value.items[at % value.items.length]!) };
  return item === undefined ? [] : [replaced(call, path, item)];
}

/** `isWanted` says which slots still need a call on their boundary. */
export function nudgesOf(
  from: Call,
  reply: Reply,
  entries: ReadonlyMap<string, Entry>,
  isWanted: (slot: number) => boolean,
): Nudge[] {
  const gaps = new Map([...gapsIn(reply)].filter(([slot]) => isWanted(slot)));
  const dials = gaps.size > 0 ? partsOf(from, entries).filter((part) => readingOf(part) !== undefined) : [];
  return dials
    .toSorted((one, other) => Number(numberOf(one.value) === undefined) - Number(numberOf(other.value) === undefined))
    .slice(0, MOST_DIALS)
    .flatMap((dial) => turned(from, dial, readingOf(dial)! + 1).map((call) => ({ call, dial, from, gaps })));
}

/** The calls on and beside each boundary that the dial moves. */
export function aimedBy({ dial, from, gaps }: Nudge, reply: Reply): Call[] {
  return [...gapsIn(reply)].flatMap(([slot, gap]) => {
    const before = gaps.get(slot);
    if (before === undefined || before === gap) return [];
    const meeting = Number((readingOf(dial)! - before / (gap - before)).toPrecision(10));
    const near = [Math.ceil(meeting) - 1, Math.floor(meeting) + 1];
    return [meeting, ...near].flatMap((to) => turned(from, dial, to));
  });
}

/** Where a text of the call's was compared with another, the calls that have that other in its place. */
export function matchingTexts(
  call: Call,
  { seen = [] }: Reply,
  entries: ReadonlyMap<string, Entry>,
  isWanted: (slot: number) => boolean,
): Call[] {
  const texts = partsOf(call, entries).filter(({ value, type }) => typeof value === 'string' && type.kind !== 'letter');
  return seen.flatMap(([slot, , left, right]) => {
    if (typeof left !== 'string' || typeof right !== 'string' || left === right || !isWanted(slot)) return [];
    return [
      [left, right],
      [right, left],
    ].flatMap(([own, other]) => {
      const part =
        texts.find(({ value }) => value === own) ?? texts.find(({ value }) => own && (value as string).includes(own));
      return part
        ? [
            replaced(
              call,
              part.path,
              (part.value as string).replace(own!, () => other!),
            ),
          ]
        : [];
    });
  });
}
