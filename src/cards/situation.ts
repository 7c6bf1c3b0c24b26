// Says which values would tell a mutant from the original.
import type { Effect, Operation } from '../mutants/scene.ts';
import type { Sighting } from '../mutants/verdict.ts';
import { differs, isArithmetic, movesBoundary, numberIn } from './cause.ts';

export interface Situation {
  /** The code whose value matters. */
  subject: string;
  /** Such as "age less than 18". Missing for a sum in which no one operand is to blame. */
  wanted: string | undefined;
  /** The same with one value that will do: "age equal to 17". */
  example?: string;
  isSum?: boolean;
}

export const LONGEST_CODE = 50;

/** For each comparison: its words, its opposite, itself with the sides swapped, and the step to a value that meets it. */
const COMPARISONS: Record<string, [words: string, opposite: string, mirror: string, step: number]> = {
  '<': ['less than', '>=', '>', -1],
  '<=': ['at most', '>', '>=', 0],
  '>': ['greater than', '<=', '<', 1],
  '>=': ['at least', '<', '<=', 0],
  '==': ['equal to', '!=', '==', 0],
  '!=': ['other than', '==', '!=', 1],
};

export function brief(code: string): string {
  const line = code.trim().replace(/\s+/g, ' ');
  return line.length > LONGEST_CODE ? `${line.slice(0, LONGEST_CODE - 1)}…` : line;
}

/** Whether the code is a literal, whose value everyone can see. */
export function isFixed(code: string): boolean {
  return /^(?:-?\.?\d[\w.]*|"[^"]*"|'[^']*'|:[^\s()]+|true|false|null|nil|undefined)$/.test(code);
}

const isConstant = (code: string): boolean => isFixed(code) || /^(?:\w+\.)*[A-Z][A-Z\d_]+$/.test(code);
const named = (code: string): string => (/\s/.test(code) && !isFixed(code) ? `\`${brief(code)}\`` : brief(code));

export function situationFor(
  effect: Effect | undefined,
  code: string,
  sightings: readonly Sighting[],
): Situation | undefined {
  if (effect?.kind === 'forced') {
    const { operation, to } = effect;
    const comparison = operation && COMPARISONS[operation.operator];
    if (comparison) return comparing({ ...operation, operator: to ? comparison[1] : operation.operator }, sightings);
    return isFixed(code) ? undefined : { subject: code, wanted: `${named(code)} ${!to}` };
  }
  if (effect?.kind !== 'swapped' && effect?.kind !== 'operand') return undefined;
  if (movesBoundary(effect)) return comparing({ ...effect.operation, operator: '==' }, sightings);
  return isArithmetic(effect.operation.operator) ? computing(effect, sightings) : undefined;
}

function comparing(operation: Operation, sightings: readonly Sighting[]): Situation {
  const isMirrored = isConstant(operation.left) && !isConstant(operation.right);
  const [subject, bound] = isMirrored ? [operation.right, operation.left] : [operation.left, operation.right];
  const [words, , , step] = COMPARISONS[isMirrored ? COMPARISONS[operation.operator]![2] : operation.operator]!;

  const bounds = new Set(sightings.map((sighting) => sighting[isMirrored ? 'left' : 'right']));
  const value = numberIn(isFixed(bound) ? bound : bounds.size === 1 ? [...bounds][0]! : '');
  const isKnown = !Number.isNaN(value);
  const wanted = `${named(subject)} ${words} ${named(bound)}${isKnown && !isFixed(bound) ? ` (${value})` : ''}`;
  const example = isKnown && words !== 'equal to' ? `${named(subject)} equal to ${value + step}` : undefined;
  return { subject, wanted, example };
}

function computing(effect: Effect & { operation: Operation }, sightings: readonly Sighting[]): Situation | undefined {
  const { operation } = effect;
  const free = (['right', 'left'] as const).filter((side) => !isConstant(operation[side]));
  const valuesAt = (side: 'left' | 'right'): string[] => [...new Set(sightings.map((sighting) => sighting[side]))];
  const stuck = free.find(
    (side) => sightings.length > 0 && valuesAt(side).every((shown) => /^(?:0|-?1)(?:\.0)?$/.test(shown)),
  );
  const side = stuck ?? free[0];
  if (!side) return undefined;

  const different = sightings.find((sighting) => differs(effect, sighting));
  const subject = operation[side];
  const spelt = (valueOf: (each: 'left' | 'right') => string, sides = free.toReversed()): string =>
    sides.map((each) => `${named(operation[each])} equal to ${valueOf(each)}`).join(' and ');
  const isUsable = different && free.every((each) => !/…|^\(/.test(different[each]));
  return {
    subject,
    wanted: stuck && `${named(subject)} other than ${valuesAt(stuck).join(' or ')}`,
    example: isUsable ? spelt((each) => different[each]) : spelt((each) => (each === 'left' ? '7' : '3')),
    isSum: true,
  };
}
