// What is kept of one source file's verdicts, and its stored form.
import { digest } from '../digest.ts';
import type { Status } from '../mutants/verdict.ts';
import type { Ground } from './grounds.ts';

export interface Outcome {
  status: Status;
  /** The project's settings, then the units that load the mutant's file. */
  grounds: readonly Ground[];
  /** The same in a finer grain, and for a detected mutant only the unit that detected it. Stored apart. */
  fine?: Pick<Outcome, 'grounds' | 'reaching'>;
  /** At least so many units reach a survivor. Stored only with the fine grounds. */
  reaching?: number;
}

export interface Definition {
  hash: string;
  /** Whether its mutants are set aside for as long as it has this hash. */
  accepted?: boolean;
  mutants: Map<string, Outcome>;
}

export type Snapshot = Map<string, Definition>;

export interface StoredSnapshot {
  grounds: Record<string, Ground>;
  /** Sets of grounds, as their keys with spaces between. */
  sets: Record<string, string>;
  /** A mutant's entry is its status and the key of its set. */
  definitions: Record<string, { hash: string; accepted?: boolean; mutants: Record<string, string> }>;
}

const STATUSES = new Set(['Killed', 'Timeout', 'Survived', 'NoCoverage', 'CompileError', 'Ignored']);

export function sorted<Value>(entries: Iterable<readonly [string, Value]>): Record<string, Value> {
  return Object.fromEntries([...entries].toSorted(([one], [other]) => (one < other ? -1 : 1)));
}

/** Gives values keys that come from their names, so that a line stays as it is when only a digest changes. */
function keyring<Value>(): { keyOf(name: string, value: Value): string; all(): Record<string, Value> } {
  const keys = new Map<string, string>();
  const values = new Map<string, Value>();
  return {
    keyOf(name, value) {
      const text = JSON.stringify(value);
      for (let turn = 0; !keys.has(text); turn++) {
        const key = `k${digest(`${name} ${turn}`, 5)}`;
        if (values.has(key)) continue;
        keys.set(text, key);
        values.set(key, value);
      }
      return keys.get(text)!;
    },
    all: () => sorted(values),
  };
}

export function encode(snapshot: Snapshot): StoredSnapshot {
  const grounds = keyring<Ground>();
  const sets = keyring<string>();
  const setKeys = new Map<readonly Ground[], string>();
  const entryOf = ({ status, grounds: own, reaching }: Outcome): string => {
    if (!setKeys.has(own)) {
      const keys = own
        .map((ground) => grounds.keyOf(`${ground.unit} ${ground.test}`, ground))
        .toSorted()
        .join(' ');
      // The first set, which is as a rule the only one, keeps its key when units come and go.
      setKeys.set(own, sets.keyOf(setKeys.size === 0 ? '' : keys, keys));
    }
    return `${status} ${setKeys.get(own)}${reaching ? ` ${reaching}` : ''}`;
  };
  const definitions = Object.entries(sorted(snapshot)).map(([name, { hash, accepted, mutants }]) => {
    const entries = Object.entries(sorted(mutants)).map(([id, outcome]) => [id, entryOf(outcome)]);
    return [name, { hash, accepted, mutants: Object.fromEntries(entries) }];
  });
  return { definitions: Object.fromEntries(definitions), sets: sets.all(), grounds: grounds.all() };
}

/** Throws if the stored form is not whole. */
export function decode({ grounds, sets, definitions }: StoredSnapshot): Snapshot {
  const resolved = new Map(
    Object.entries(sets).map(([key, keys]) => [key, keys.split(' ').map((each) => checked(grounds[each]))]),
  );
  const outcomeOf = (entry: string): Outcome => {
    const [status, set, reaching = 0] = entry.split(' ') as [Status, string, string?];
    if (!STATUSES.has(status) || !resolved.has(set)) throw new Error(`"${entry}" is no outcome`);
    return { status, grounds: resolved.get(set)!, reaching: Number(reaching) };
  };
  return new Map(
    Object.entries(definitions).map(([name, { hash, accepted, mutants }]) => [
      name,
      { hash, accepted, mutants: new Map(Object.entries(mutants).map(([id, entry]) => [id, outcomeOf(entry)])) },
    ]),
  );
}

export function checked(ground: Ground | undefined): Ground {
  const texts = [ground?.list, ground?.digest, ...Object.values(ground?.also ?? {})];
  if (!ground || texts.some((text) => typeof text !== 'string')) throw new Error('a ground is missing');
  return ground;
}
