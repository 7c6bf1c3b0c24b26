// Loads the index and the reviews, and loads them again whenever the server says that they have changed.
import { batch, effect, signal, untracked } from '@preact/signals';
import type { Pulse } from '../../src/review/protocol.ts';
import { followPulse, isServed, load } from '../backend.ts';
import { index } from './catalogue.ts';
import { outbox, saved, takeMarks } from './reviews.ts';

export const isReady = signal(false);
/** Absent while the server is out of reach, and in a file. */
export const pulse = signal<Pulse | undefined>();

let indexStamp: number | undefined;
/** A new object whenever there may be something to fetch. */
let wanted: object | undefined;
let isCatchingUp = false;

export function keepInStep(): void {
  if (!isServed) return void catchUpWith({ index: 0, marks: 0 });
  followPulse((news) => (pulse.value = news));
  effect(() => {
    wanted = { pulse: pulse.value, waiting: outbox.value.length };
    untracked(catchUp);
  });
  addEventListener('beforeunload', (event) => {
    // This saves a note that is still being written.
    (document.activeElement as HTMLElement | null)?.blur();
    if (outbox.value.length > 0) event.preventDefault();
  });
}

async function catchUp(): Promise<void> {
  if (isCatchingUp) return;
  isCatchingUp = true;
  // If the server goes away meanwhile, its next pulse starts this again.
  for (let last; pulse.value && wanted !== last;) {
    last = wanted;
    await catchUpWith(pulse.value).catch(() => {});
  }
  isCatchingUp = false;
}

async function catchUpWith(news: Pulse): Promise<void> {
  const [newIndex, newMarks] = await Promise.all([
    news.index !== indexStamp && load('index'),
    // The answer to a review brings the marks with it.
    news.marks > saved.value.stamp && outbox.value.length === 0 && load('marks'),
  ]);
  indexStamp = news.index;
  batch(() => {
    if (newIndex) index.value = newIndex;
    if (newMarks) takeMarks(newMarks);
    isReady.value = true;
  });
}
