// All that says what the page shows, kept in its URL.
import { computed, signal } from '@preact/signals';

const VIEWS = ['overview', 'queue', 'file', 'mutant', 'compare'] as const;
const TEXTS = ['report', 'file', 'id', 'path', 'q', 'all', 'from', 'to'] as const;
export const FACETS = ['status', 'operator', 'tool', 'review'] as const;

export type View = (typeof VIEWS)[number];
export type Facet = (typeof FACETS)[number];

/** `report`, `file` and `id` choose a mutant. `path` narrows to a folder or a file, and `all` shows detected mutants too. */
export type Route = { view: View } & Record<(typeof TEXTS)[number], string> & Record<Facet, string[]>;

export const NO_MUTANT = { report: '', file: '', id: '' };
export const NO_FILTERS = {
  all: '',
  path: '',
  q: '',
  status: [],
  operator: [],
  tool: [],
  review: [],
} satisfies Partial<Route>;

/** Browsers limit how often the URL may be replaced, and a key that is held down repeats faster than that. */
const REPLACE_EVERY_MS = 120;

export const route = signal(parse(location.hash));
// Unlike `hashchange`, this comes as soon as a link is followed, before a late write could undo that.
addEventListener('popstate', () => (route.value = parse(location.hash)));

/** Some fields, as a signal that the other fields leave alone. */
export function partOfRoute<Key extends keyof Route>(...keys: Key[]): { readonly value: Pick<Route, Key> } {
  const text = computed(() => JSON.stringify(route.value, keys));
  return computed(() => JSON.parse(text.value));
}

const surroundings = partOfRoute('view', 'path', 'q', 'all', 'from', 'to', ...FACETS);

/** A link that chooses its own mutant is not drawn again each time that another is chosen. */
export function hrefOf(changes: Partial<Route>): string {
  return print({ ...('id' in changes ? { ...NO_MUTANT, ...surroundings.value } : route.value), ...changes });
}

export function go(changes: Partial<Route>): void {
  writeUrl();
  route.value = { ...route.value, ...changes };
  history.pushState(null, '', print(route.value));
}

let pause: number | undefined;

/** Goes there, and adds no step for the Back button. */
export function adjust(changes: Partial<Route>): void {
  route.value = { ...route.value, ...changes };
  if (pause !== undefined) return;
  writeUrl();
  pause = window.setTimeout(() => {
    pause = undefined;
    writeUrl();
  }, REPLACE_EVERY_MS);
}

function writeUrl(): void {
  if (location.hash !== print(route.value)) history.replaceState(null, '', print(route.value));
}

function parse(hash: string): Route {
  const [, word, query] = /^#?\/?(\w*)\??(.*)/.exec(hash)!;
  const parameters = new URLSearchParams(query);
  return Object.fromEntries([
    ['view', VIEWS.find((view) => view === word) ?? 'overview'],
    ...TEXTS.map((key) => [key, parameters.get(key) ?? '']),
    ...FACETS.map((key) => [key, parameters.getAll(key)]),
  ]);
}

function print({ view, ...fields }: Route): string {
  const pairs = [...TEXTS, ...FACETS].flatMap((key) =>
    [fields[key]].flat().flatMap((each) => (each ? [[key, each]] : [])),
  );
  const query = String(new URLSearchParams(pairs)).replaceAll('%2F', '/');
  return `#/${view}${query && '?'}${query}`;
}
