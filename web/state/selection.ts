// The file and the mutant that the URL chooses, and moving on from there.
import { computed } from '@preact/signals';
import { sheetKey } from '../../src/review/protocol.ts';
import { adjust, partOfRoute } from '../route.ts';
import { catalogue, type Entry, index, routeToRow, rowOf } from './catalogue.ts';
import { listedIn, queue } from './filter.ts';
import { decisionAt } from './reviews.ts';

const chosen = partOfRoute('report', 'file', 'id');
const shown = partOfRoute('view');

/** An id alone will do. */
export const selectedEntry = computed((): Entry | undefined => {
  const { report, file, id } = chosen.value;
  const { byKey, entries } = catalogue.value;
  if (!file) return id ? entries.find(({ info }) => info.ids.includes(id)) : undefined;
  return (
    byKey.get(sheetKey({ report: report || index.value.reports[0]?.id || '', file })) ??
    entries.find((entry) => entry.file === file)
  );
});

export const selected = computed(
  () => selectedEntry.value && rowOf({ sheet: selectedEntry.value.key, id: chosen.value.id }),
);

/** The rows that the keys move through, in rising order. */
export const sequence = computed(() => {
  if (shown.value.view !== 'file') return queue.value;
  return selectedEntry.value ? listedIn([selectedEntry.value]) : [];
});

export function select(row: number | undefined): void {
  if (row !== undefined) adjust(routeToRow(row));
}

export function step(by: 1 | -1): void {
  const [rows, row] = [sequence.value, selected.value];
  if (row === undefined) return select(rows[0]);
  select(by > 0 ? rows[placeAmong(rows, row + 1)] : rows[placeAmong(rows, row) - 1]);
}

/** The next that has no decision, going round to the start if need be. */
export function nextOpen(after = -1): number | undefined {
  const isOpen = (row: number): boolean => row !== after && !decisionAt(row);
  return sequence.value.find((row) => row > after && isOpen(row)) ?? sequence.value.find(isOpen);
}

/** Where `row` is among rows in rising order, or would be. */
export function placeAmong(rows: readonly number[], row: number): number {
  let [low, high] = [0, rows.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (rows[middle]! < row) low = middle + 1;
    else high = middle;
  }
  return low;
}
