// Works out which earlier verdicts stand, and which tests have to run for the rest.
import { digest } from '../digest.ts';
import type { TestPlan } from '../engine/runner.ts';
import { holds as holdsRange } from '../mutants/edits.ts';
import type { Mutant } from '../mutants/mutant.ts';
import { isUndetected } from '../mutants/verdict.ts';
import { EVERYTHING, type Ground } from './grounds.ts';
import { memoize } from '../memoize.ts';
import { outcomeOf, type Past } from './past.ts';
import type { Outcome } from './snapshot.ts';

export interface Recall {
  /** Verdicts that stand, whatever the tests now do. */
  settled: Map<Mutant, Outcome>;
  /** Undetected mutants that stay so, unless a test that has changed or is new now reaches them. */
  likely: Map<Mutant, Outcome>;
  /** For the undetected, the grounds of the units that are still known to pass with them. */
  cleared: Map<Mutant, readonly Ground[]>;
  /** For survivors: how many of those are sure to reach them, where any is. */
  reachedByCleared: Map<Mutant, number>;
  /** Whether the tests are as the last run left them. */
  isSuiteKnown: boolean;
  needs(unit: string): boolean;
}

/** In a workspace, which runners there are depends on what is mutated. */
export function layoutOf({ state }: Past, { runners }: TestPlan): string {
  return digest([...state.files, ...runners.map(({ name }) => name)].join('\n'));
}

export function recallNothing(): Recall {
  return {
    settled: new Map(),
    likely: new Map(),
    cleared: new Map(),
    reachedByCleared: new Map(),
    isSuiteKnown: false,
    needs: () => true,
  };
}

/** `isPerTest` says that a mutant's verdict depends only on the units that reach it, and not on how they do. */
export function recall(past: Past, mutants: readonly Mutant[], layout: string, isPerTest: boolean): Recall {
  const { grounds, suite } = past;
  const { holds: holding, allHold } = grounds;
  const units = suite && holding(suite.settings) ? Object.entries(suite.units) : undefined;
  const current = new Map(units?.filter(([, ground]) => holding(ground)));
  const isSuiteKnown = current.size === units?.length && suite!.layout === layout;

  const loadersOf = memoize((file: string) =>
    units?.filter(([, ground]) => grounds.loads(ground, file)).map(([unit]) => unit),
  );
  // A ground of no unit, such as the project's settings, underlies those of all units.
  const clearedOf = memoize((set: readonly Ground[]) =>
    set.every((ground) => ground.unit !== undefined || holding(ground))
      ? set.filter((ground) => ground.unit !== undefined && holding(ground))
      : [],
  );
  const unitsOf = memoize((set: readonly Ground[]) => new Set(set.map(({ unit }) => unit)));

  const found = { ...recallNothing(), isSuiteKnown };
  // No test reaches a mutant without entering the part that it lies in.
  const entrantsOf = memoize((file: string) =>
    memoize((part: string | undefined) =>
      loadersOf(file)?.filter((unit) => !part || grounds.mayEnter(suite!.units[unit]!, file, part)),
    ),
  );
  const partOf = (mutant: Mutant): string | undefined =>
    isPerTest ? past.state.outlineOf(mutant.file)?.parts.find((part) => holdsRange(part, mutant))?.name : undefined;
  const needed = new Set<string>();
  for (const mutant of mutants) {
    const known = outcomeOf(past, mutant);
    const outcome = known && { ...known, ...known.fine };
    const holds = outcome !== undefined && allHold(outcome.grounds);
    if (outcome && isUndetected(outcome.status)) {
      found.cleared.set(mutant, clearedOf(outcome.grounds));
      const passed = unitsOf(outcome.grounds);
      const lapsed =
        outcome.grounds.filter(({ unit }) => unit !== undefined).length - found.cleared.get(mutant)!.length;
      if (isPerTest && (outcome.reaching ?? 0) > lapsed) found.reachedByCleared.set(mutant, outcome.reaching! - lapsed);
      const isComplete =
        holds &&
        (outcome.grounds.some(({ list, unit }) => list === EVERYTHING && !unit) ||
          loadersOf(mutant.file)?.every((unit) => passed.has(unit) && current.has(unit)));
      if (isComplete) (isSuiteKnown ? found.settled : found.likely).set(mutant, outcome);
    } else if (holds) found.settled.set(mutant, outcome);
    if (!units || found.settled.has(mutant) || found.likely.has(mutant)) continue;
    // A cleared unit has to run only to show whether it reaches the mutant.
    const isKnown = found.reachedByCleared.has(mutant) || (isPerTest && outcome?.status === 'NoCoverage');
    const spared = isKnown ? unitsOf(found.cleared.get(mutant)!) : undefined;
    for (const unit of entrantsOf(mutant.file)(partOf(mutant))!) if (!spared?.has(unit)) needed.add(unit);
  }
  return { ...found, needs: (unit) => !current.has(unit) || needed.has(unit) };
}
