// Decides how many lanes work at once: one for each core, and more while the tests mostly wait.
import { availableParallelism } from 'node:os';
import type { Observation } from './trial.ts';

const MOST_PER_CORE = 4;
/** A new worker has to start, which less waiting than this would not repay. */
const LEAST_IDLE_MS = 2000;

export class Pace {
  /** The lanes that always work, and all that may. */
  readonly usual: number;
  readonly most: number;
  #ms = 0;
  #idleMs = 0;

  /** A number that the user has given is kept to. */
  constructor(maxWorkers: number | undefined) {
    this.usual = maxWorkers ?? availableParallelism();
    this.most = maxWorkers ?? this.usual * MOST_PER_CORE;
  }

  /** Time in which a trial holds the network, or waits for a process of its own, is not free for others. */
  note({ ms, idleMs = 0, spawned }: Observation, holdsNetwork: boolean): void {
    this.#ms += ms;
    if (!spawned && !holdsNetwork) this.#idleMs += Math.min(idleMs, ms);
  }

  admits(lane: number): boolean {
    const isWorthIt = this.#idleMs >= LEAST_IDLE_MS;
    return lane < this.usual || (isWorthIt && (lane + 1) * (1 - this.#idleMs / this.#ms) <= this.usual);
  }
}
