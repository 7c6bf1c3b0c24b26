// Carries a shard's part of the snapshots inside its report, so that the run after a merge can reuse the verdicts.
import { currentText } from '../../config/sources.ts';
import type { Report } from '../../reports/report.ts';
import { fineStore } from '../fine-grounds.ts';
import type { Ground, InputList } from '../grounds.ts';
import { decode, encode, type Snapshot, type StoredSnapshot } from '../snapshot.ts';
import { Store, type Suite } from '../store.ts';

/** What comes from one store. */
interface Bag<Snapshots> {
  /** By source file, with the shard's own mutants only. */
  snapshots: Snapshots;
  lists: Record<string, InputList>;
  suite?: Suite;
}

type PackedBag = Bag<Record<string, StoredSnapshot>>;
type OpenBag = Bag<Map<string, Snapshot>>;

/** With the coarse grounds alone, an edit to code that all tests load would have every mutant tried again. */
export type Luggage = Record<'coarse' | 'fine', PackedBag>;
export type Unpacked = Record<keyof Luggage, OpenBag>;

/** Takes from the project's snapshots what lies behind the verdicts in `report`. */
export function pack(root: string, report: Report): Luggage {
  return { coarse: packBag(new Store(root, () => {}), report), fine: packBag(fineStore(root), report) };
}

function packBag(store: Store, { files }: Report): PackedBag {
  const named: Ground[] = [];
  const snapshots: PackedBag['snapshots'] = {};
  for (const [file, { mutants }] of Object.entries(files)) {
    const statuses = new Map(mutants.map(({ id, status }) => [id, status]));
    const own: Snapshot = new Map();
    for (const [name, definition] of store.readSnapshot(file)) {
      const outcomes = [...definition.mutants].filter(([id, { status }]) => statuses.get(id) === status);
      if (outcomes.length > 0) own.set(name, { hash: definition.hash, mutants: new Map(outcomes) });
      for (const grounds of new Set(outcomes.map(([, outcome]) => outcome.grounds))) named.push(...grounds);
    }
    if (own.size > 0) snapshots[file] = encode(own);
  }

  // A shard with no verdict has not looked at the tests.
  const suite = named.length > 0 ? store.readSuite() : undefined;
  if (suite) named.push(suite.settings, ...Object.values(suite.units));
  const lists = [...new Set(named.map(({ list }) => list))].map((id) => [id, store.readList(id)]);
  return { snapshots, lists: Object.fromEntries(lists.filter(([, list]) => list)), suite };
}

/** Throws if the luggage is not whole. */
export function unpack({ coarse, fine }: Luggage): Unpacked {
  return { coarse: openBag(coarse), fine: openBag(fine) };
}

function openBag({ snapshots, lists, suite }: PackedBag): OpenBag {
  if (Object.keys(lists).some((id) => !/^[\da-f]+$/.test(id))) throw new Error('a list has no proper name');
  if (suite && !suite.units) throw new Error('the suite has no units');
  return {
    snapshots: new Map(Object.entries(snapshots).map(([file, stored]) => [file, decode(stored)])),
    lists,
    suite,
  };
}

/** Adds to the project's snapshots. A source that is no longer as `report` has it keeps what it has. */
export function stow(root: string, report: Report, all: readonly Unpacked[], notify: (text: string) => void): void {
  const plain = (text: string | undefined): string | undefined => text?.replaceAll('\r\n', '\n');
  const files = Object.keys(report.files);
  const current = files.filter((file) => plain(currentText(root, file)) === plain(report.files[file]!.source));
  const other = files.find((file) => !current.includes(file));
  if (other) notify(`${other} is not here as the shards had it, so its verdicts do not go into the snapshots.`);
  if (current.length === 0) return;

  const bags = (grain: keyof Luggage): OpenBag[] => all.map((luggage) => luggage[grain]);
  emptyInto(fineStore(root), current, bags('fine'));
  emptyInto(new Store(root, notify), current, bags('coarse'));
}

function emptyInto(store: Store, files: readonly string[], all: readonly OpenBag[]): void {
  for (const { lists } of all) for (const [id, list] of Object.entries(lists)) store.writeList(id, list);
  for (const file of files) {
    const snapshot = store.readSnapshot(file);
    for (const [name, definition] of all.flatMap(({ snapshots }) => [...(snapshots.get(file) ?? [])])) {
      const known = snapshot.get(name);
      if (known?.hash !== definition.hash) snapshot.set(name, definition);
      else for (const [id, outcome] of definition.mutants) known.mutants.set(id, outcome);
    }
    store.writeSnapshot(file, snapshot);
  }
  const suite = all.find((bag) => bag.suite)?.suite;
  if (suite) store.writeSuite(suite);
  store.sweep();
}
