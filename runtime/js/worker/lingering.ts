// Looks at what keeps the process alive after the last test.
import { real, refedTimers } from './timers.ts';

const POLL_MS = 2;
const QUIET_POLLS = 3;
const PASSIVE = new Set(['TCPSocketWrap', 'TCPServerWrap', 'PipeWrap', 'TTYWrap']);

const activeResources = process.getActiveResourcesInfo.bind(process);

export function openServers(): number {
  return activeResources().filter((kind) => kind === 'TCPServerWrap').length;
}

/**
 * Calls back once nothing but sockets has been left for a few turns, as when `fetch` keeps a connection to the tests'
 * own server. With both ends in this process, nothing more will arrive. Gives the way to stop watching.
 */
export function whenOnlySocketsIdle(idle: () => void): () => void {
  let quiet = 0;
  const poll = real.setInterval(() => {
    quiet = refedTimers() === 0 && activeResources().every((kind) => PASSIVE.has(kind)) ? quiet + 1 : 0;
    if (quiet === QUIET_POLLS) idle();
  }, POLL_MS);
  poll.unref();
  return () => real.clearTimeout(poll);
}
