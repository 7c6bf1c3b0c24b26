// Turns a job's progress into lines for a client, no more often than anyone could read them.
import { progressOn, type Reading } from '../reports/write/progress.ts';
import type { SuggestOptions } from '../suggest/suggest.ts';

const SHOW_EVERY_MS = 250;

export interface Listener {
  /** `percentage` starts again with each activity. */
  show(text: string, percentage: number | undefined): void;
  /** For something that the user should read. */
  notify(text: string): void;
}

export function controlsFor(signal: AbortSignal, listener: Listener): SuggestOptions {
  let last = { activity: '', at: 0 };
  function show({ activity, done, total, remark }: Reading): void {
    if (activity === last.activity && performance.now() - last.at < SHOW_EVERY_MS) return;
    last = { activity, at: performance.now() };
    const text = [activity, total > 0 && `${done}/${total}`, remark].filter(Boolean).join(', ');
    listener.show(text, total > 0 ? Math.min(100, (100 * done) / total) : undefined);
  }
  const follow = progressOn({ show, say: listener.notify });
  return { signal, onProgress: (progress) => void (progress.kind === 'plan' || follow(progress)), onStep: show };
}
