// Stores what is known of the mutants and the tests, in both grains.
import type { Mutant } from '../mutants/mutant.ts';
import { coarsen, fineStore, withFineGrounds } from './fine-grounds.ts';
import type { Ground } from './grounds.ts';
import { definitionOf, keyInSnapshot, outcomeOf, type Past } from './past.ts';
import type { Snapshot } from './snapshot.ts';
import type { Store, Suite } from './store.ts';

/** The fine grounds of `suite`, and of the outcomes of the `current` mutants, must hold. */
export function save(past: Past, suite: Suite, current: Iterable<Mutant>): void {
  const coarse = coarsen(past.grounds, suite);
  const files = new Set<string>();
  for (const mutant of current) {
    files.add(mutant.file);
    const outcome = outcomeOf(past, mutant);
    if (!outcome) continue;
    const fine = outcome.fine ?? { grounds: outcome.grounds };
    const grounds = coarse.of(mutant.file, fine.grounds) ?? fine.grounds;
    definitionOf(past, mutant).mutants.set(keyInSnapshot(mutant), { status: outcome.status, grounds, fine });
  }
  const snapshots = [...files].map((file) => [file, past.snapshots.get(file)!] as const);
  const fineSnapshots = snapshots.map(([file, snapshot]) => [file, withFineGrounds(snapshot)] as const);
  write(past, fineStore(past.state.root), suite, fineSnapshots);
  write(past, past.store, { ...suite, units: coarse.units }, snapshots);
}

function write({ grounds }: Past, store: Store, suite: Suite, snapshots: (readonly [string, Snapshot])[]): void {
  const sets = new Set<readonly Ground[]>([[suite.settings, ...Object.values(suite.units)]]);
  for (const [, snapshot] of snapshots) {
    for (const { mutants } of snapshot.values()) for (const outcome of mutants.values()) sets.add(outcome.grounds);
  }
  // The lists go first, so that no snapshot ever names one that is not there.
  for (const id of new Set([...sets].flatMap((set) => set.map(({ list }) => list)))) {
    const list = grounds.list(id);
    if (list) store.writeList(id, list);
  }
  for (const [file, snapshot] of snapshots) store.writeSnapshot(file, snapshot);
  store.writeSuite(suite);
}

/** Removes what nothing needs any more. */
export function sweep({ store, state }: Past): void {
  for (const each of [store, fineStore(state.root)]) each.sweep();
}
