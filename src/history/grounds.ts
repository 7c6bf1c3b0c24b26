// The grounds of a verdict: all that could change it, and a digest of how that was. It holds while the digest does.
import { digest } from '../digest.ts';
import { memoize } from '../memoize.ts';
import { isSettingsFile, type ProjectState } from './project-state.ts';

/**
 * How tests depend on a file: on its `text`, on a folder's `listing`, on `all` of a module but its comments, on the
 * `code` in its outline, or on its frame and some parts. Those are named as `those that run while loading|those that run in the tests`.
 */
export type Use = 'text' | 'listing' | 'all' | 'code' | `${string}|${string}`;

/** What one unit depends on, by path. Many grounds share a list, so each is stored once, under its own hash. */
export type InputList = Readonly<Record<string, Use>>;

/** Stands for a list of every file in the project. */
export const EVERYTHING = '*';

export interface Ground {
  /** The unit of tests, where the ground is one unit's. */
  unit?: string;
  /** The one test that the verdict rests on. Of the list's parts, only those that run while loading then count. */
  test?: string;
  list: string;
  /** Further parts, by file. */
  also?: Readonly<Record<string, string>>;
  digest: string;
}

export const namesIn = (text: string | undefined): string[] => text?.split(' ').filter(Boolean) ?? [];

export class Grounds {
  /** By id: those that were read, and those that this run has made. */
  readonly #lists = new Map<string, InputList | undefined>();
  readonly #state: ProjectState;
  readonly #readList: (id: string) => InputList | undefined;
  readonly #settings: string;
  readonly #digests = new Map<string, string>();

  /** `settings` are those of Allele's own that can change a verdict. */
  constructor(state: ProjectState, settings: unknown, readList: (id: string) => InputList | undefined) {
    [this.#state, this.#readList] = [state, readList];
    this.#settings = digest(JSON.stringify([settings, state.files.filter((file) => isSettingsFile(file))]));
  }

  list(id: string): InputList | undefined {
    if (!this.#lists.has(id)) this.#lists.set(id, id === EVERYTHING ? undefined : this.#readList(id));
    return this.#lists.get(id);
  }

  /** Gives the list's id. */
  keep(list: InputList): string {
    const sorted = Object.fromEntries(Object.entries(list).toSorted(([one], [other]) => (one < other ? -1 : 1)));
    const id = digest(JSON.stringify(sorted));
    this.#lists.set(id, sorted);
    return id;
  }

  make(ground: Omit<Ground, 'digest'>): Ground {
    return { ...ground, digest: this.#digestOf(ground) };
  }

  readonly holds = memoize((ground: Ground): boolean => this.#digestOf(ground) === ground.digest);
  readonly allHold = memoize((set: readonly Ground[]): boolean => set.every(this.holds));

  /** Whether the ground's tests may load this file. */
  loads({ list }: Ground, file: string): boolean {
    return list === EVERYTHING || this.list(list)?.[file] !== undefined;
  }

  /** Whether they may run this part of a file that they load. */
  mayEnter({ list }: Ground, file: string, part: string): boolean {
    const use = this.list(list)?.[file];
    return !use?.includes('|') || use.split('|').flatMap(namesIn).includes(part);
  }

  #digestOf({ list: id, test, also = {} }: Omit<Ground, 'digest'>): string {
    if (id === EVERYTHING) return digest(this.#settings + this.#state.hashOfEverything());
    const list = this.list(id);
    if (!list) return 'unknown';
    const key = `${id} ${test === undefined}`;
    if (!this.#digests.has(key)) {
      const hashes = Object.entries(list).map(([file, use]) => this.#hashOf(file, use, test === undefined));
      this.#digests.set(key, digest(this.#settings + hashes.join('\n')));
    }
    const further = Object.entries(also).map(([file, names]) => this.#hashOf(file, `${names}|`, false));
    return digest(this.#digests.get(key)! + further.join('\n'));
  }

  #hashOf(file: string, use: Use, withTests: boolean): string {
    if (use === 'text') return this.#state.hashOfText(file);
    if (use === 'listing') return this.#state.hashOfListing(file);
    const key = `${file}\n${use}\n${withTests}`;
    if (!this.#digests.has(key)) {
      const [loading, inTests] = use.split('|');
      const parts =
        use === 'all' || use === 'code' ? use : new Set([...namesIn(loading), ...(withTests ? namesIn(inTests) : [])]);
      this.#digests.set(key, digest(this.#state.hashOfModule(file, parts)));
    }
    return this.#digests.get(key)!;
  }
}
