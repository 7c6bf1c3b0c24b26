// Node's timers, on the worker's clock. They fire in the usual order, but an idle process need not wait for them.
import { AsyncResource } from 'node:async_hooks';
import { syncBuiltinESMExports } from 'node:module';
import nodeTimers from 'node:timers';
import timerPromises from 'node:timers/promises';
import { promisify } from 'node:util';
import { now, skip } from './clock.ts';

export const real = { setTimeout, clearTimeout, setInterval, setImmediate };

const LONGEST_DELAY = 2 ** 31 - 1;

/** Latest first, so that the next to fire is at the end. */
let queue: Timeout[] = [];
/** Timers that have left the queue and are about to fire. */
const firing = new Set<Timeout>();
const byId = new Map<number, Timeout>();
let nextId = 1;
let alarm: { timer: NodeJS.Timeout; due: number } | undefined;
let fired = 0;

class Timeout {
  #due = 0;
  #refed = true;
  #cleared = false;
  #id: number | undefined;
  readonly #delay: number;
  readonly #repeats: boolean;
  readonly #callback: () => void;
  readonly #context = new AsyncResource('Timeout');

  constructor(callback: (...args: unknown[]) => void, delay: unknown, args: unknown[], repeats: boolean) {
    // Node's own function throws the error that callers expect.
    if (typeof callback !== 'function') real.setTimeout(callback);
    this.#delay = Number(delay) >= 1 && Number(delay) <= LONGEST_DELAY ? Math.trunc(Number(delay)) : 1;
    this.#repeats = repeats;
    this.#callback = () => this.#context.runInAsyncScope(callback, this, ...args);
    this.refresh();
  }

  static due(timer: Timeout): number {
    return timer.#due;
  }

  static fire(timer: Timeout): void {
    if (!firing.delete(timer)) return;
    fired++;
    if (timer.#repeats) timer.refresh();
    timer.#callback();
  }

  refresh(): this {
    if (this.#cleared) return this;
    this.#leave();
    this.#due = now() + this.#delay;
    queue.splice(positionOf(this.#due), 0, this);
    setAlarm();
    return this;
  }

  close(): this {
    this.#leave();
    this.#cleared = true;
    if (this.#id !== undefined) byId.delete(this.#id);
    return this;
  }

  ref(): this {
    this.#refed = true;
    return this;
  }

  unref(): this {
    this.#refed = false;
    return this;
  }

  hasRef(): boolean {
    return this.#refed;
  }

  [Symbol.toPrimitive](): number {
    byId.set((this.#id ??= nextId++), this);
    return this.#id;
  }

  [Symbol.dispose](): void {
    this.close();
  }

  #leave(): void {
    const position = queue.indexOf(this, positionOf(this.#due));
    if (position !== -1) queue.splice(position, 1);
    firing.delete(this);
  }
}

/** The position of the first timer that is due at `due` or earlier. */
function positionOf(due: number): number {
  let [low, high] = [0, queue.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (Timeout.due(queue[middle]!) > due) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The alarm does not keep the event loop alive. That is how the worker can tell that only timers are left. */
function setAlarm(): void {
  const due = nextDue();
  if (due === undefined || (alarm && alarm.due <= due)) return;
  real.clearTimeout(alarm?.timer);
  alarm = { timer: real.setTimeout(fireDue, Math.ceil(due - now())).unref(), due };
}

/** Each timer gets a turn of its own, so that promises settle between them as they do between Node's. */
function fireDue(): void {
  real.clearTimeout(alarm?.timer);
  alarm = undefined;
  for (const timer of queue.splice(positionOf(now())).toReversed()) {
    firing.add(timer);
    real.setImmediate(Timeout.fire, timer);
  }
  setAlarm();
}

export function nextDue(): number | undefined {
  const next = queue.at(-1);
  return next && Timeout.due(next);
}

/** Moves the clock to the next timer, and fires it. */
export function skipToNext(): void {
  skip(Math.max(0, nextDue()! - now()) + 0.001);
  fireDue();
}

/** How many timers would keep a process from ending. */
export function refedTimers(): number {
  return queue.filter((timer) => timer.hasRef()).length;
}

/** Drops every timer, and says how many have fired since the last call. */
export function dropTimers(): number {
  const count = fired;
  [queue, fired] = [[], 0];
  firing.clear();
  byId.clear();
  return count;
}

function clear(timer: unknown): void {
  const own = typeof timer === 'object' ? timer : byId.get(Number(timer));
  if (own instanceof Timeout) own.close();
  else real.clearTimeout(timer as NodeJS.Timeout);
}

/** Timers that are not replaced here stay real. While one of those is pending the process is not idle. */
export function replaceTimers(): void {
  type Callback = (...args: unknown[]) => void;
  const realSleep = timerPromises.setTimeout;
  const replacements = {
    setTimeout: (callback: Callback, delay?: number, ...args: unknown[]) => new Timeout(callback, delay, args, false),
    setInterval: (callback: Callback, delay?: number, ...args: unknown[]) => new Timeout(callback, delay, args, true),
    clearTimeout: (timer: unknown) => clear(timer),
    clearInterval: (timer: unknown) => clear(timer),
  };
  const sleep = (delay?: number, value?: unknown, options?: object): Promise<unknown> =>
    options ? realSleep(delay, value, options) : new Promise((resolve) => new Timeout(resolve, delay, [value], false));

  Object.defineProperty(replacements.setTimeout, promisify.custom, { value: sleep, enumerable: true });
  Object.assign(globalThis, replacements);
  Object.assign(nodeTimers, replacements);
  Object.assign(timerPromises, { setTimeout: sleep });
  syncBuiltinESMExports();
}
