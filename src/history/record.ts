// Writes a run's verdicts into the snapshots, each with its grounds.
import type { Trail } from '../engine/trail.ts';
import type { Mutant } from '../mutants/mutant.ts';
import { isUndetected, type Verdict } from '../mutants/verdict.ts';
import { EVERYTHING, type Ground } from './grounds.ts';
import { listOfSettings, listOfUnit, namesByFile, type PartNames } from './input-lists.ts';
import { memoize } from '../memoize.ts';
import { definitionOf, keyInSnapshot, type Past } from './past.ts';
import type { Recall } from './recall.ts';
import { save } from './save.ts';

export interface Results {
  trail: Trail;
  verdicts: ReadonlyMap<Mutant, Verdict>;
  /** The part that each entry stands for. */
  partNames: PartNames;
  layout: string;
  typed: string | undefined;
}

/** May be called again as more verdicts come. Does nothing until the baseline has passed. */
export function record(past: Past, recalled: Recall, results: Results): void {
  const { trail, verdicts, layout, typed } = results;
  if (!trail.suite) return;
  const suite = describeSuite(past, results, trail.suite);
  const groundsOf = groundsMaker(past, recalled, results, suite);

  for (const [mutant, verdict] of verdicts) {
    const { mutants } = definitionOf(past, mutant);
    // Such a mutant deserves another try.
    if (verdict.status === 'RuntimeError') {
      mutants.delete(keyInSnapshot(mutant));
      continue;
    }
    const grounds = groundsOf(mutant, verdict);
    const reaching = verdict.status === 'Survived' ? reachingOf(mutant, verdict, recalled) : 0;
    mutants.set(keyInSnapshot(mutant), { status: verdict.status, grounds, fine: { grounds, reaching } });
  }
  const testFiles = trail.suite.testFiles.filter((file) => past.state.isSource(file)).toSorted();
  save(past, { layout, typed, ...suite, testFiles }, [...verdicts.keys(), ...recalled.settled.keys()]);
}

/** The cleared units may or may not have run. */
function reachingOf(mutant: Mutant, { units = [] }: Verdict, { cleared, reachedByCleared }: Recall): number {
  const isCleared = new Set(cleared.get(mutant)?.map(({ unit }) => unit));
  const others = units.filter((unit) => !isCleared.has(unit));
  return Math.max(units.length, others.length + (reachedByCleared.get(mutant) ?? 0));
}

interface Described {
  settings: Ground;
  units: Record<string, Ground>;
}

function describeSuite(
  { state, grounds, suite }: Past,
  { trail, partNames }: Results,
  found: NonNullable<Trail['suite']>,
): Described {
  const { tracked } = trail;
  const names = new Map([...partNames].filter(([entry]) => tracked.has(entry)));
  const units: Record<string, Ground> = {};
  for (const unit of found.units) {
    const seen = trail.units.get(unit);
    const list = seen && (seen.isOpaque ? EVERYTHING : grounds.keep(listOfUnit(seen, names, state)));
    units[unit] = list
      ? grounds.make({ unit, list })
      : (suite?.units[unit] ?? grounds.make({ unit, list: EVERYTHING }));
  }
  if (found.isOpaque) return { units, settings: grounds.make({ list: EVERYTHING }) };

  const seenFiles = new Set(Object.values(units).flatMap(({ list }) => Object.keys(grounds.list(list) ?? {})));
  const globalSetUp = found.testFiles.filter((file) => !seenFiles.has(file) && !found.unitFiles.has(file));
  const list = listOfSettings(state, [...globalSetUp, ...found.reachedOutside], (file) => seenFiles.has(file));
  return { units, settings: grounds.make({ list: grounds.keep(list) }) };
}

function groundsMaker(
  { grounds }: Past,
  { cleared }: Recall,
  { trail, partNames, verdicts }: Results,
  { settings, units }: Described,
): (mutant: Mutant, verdict: Verdict) => readonly Ground[] {
  let everything: Ground[] | undefined;
  const onEverything = (): Ground[] => (everything ??= [grounds.make({ list: EVERYTHING })]);
  const alsoOf = (entries: Iterable<Mutant>): Ground['also'] => {
    const byFile = namesByFile(entries, partNames);
    return Object.keys(byFile).length > 0 ? byFile : undefined;
  };
  const unitFor = memoize((file: string) =>
    memoize((unit: string) =>
      grounds.make({ unit, list: units[unit]!.list, also: alsoOf(trail.units.get(unit)?.withMutants.get(file) ?? []) }),
    ),
  );

  // The mutants of one file that one test kills share a ground, which keeps the snapshot small.
  const keyOf = (mutant: Mutant, { killedBy }: Verdict): string => `${mutant.file}\n${killedBy?.id}`;
  const ranAlone = new Map<string, Set<Mutant>>();
  for (const [mutant, verdict] of verdicts) {
    const { alone, unit } = trail.detections.get(mutant) ?? {};
    const entries = ranAlone.get(keyOf(mutant, verdict)) ?? new Set();
    for (const entry of alone ?? []) if (!trail.units.get(unit!)!.outside.has(entry)) entries.add(entry);
    ranAlone.set(keyOf(mutant, verdict), entries);
  }

  const byOneTest = new Map<string, Ground[]>();
  const NONE: readonly Ground[] = [];
  const passedBy = memoize((file: string) =>
    memoize((earlier: readonly Ground[]): Ground[] => {
      const loaders = Object.keys(units).filter((unit) => grounds.loads(units[unit]!, file));
      const passed = loaders.map((unit) => earlier.find((ground) => ground.unit === unit) ?? unitFor(file)(unit));
      // A file that nothing loads can still gain a test of its own.
      return [settings, ...(loaders.length > 0 ? passed : [grounds.make({ list: grounds.keep({ [file]: 'all' }) })])];
    }),
  );

  return (mutant, verdict) => {
    if (settings.list === EVERYTHING || trail.unobserved.has(mutant)) return onEverything();
    if (isUndetected(verdict.status)) return passedBy(mutant.file)(cleared.get(mutant) ?? NONE);
    const detection =
      verdict.status === 'Killed' || verdict.status === 'Timeout' ? trail.detections.get(mutant) : undefined;
    if (!detection) return onEverything();
    const { unit, alone } = detection;
    if (!alone || !verdict.killedBy) return [settings, unitFor(mutant.file)(unit)];
    const key = keyOf(mutant, verdict);
    const ground = (): Ground =>
      grounds.make({ unit, test: verdict.killedBy!.name, list: units[unit]!.list, also: alsoOf(ranAlone.get(key)!) });
    return byOneTest.get(key) ?? byOneTest.set(key, [settings, ground()]).get(key)!;
  };
}
