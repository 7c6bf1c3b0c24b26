// Turns Ctrl-C and its kin into an abort signal, so that a command can end in good order.
import { constants } from 'node:os';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** Under `npx` one Ctrl-C arrives twice: from the terminal, and passed on by npm. */
const ECHO_MS = 1000;

export interface Interruption {
  signal: AbortSignal;
  /** The exit status that a shell expects after the signal, once there has been one. */
  status?: number;
}

/** A second interruption ends the process at once. */
export function listenForInterruption(): Interruption {
  const controller = new AbortController();
  const interruption: Interruption = { signal: controller.signal };
  let firstAt: number | undefined;
  for (const name of SIGNALS) {
    process.on(name, () => {
      interruption.status ??= 128 + constants.signals[name];
      firstAt ??= performance.now();
      if (performance.now() - firstAt > ECHO_MS) process.exit(interruption.status);
      controller.abort();
    });
  }
  return interruption;
}
