// One trial, from the reset to the result.
import v8 from 'node:v8';
import type { Reply } from '../../../src/engine/calls.ts';
import type { Trial, TrialResult } from '../../../src/engine/trial.ts';
import { forgetEntries, takeEntries } from './calls/entries.ts';
import { startListening, takeHeard } from './calls/listen.ts';
import { replyTo } from './calls/reply.ts';
import { now, realNow, resetCalendar } from './clock.ts';
import type { Harness } from './harness.ts';
import { whenIdle } from './idle.ts';
import { beginInputs, takeInputs } from './inputs.ts';
import { openServers, whenOnlySocketsIdle } from './lingering.ts';
import {
  firstHitsSoFar,
  hangReason,
  OUTSIDE,
  reachedSoFar,
  startMetering,
  stopMetering,
  watchValues,
} from './meter.ts';
import type { Resetter } from './resetter.ts';
import { beginUsage, endUsage, hasOpened, watchThreadFile } from './resources.ts';
import { takeEnvironment } from './sightings.ts';
import { Tally } from './tally.ts';
import { dropTimers, nextDue, real, refedTimers } from './timers.ts';
import { startWatchThread } from './watch-thread.ts';

/** How long a runner that kills its process might still let timers fire, and a leftover socket may take to close. */
const MOMENT_MS = 50;
/** How long timers may keep a process going before the worker leaves the matter to a fresh process. */
const LINGER_MS = 10_000;
/** Node frees no ES module, so a worker that reloads them is replaced once its heap has grown by this much. */
const HEAP_GROWTH = 200 * 2 ** 20;

const { nodeTiming } = performance as unknown as { nodeTiming: { idleTime: number } };
let usualHeap: number | undefined;
/** The runner is still in the middle of a trial that can never end. */
let isStuck = false;

const nextTurn = (): Promise<void> => new Promise((resolve) => real.setImmediate(resolve));

export async function runTrial(trial: Trial, harness: Harness, resetter: Resetter): Promise<TrialResult> {
  const heap = v8.getHeapStatistics().used_heap_size;
  if (isStuck || heap > (usualHeap ?? Infinity) * 2 + HEAP_GROWTH) return { outcome: 'spent' };
  const [began, idleBefore] = [realNow(), nodeTiming.idleTime];
  resetCalendar();
  beginInputs(trial.unit, trial.edited !== undefined);
  const reset = await resetter.reset(trial);
  if (!reset) return { outcome: 'spent' };
  if (trial.watched) startWatchThread(watchThreadFile);

  const tally = new Tally(trial, () => {
    if (Object.keys(firstHitsSoFar()).length === 0) resetter.keepLoadedState();
  });
  dropTimers();
  if (reset !== 'tests') forgetEntries();
  startListening(trial.listen !== undefined);
  beginUsage(trial.may, trial.on);
  startMetering(trial.on, trial.limits);
  watchValues(trial.record === true);
  const replies = await runTests(trial, harness, tally);
  const timersFired = dropTimers();
  const hang = isStuck ? 'it waits for something that can never happen' : hangReason();
  tally.nextSpan();
  stopMetering(trial.on);
  const usage = endUsage();
  if (usage.reachedOut) await nextTurn();
  usualHeap ??= v8.getHeapStatistics().used_heap_size;

  if (hang !== undefined || usage.refused.length > 0) resetter.distrustProject();
  if (usage.refused.length > 0) return { outcome: 'needs', resources: usage.refused };
  if (tally.lost !== undefined) return { outcome: 'lost', reason: tally.lost };
  const failures =
    hang === undefined ? tally.failures : [{ test: OUTSIDE, name: 'the tests', ...tally.failures[0], message: hang }];
  return {
    outcome: hang !== undefined ? 'hung' : failures.length > 0 ? 'failed' : 'passed',
    failures,
    spans: tally.spans,
    tests: trial.record ? tally.tests : [],
    shape: tally.shape,
    testsRun: tally.testsRun,
    firstHits: firstHitsSoFar(),
    leftovers: tally.leftovers,
    dependencies: reset !== 'tests' && resetter.holdsDependencies(),
    pristine: reset === 'all',
    racy: timersFired > 0 || usage.reachedOut,
    wrote: usage.wrote,
    spawned: usage.spawned,
    reached: reachedSoFar(),
    inputs: takeInputs(),
    ...((trial.listen ?? trial.calls) && { entries: takeEntries(), heard: takeHeard(), replies }),
    environment: trial.record ? takeEnvironment() : undefined,
    ms: realNow() - began,
    idleMs: nodeTiming.idleTime - idleBefore,
  };
}

async function runTests(trial: Trial, harness: Harness, tally: Tally): Promise<Reply[] | undefined> {
  const replies = await new Promise<Reply[] | void>((resolve, reject) => {
    const onExhausted = (): void => {
      harness.onExhausted?.(tally);
      isStuck = !harness.onExhausted;
      if (isStuck || tally.lost !== undefined) resolve();
    };
    whenIdle({ keptAlive: harness.keptAlive, until: Infinity, onExhausted });
    const ran = harness.run(trial.unit, tally);
    (trial.calls ? ran.then(() => replyTo(trial.calls!, trial.on.length === 0)) : ran).then(resolve, reject);
  });
  // Node reports a rejection that nothing handled only once the current turn is over.
  await nextTurn();
  if (!tally.isDecided && !isStuck && !replies) await awaitEnding(trial, harness, tally);
  if (!tally.isDecided && !isStuck && !replies) await harness.onEnded?.(tally);
  whenIdle(undefined);
  return replies ?? undefined;
}

/** Lets happen what would happen between the last test and the end of the process. */
async function awaitEnding({ record, may }: Trial, { ending }: Harness, tally: Tally): Promise<void> {
  tally.late = ending === 'kill';
  const until = now() + (tally.late ? MOMENT_MS : LINGER_MS);
  if (tally.late && (nextDue() ?? Infinity) > until) return;

  let timer: NodeJS.Timeout | undefined;
  let stopWatching: (() => void) | undefined;
  const ended = await new Promise<boolean>((resolve) => {
    whenIdle({ keptAlive: tally.late, until, onExhausted: () => resolve(true) });
    timer = real.setTimeout(resolve, tally.late ? MOMENT_MS : hasOpened() ? 1000 : LINGER_MS, false).unref();
    // The baseline waits in full, so a socket that does close in time is never taken for a usual leftover.
    if (hasOpened() && !record && !may.includes('network')) stopWatching = whenOnlySocketsIdle(() => resolve(false));
  });
  real.clearTimeout(timer);
  stopWatching?.();
  if (!tally.late && (!ended || refedTimers() > 0)) tally.leftovers += 1 + openServers() + refedTimers();
}
