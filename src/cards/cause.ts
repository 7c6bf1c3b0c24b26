// Works out from the baseline's evidence why the tests missed a mutant.
import type { Effect } from '../mutants/scene.ts';
import { type Evidence, HIDDEN, type Sighting, type Verdict } from '../mutants/verdict.ts';

export type Cause = keyof typeof CAUSES;

export const CAUSES = {
  unreached: 'never reached',
  same: 'reached, but never with a value that makes a difference',
  unchecked: 'it makes a difference, but nothing asserts on that',
  unknown: 'reached; the run does not show whether it made a difference',
};

const MOST_SIGHTINGS = 8;

const ARITHMETIC: Record<string, (left: number, right: number) => number> = {
  '+': (left, right) => left + right,
  '-': (left, right) => left - right,
  '*': (left, right) => left * right,
  '/': (left, right) => left / right,
  '%': (left, right) => left % right,
};

export const isArithmetic = (operator: string): boolean => Object.hasOwn(ARITHMETIC, operator);

export const isComparison = (operator: string): boolean => /^(?:[<>]=?|[=!]=)$/.test(operator);

export function movesBoundary(effect: Effect | undefined): boolean {
  return effect?.kind === 'swapped' && /^[<>]=?$/.test(effect.to) && effect.to[0] === effect.operation.operator[0];
}

/** NaN for anything but a number. */
export function numberIn(shown: string): number {
  return /^-?[\d.]+(?:e[+-]?\d+)?[nNML]?$/i.test(shown) ? Number.parseFloat(shown) : Number.NaN;
}

export function causeOf(effect: Effect | undefined, { status, evidence }: Verdict): Cause {
  if (status === 'NoCoverage') return 'unreached';
  if (evidence?.isUnchanged) return 'same';
  if (!effect) return 'unknown';
  if (alwaysDiffers(effect)) return 'unchecked';
  const { sightings = [], isWhole } = evidence ?? {};
  const answers = sightings.map((sighting) => differs(effect, sighting));
  if (answers.includes(true)) return 'unchecked';
  // Only some values of each kind are kept, so that 2 + 2 and 2 * 2 agree says nothing of the others.
  const isSure = isWhole && sightings.every((sighting) => standsForItsKind(effect, sighting));
  return isSure && answers.length > 0 && !answers.includes(undefined) ? 'same' : 'unknown';
}

function alwaysDiffers(effect: Effect): boolean {
  if (effect.kind === 'swapped') return isComparison(effect.to) && !movesBoundary(effect);
  return effect.kind !== 'forced' && effect.kind !== 'operand';
}

function standsForItsKind(effect: Effect, { left, right }: Sighting): boolean {
  const isSum = effect.kind === 'operand' || (effect.kind === 'swapped' && isArithmetic(effect.to));
  return !isSum || [left, right].some((shown) => [0, 1, -1].includes(numberIn(shown)));
}

/** Whether the mutant would have given another value there. Gives nothing where that cannot be told. */
export function differs(effect: Effect | undefined, sighting: Sighting): boolean | undefined {
  const { result, left, right } = sighting;
  if (!effect || result === HIDDEN) return undefined;
  if (effect.kind === 'forced') return result !== String(effect.to);
  if (alwaysDiffers(effect)) return true;
  const [one, other] = [numberIn(left), numberIn(right)];
  if (Number.isNaN(one) || Number.isNaN(other)) {
    const areTexts = left.startsWith('"') && right.startsWith('"');
    if (!movesBoundary(effect)) return result.startsWith('"') || undefined;
    return areTexts && !(left === right && left.includes('…')) ? left === right : undefined;
  }
  if (effect.kind === 'operand') return numberIn(result) !== numberIn(sighting[effect.kept]);
  if (effect.kind !== 'swapped' || !(movesBoundary(effect) || isArithmetic(effect.to))) return undefined;
  return movesBoundary(effect) ? one === other : numberIn(result) !== ARITHMETIC[effect.to]!(one, other);
}

/**
 * The sightings worth keeping, in an order that does not depend on how the run went. Each test file keeps one that
 * differs, so that the cause can be told again when only some files are run.
 */
export function telling(evidence: Evidence, isDifferent: (sighting: Sighting) => boolean): Evidence {
  const all = evidence.sightings.toSorted((one, other) => (one.file < other.file ? -1 : Number(one.file > other.file)));
  const first = (some: Sighting[], keyOf: (sighting: Sighting) => string): Sighting[] => {
    const keys = new Set<string>();
    return some.filter((sighting) => !keys.has(keyOf(sighting)) && keys.add(keyOf(sighting)));
  };
  const different = first(all.filter(isDifferent), ({ file }) => file);
  const distinct = first([...different, ...all], ({ left, right }) => `${left}\n${right}`).slice(0, MOST_SIGHTINGS);
  return { ...evidence, sightings: [...new Set([...different, ...distinct])] };
}
