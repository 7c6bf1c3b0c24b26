// What a report says about one undetected mutant, beyond its status.
import type { Mutant } from '../mutants/mutant.ts';
import type { Effect } from '../mutants/scene.ts';
import type { Evidence, Verdict } from '../mutants/verdict.ts';
import { type Cause, causeOf, differs, telling } from './cause.ts';
import { valuesIn, wordsFor } from './wording.ts';

/** Kept in the report as a mutant's `card`. All of its text is plain, and may hold the project's own code. */
export interface CardFacts {
  cause: Cause;
  /** The gap in the tests. */
  headline: string;
  /** What the line now does. */
  changed: string;
  /** The test to write. */
  help: string;
  /** Some of the values that the tests brought here, by the code that had them. */
  values: { code: string; seen: string[] }[];
  /** What `cause` and `values` rest on. */
  evidence?: Evidence;
  definition: string;
  /** How much the mutant says about the tests, from 0 to 100. */
  weight: number;
  /** Whether it takes away all the code in its range, so that survivors in there have the same cause. */
  covers?: true;
  commands: { recheck: string; suggest: string; ignore: string };
}

/** Without them, a recheck would not find the mutant, or would test it in another way. */
export interface Flags {
  operators: readonly string[];
  runner?: string;
}

const WEIGHTS: Record<Effect['kind'] | 'other', number> = {
  body: 90,
  swapped: 60,
  operand: 60,
  forced: 50,
  removed: 45,
  other: 35,
  replaced: 20,
};

/** `code` is the text that the mutant replaces. */
export function writeCard(mutant: Mutant, code: string, verdict: Verdict, flags: Flags): CardFacts {
  const effect = mutant.scene?.effect;
  const cause = causeOf(mutant.scene?.isDeferred ? undefined : effect, verdict);
  const evidence = verdict.evidence && telling(verdict.evidence, (sighting) => differs(effect, sighting) === true);
  const sightings = evidence?.sightings ?? [];
  // A known value to test is the quickest gap to close, and a table's entry the least likely to be a gap at all.
  const weight = WEIGHTS[effect?.kind ?? 'other'] + (cause === 'same' ? 10 : 0) - (verdict.static ? 10 : 0);
  return {
    cause,
    ...wordsFor({ mutant, code: mutant.scene?.code ?? code, cause, sightings }),
    values: valuesIn(effect, code, sightings),
    evidence,
    definition: mutant.definition,
    weight,
    covers:
      effect?.kind === 'body' || effect?.kind === 'removed' || /^(?:\{\}|\[\])$/.test(mutant.replacement) || undefined,
    commands: commandsFor(mutant.id, flags),
  };
}

export function commandsFor(id: string, { operators, runner }: Flags): CardFacts['commands'] {
  const flags = [
    /^(?:defaults)?$/.test(operators.join()) ? '' : ` --operators=${quoted(operators.join(','))}`,
    runner === undefined ? '' : ` --runner ${quoted(runner)}`,
  ];
  return {
    recheck: `allele --mutation ${quoted(id)}${flags.join('')}`,
    suggest: `allele suggest ${quoted(id)}`,
    ignore: `allele ignore ${quoted(id)} --reason "why"`,
  };
}

/** As one word of a shell's command line. */
export function quoted(word: string): string {
  return /^[\w,./-]+$/.test(word) ? word : `'${word.replaceAll("'", String.raw`'\''`)}'`;
}
