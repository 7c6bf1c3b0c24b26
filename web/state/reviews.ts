// The reviews as the page shows them: those on disk, and over them those that are still on their way there.
import { batch, computed, signal } from '@preact/signals';
import type { Address, Mark, Marks } from '../../src/review/protocol.ts';
import type { Amendment, Decision } from '../../src/review/review.ts';
import { Refused, send } from '../backend.ts';
import { addressAt, rowOf } from './catalogue.ts';

type Edit = Address & Amendment;

const RETRY_MS = 1000;

export const saved = signal<Marks>({ stamp: -1, marks: [], orphans: [] });
/** An edit stays here until the server says that it is on disk. */
export const outbox = signal<readonly Edit[]>([]);
/** Why the first edit in the outbox is not saved yet. */
export const setback = signal<{ cause: string; isRefusal: boolean } | undefined>();
export const hasSaved = signal(false);

const savedByRow = computed(() => new Map(saved.value.marks.map((mark) => [rowOf(mark) ?? -1, mark])));

/** By row. */
export const marks = computed((): ReadonlyMap<number, Mark> => {
  const byRow = new Map(savedByRow.value);
  for (const edit of outbox.value) {
    const row = rowOf(edit) ?? -1;
    const mark = { ...edit, decision: undefined, note: undefined, ...byRow.get(row) };
    if (edit.decision !== undefined) Object.assign(mark, { decision: edit.decision ?? undefined, lapsed: false });
    byRow.set(row, { ...mark, note: edit.note ?? mark.note });
  }
  byRow.delete(-1);
  return byRow;
});

export function decisionOf(mark: Mark | undefined): Decision | undefined {
  return mark?.lapsed ? undefined : mark?.decision;
}

export function decisionAt(row: number): Decision | undefined {
  return decisionOf(marks.value.get(row));
}

export function takeMarks(news: Marks): void {
  if (news.stamp > saved.value.stamp) saved.value = news;
}

export function amend(target: number | Address, amendment: Amendment): void {
  outbox.value = [...outbox.value, { ...(typeof target === 'number' ? addressAt(target) : target), ...amendment }];
  void deliver();
}

export function discardRefused(): void {
  outbox.value = outbox.value.slice(1);
  setback.value = undefined;
  void deliver();
}

let isDelivering = false;

/** Sends the edits one by one, in order. */
export async function deliver(): Promise<void> {
  if (isDelivering) return;
  isDelivering = true;
  try {
    for (let edit; (edit = outbox.value[0]);) {
      const news = await send('review', edit);
      batch(() => {
        takeMarks(news);
        [outbox.value, setback.value, hasSaved.value] = [outbox.value.filter((each) => each !== edit), undefined, true];
      });
    }
  } catch (error) {
    const isRefusal = error instanceof Refused;
    setback.value = {
      isRefusal,
      cause: isRefusal
        ? error.message
        : 'The server is out of reach. Keep this tab open, and start allele review again.',
    };
    if (!isRefusal) setTimeout(deliver, RETRY_MS);
  } finally {
    isDelivering = false;
  }
}
