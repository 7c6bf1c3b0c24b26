// The worker's switchboard. It counts what each test reaches, and stops a test that computes for too long.
import type { Limits, Span } from '../../../src/engine/trial.ts';
import type { Switchboard } from '../switchboard-contract.ts';
import { inherited, variables } from '../environment.ts';
import { realNow } from './clock.ts';
import { forgetSightings, noteEnvironment, saw, takeSightings } from './sightings.ts';
import { decoyOf } from './decoy.ts';
import { holdsForEver } from './standstill.ts';
import { startDeadline } from './watch-thread.ts';

export const OUTSIDE = -1;
const STEPS_BETWEEN_CHECKS = 256;
const STEPS_FOR_A_CALL = 100_000;
const SPINS_BEFORE_PROOF = 100;

const slots = Number(inherited[variables.slots] ?? 0);
const on = new Uint8Array(slots);
const hits = new Float64Array(slots);
const sames = new Float64Array(slots);
const touched = new Int32Array(slots);
const cpuUsage = process.cpuUsage.bind(process);

/** Which slots a trial with a mutant has hit, in any span. */
const isReached = new Uint8Array(slots);
let reached: number[] | undefined;
let touchedCount = 0;
let fuel = STEPS_BETWEEN_CHECKS;
let checks = 0;
let spins = 0;
let mayProve = true;
/** Counting would be a side effect. */
let isProving = false;
let test = OUTSIDE;
let began = 0;
/** The clocks at the span's first check. Measuring from there keeps system calls out of ordinary tests. */
let firstCheck: { wall: number; cpu: number } | undefined;
let limits: Limits | undefined;
let hang: string | undefined;
let firstHits: Record<number, number> = {};

export const switchboard: Switchboard = {
  hit(slot) {
    if (isProving) return on[slot] === 1;
    if (hits[slot]!++ === 0) touch(slot);
    if (--fuel <= 0) check();
    return on[slot] === 1;
  },
  same(slot) {
    if (!isProving) sames[slot]!++;
  },
  saw: undefined,
  enter(scope) {
    if (switchboard.saw) noteEnvironment(scope.process?.env);
  },
  called(slot) {
    // With the mutant on, this is a function that an earlier trial has left.
    if (on[slot] === 0) switchboard.hit(slot);
  },
  decoy: (alarm, value) => decoyOf(value, () => switchboard.hit(alarm)),
  turn() {
    if (!isProving && --fuel <= 0) check();
  },
  spin(condition, self) {
    if (isProving || !mayProve || !limits || ++spins !== SPINS_BEFORE_PROOF) return;
    isProving = true;
    const isEndless = holdsForEver(() => condition.call(self));
    isProving = false;
    if (isEndless) stop('a loop can never end');
  },
};

function touch(slot: number): void {
  touched[touchedCount++] = slot;
  if (on[slot] === 1) firstHits[slot] ??= test;
}

function cpuMs(): number {
  const { user, system } = cpuUsage();
  return (user + system) / 1000;
}

function limitMs({ ms, slowTests, outsideMs }: Limits): number {
  return test === OUTSIDE ? outsideMs : (slowTests[test] ?? ms);
}

function check(): void {
  if (hang !== undefined) stop(hang);
  fuel = STEPS_BETWEEN_CHECKS;
  checks++;
  if (!limits || checks * STEPS_BETWEEN_CHECKS <= limits.steps) return;
  firstCheck ??= { wall: realNow(), cpu: cpuMs() };
  const limit = limitMs(limits);
  // CPU time counts the collector's threads too, and wall time counts other processes. The lesser is the test's.
  if (realNow() - firstCheck.wall > limit && cpuMs() - firstCheck.cpu > limit) {
    stop(`it computed for over ${Math.round(limit)} ms`);
  }
}

/** From here on every step throws, so that no `catch` can keep the code going. */
function stop(reason: string): never {
  hang = reason;
  fuel = 0;
  throw new Error(`Allele stopped this test: ${reason}.`);
}

export function startMetering(chosen: readonly number[], trialLimits: Limits | undefined): void {
  endSpan(false);
  isReached.fill(0);
  reached = chosen.length > 0 ? [] : undefined;
  for (const slot of chosen) on[slot] = 1;
  [limits, hang, firstHits] = [trialLimits, undefined, {}];
  beginSpan(OUTSIDE);
}

export function watchValues(isWanted: boolean): void {
  forgetSightings();
  switchboard.saw = isWanted ? saw : undefined;
}

export function stopMetering(chosen: readonly number[]): void {
  watchValues(false);
  for (const slot of chosen) on[slot] = 0;
  [limits, hang] = [undefined, undefined];
  startDeadline(undefined);
}

/** Begins a span for one of `allele suggest`'s calls, which may take only so many steps, whatever the one before did. */
export function meterCall(): void {
  endSpan(false);
  [limits, hang] = [{ ms: 0, outsideMs: 0, slowTests: {}, steps: STEPS_FOR_A_CALL }, undefined];
  beginSpan(OUTSIDE);
}

export function currentTest(): number {
  return test;
}

export function beginSpan(position: number): void {
  [test, began, checks, spins, firstCheck] = [position, realNow(), 0, 0, undefined];
  fuel = hang === undefined ? STEPS_BETWEEN_CHECKS : 0;
  if (limits) startDeadline(limitMs(limits));
}

export function endSpan(record: boolean): Span {
  const span: Span = { test, trace: 0, ms: realNow() - began };
  const steps = (checks + 1) * STEPS_BETWEEN_CHECKS - fuel;
  if (record) span.recorded = { steps, reached: [], unchanged: [], seen: takeSightings() };
  for (let index = 0; index < touchedCount; index++) {
    const slot = touched[index]!;
    span.trace = (span.trace + scramble(scramble(slot + 1) + hits[slot]!)) | 0;
    span.recorded?.reached.push(slot);
    if (isReached[slot] === 0) reached?.push(slot);
    isReached[slot] = 1;
    if (sames[slot] === hits[slot]) span.recorded?.unchanged.push(slot);
    hits[slot] = sames[slot] = 0;
  }
  touchedCount = 0;
  return span;
}

export function scramble(value: number): number {
  const mixed = Math.imul(value ^ (value >>> 16), 0x45d9f3b);
  return Math.imul(mixed ^ (mixed >>> 16), 0x45d9f3b);
}

/** Once the tests have started a thread, it may end a loop through memory that they share. */
export function forgoProofs(): void {
  mayProve = false;
}

/** Counts a hit that happened in a child process or a thread. */
export function hitElsewhere(slot: number): void {
  if (hits[slot]!++ === 0) touch(slot);
}

export function hangReason(): string | undefined {
  return hang;
}

export function reachedSoFar(): number[] {
  return [...(reached ?? [])];
}

export function firstHitsSoFar(): Record<number, number> {
  return firstHits;
}
