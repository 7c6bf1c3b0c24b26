// Finds the mutants that hold every word of the search: in their file's name, operator, id, code or note.
import { computed, effect, signal } from '@preact/signals';
import { load } from '../backend.ts';
import { partOfRoute } from '../route.ts';
import { catalogue, index } from './catalogue.ts';

const query = partOfRoute('q');
export const terms = computed(() => query.value.q.toLowerCase().split(/\s+/).filter(Boolean));

/** The text of all mutants is large, and is fetched only once someone searches. */
const words = signal<ReadonlyMap<string, string> | undefined>();
const isSearching = computed(() => terms.value.length > 0);
export const awaitsWords = computed(() => isSearching.value && !words.value);

let wordsFor: object | undefined;
effect(() => {
  if (!isSearching.value || index.value.sheets.length === 0 || wordsFor === index.value) return;
  const wanted = (wordsFor = index.value);
  load('words').then(
    (all) => wordsFor === wanted && (words.value = new Map(all)),
    () => (wordsFor = undefined),
  );
});

/** For each row, 1 if it is found. Absent if there is no search. */
export const found = computed((): Uint8Array | undefined => {
  if (!isSearching.value) return undefined;
  const { size, entries, operators } = catalogue.value;
  const result = new Uint8Array(size).fill(1);
  for (const term of terms.value) {
    const namesIt = index.value.operators.map((name) => name.toLowerCase().includes(term));
    for (const { key, file, first, end } of entries) {
      if (file.toLowerCase().includes(term)) continue;
      const text = words.value?.get(key) ?? '';
      const lines = text.includes(term) ? text.split('\n') : [];
      for (let row = first; row < end; row++) {
        if (!namesIt[operators[row]!] && !lines[row - first]?.includes(term)) result[row] = 0;
      }
    }
  }
  return result;
});
