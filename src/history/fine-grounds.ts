// Grounds come in two grains. The fine ones name the test that killed a mutant and the functions that ran, which spares
// the most work. But those differ from run to run, so they stay on this machine. The snapshots get coarse ones, which
// follow from the project alone: all the code and files that were taken in by each unit that loads the mutant's file.
import { EVERYTHING, type Ground, type Grounds, type Use } from './grounds.ts';
import { memoize } from '../memoize.ts';
import type { Past } from './past.ts';
import type { Snapshot } from './snapshot.ts';
import { FINE_GROUNDS, Store, type Suite } from './store.ts';

/** Losing it costs only time, so nothing is said about damage. */
export const fineStore = (root: string): Store => new Store(root, () => {}, FINE_GROUNDS);

/** Adds this machine's fine grounds to the outcomes that it agrees with, unless the coarse ones are the more recent. */
export function refine({ state, grounds, suite, snapshots }: Past): void {
  const store = fineStore(state.root);
  const isBetter = (fine: readonly Ground[], coarse: readonly Ground[]): boolean =>
    grounds.allHold(fine) || !grounds.allHold(coarse);

  for (const [unit, fine] of Object.entries((suite && store.readSuite())?.units ?? {})) {
    const coarse = suite!.units[unit];
    if (coarse && isBetter([fine], [coarse])) suite!.units[unit] = fine;
  }
  for (const [file, snapshot] of snapshots) {
    for (const [name, { hash, mutants }] of snapshot.size > 0 ? store.readSnapshot(file) : []) {
      const definition = snapshot.get(name);
      for (const [id, { status, grounds: fine, reaching }] of definition?.hash === hash ? mutants : []) {
        const outcome = definition!.mutants.get(id);
        if (outcome?.status === status && isBetter(fine, outcome.grounds)) outcome.fine = { grounds: fine, reaching };
      }
    }
  }
}

/** The snapshot as this machine keeps it. */
export function withFineGrounds(snapshot: Snapshot): Snapshot {
  return new Map(
    [...snapshot].map(([name, { hash, mutants }]) => {
      const outcomes = [...mutants].map(([id, each]) => [id, { ...each, ...each.fine }] as const);
      return [name, { hash, mutants: new Map(outcomes) }];
    }),
  );
}

export interface Coarsened {
  units: Suite['units'];
  /** The coarse grounds of a verdict in `file` whose fine ones hold. Gives nothing if they would leave something out. */
  of(file: string, fine: readonly Ground[]): readonly Ground[] | undefined;
}

/** Every ground of the suite must hold. */
export function coarsen(
  grounds: Grounds,
  { settings, units: fineUnits }: Pick<Suite, 'settings' | 'units'>,
): Coarsened {
  const coarseList = (id: string): string => {
    const uses = Object.entries(grounds.list(id) ?? {});
    const whole = uses.map(([file, use]): [string, Use] => [file, use.includes('|') ? 'code' : use]);
    return id === EVERYTHING ? id : grounds.keep(Object.fromEntries(whole));
  };
  const units = Object.fromEntries(
    Object.entries(fineUnits).map(([unit, { list }]) => [unit, grounds.make({ unit, list: coarseList(list) })]),
  );
  const ofFile = memoize((file: string) => [
    settings,
    ...Object.values(units).filter((ground) => grounds.loads(ground, file)),
  ]);
  // A unit that has run again may no longer list a file that it loaded only with some mutant on.
  const isCovered = memoize(({ unit, list }: Ground): boolean => {
    const now = fineUnits[unit!];
    return (
      !!now && (now.list === list || Object.keys(grounds.list(list) ?? {}).every((file) => grounds.loads(now, file)))
    );
  });
  const ofUnits = memoize((fine: readonly Ground[]) => fine.filter(({ unit }) => unit !== undefined));
  return {
    units,
    of(file, fine) {
      if (ofUnits(fine).length === 0) return fine;
      const isWhole = ofUnits(fine).every((ground) => isCovered(ground) && grounds.loads(units[ground.unit!]!, file));
      return isWhole ? ofFile(file) : undefined;
    },
  };
}
