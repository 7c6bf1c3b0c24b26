// Which mutants the filters let through.
import { computed } from '@preact/signals';
import { isUndetected, type Status } from '../../src/mutants/verdict.ts';
import { type Mark, STATUSES } from '../../src/review/protocol.ts';
import { DECISION_WORDS, setsAside } from '../../src/review/review.ts';
import { partOfRoute } from '../route.ts';
import { catalogue, type Entry, index } from './catalogue.ts';
import { decisionOf, marks } from './reviews.ts';
import { found, terms } from './search.ts';

export const REVIEW_WORDS = { open: 'Not decided', ...DECISION_WORDS, note: 'Has a note', lapsed: 'Lapsed' };

const UNDETECTED = STATUSES.map(isUndetected);
const facets = partOfRoute('status', 'operator', 'review');
const place = partOfRoute('tool', 'path');
const breadth = partOfRoute('all');

/** For each row, its verdict, or Ignored if a review has set it aside since. */
export const statuses = computed(() => {
  const result = catalogue.value.verdicts.slice();
  for (const [row, mark] of marks.value) {
    const isOpen = UNDETECTED[result[row]!] || STATUSES[result[row]!] === 'Pending';
    if (isOpen && setsAside(decisionOf(mark))) result[row] = STATUSES.indexOf('Ignored');
  }
  return result;
});

export function statusAt(row: number): Status {
  return STATUSES[statuses.value[row]!]!;
}

/** The values of the review filter that a mutant answers to. */
export function reviewValuesOf(mark: Mark | undefined): string[] {
  return [
    decisionOf(mark) ?? 'open',
    ...(mark?.note ? ['note'] : []),
    ...(mark?.lapsed && mark.decision ? ['lapsed'] : []),
  ];
}

function allows(chosen: string[], values: readonly string[]): boolean {
  return chosen.length === 0 || values.some((each) => chosen.includes(each));
}

/** Whether a row passes the filters by operator and, with the status that it has in `column`, by status. */
function testOf(column: Uint8Array): (row: number) => boolean {
  const byStatus = STATUSES.map((each) => allows(facets.value.status, [each]));
  const byOperator = index.value.operators.map((each) => allows(facets.value.operator, [each]));
  const { operators } = catalogue.value;
  return (row) => byStatus[column[row]!]! && byOperator[operators[row]!]!;
}

/** As `hits`, if there were no reviews. A key press that adds one then need not go through every row. */
const unreviewedHits = computed(() => {
  const [{ size, verdicts }, searched] = [catalogue.value, found.value];
  const [result, passes] = [new Uint8Array(size), testOf(verdicts)];
  if (!allows(facets.value.review, reviewValuesOf(undefined))) return result;
  for (let row = 0; row < size; row++) result[row] = passes(row) ? (searched?.[row] ?? 1) : 0;
  return result;
});

/** For each row, 1 if it passes the search and the filters by status, operator and review. */
export const hits = computed(() => {
  const [{ status, review }, searched] = [facets.value, found.value];
  if (status.length + review.length === 0 && !searched) return unreviewedHits.value;
  const [result, passes] = [unreviewedHits.value.slice(), testOf(statuses.value)];
  for (const [row, mark] of marks.value) {
    const isFound = searched?.[row] !== 0 || terms.value.every((term) => mark.note?.toLowerCase().includes(term));
    result[row] = Number(passes(row) && isFound && allows(review, reviewValuesOf(mark)));
  }
  return result;
});

/** Whether lists leave out the mutants that need nobody, as they do until a filter asks for others. */
export const isNarrow = computed(
  () => !breadth.value.all && facets.value.status.length === 0 && facets.value.review.every((each) => each === 'open'),
);

/** The rows of these files that lists show. One that has just been set aside stays in its place. */
export function listedIn(entries: readonly Entry[]): number[] {
  const [{ verdicts }, passing, narrow] = [catalogue.value, hits.value, isNarrow.value];
  const rows: number[] = [];
  for (const { first, end } of entries) {
    for (let row = first; row < end; row++) if (passing[row] && (!narrow || UNDETECTED[verdicts[row]!])) rows.push(row);
  }
  return rows;
}

export function isUnderPath({ file }: Entry): boolean {
  const { path } = place.value;
  return !path || file === path || file.startsWith(`${path}/`);
}

/** The files that the filters by tool and path let through. */
export const scope = computed(() => {
  const { tool } = place.value;
  const isOfTool = ({ report }: Entry): boolean => !report.earlier && (tool.length === 0 || tool.includes(report.id));
  return catalogue.value.entries.filter((entry) => isOfTool(entry) && isUnderPath(entry));
});

export const queue = computed(() => listedIn(scope.value));
