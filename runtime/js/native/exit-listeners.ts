// Calls what the tests have left to run as the process ends, which a worker never does.
import type { Tally } from '../worker/tally.ts';
import { real, refedTimers } from '../worker/timers.ts';

const emitter: NodeJS.EventEmitter = process;

/** Call as a trial begins. Gives the function that calls the listeners added since. */
export function watchExitListeners(events: readonly ('beforeExit' | 'exit')[]): (tally: Tally) => Promise<void> {
  const earlier = new Set(events.flatMap((event) => emitter.listeners(event)));
  return async (tally) => {
    for (const event of events) {
      const listeners = emitter.listeners(event).filter((listener) => !earlier.has(listener));
      if (listeners.length === 0) continue;
      try {
        for (const listener of listeners) listener.call(process, 0);
      } catch (error) {
        return tally.failOutside({ name: `a listener for "${event}"` }, error);
      }
      if (event === 'exit') continue;
      await new Promise((resolve) => real.setImmediate(resolve));
      if (refedTimers() > 0) tally.leftovers++;
    }
  };
}
