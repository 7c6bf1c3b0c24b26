// Notices when the process has nothing to do but wait for a timer, and skips the wait.
import { now } from './clock.ts';
import { nextDue, real, refedTimers, skipToNext } from './timers.ts';

interface Waiting {
  /** Whether timers that were `unref`ed still fire, because the runner keeps its process alive. */
  keptAlive: boolean;
  /** Timers due after this are not waited for. */
  until: number;
  /** Called when nothing is left that could ever run. */
  onExhausted: () => void;
}

let waiting: Waiting | undefined;
let maySkip = false;

export function allowSkipping(allowed: boolean): void {
  maySkip = allowed;
}

/** Says what to do whenever the event loop runs dry from now on. */
export function whenIdle(next: Waiting | undefined): void {
  waiting = next;
}

/**
 * Node emits `beforeExit` when no socket, child, file operation or pool thread is left to wait for. Since the
 * worker's timers hold nothing open, that is just when skipping ahead cannot change the order of events.
 */
export function watchForIdleness(): void {
  const emit = process.emit;
  process.emit = function (this: NodeJS.Process, event: string, ...args: unknown[]) {
    if (event !== 'beforeExit' || !waiting) return Reflect.apply(emit, this, [event, ...args]);
    advance(waiting);
    return true;
  } as typeof emit;
}

function advance({ keptAlive, until, onExhausted }: Waiting): void {
  const due = nextDue();
  if (due === undefined || due > until || (!keptAlive && refedTimers() === 0)) real.setImmediate(onExhausted);
  else if (maySkip) skipToNext();
  // In short steps, because an `unref`ed socket may bring the end sooner.
  else real.setTimeout(() => {}, Math.min(Math.max(due - now(), 1), 10));
}
