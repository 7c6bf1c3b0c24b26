// Turns a runner's own worker process into one that runs trial after trial for the engine.
import { once } from 'node:events';
import net from 'node:net';
import v8 from 'node:v8';
import type { Trial, TrialResult, WorkerMessage } from '../../../src/engine/trial.ts';
import type { Switchboard } from '../switchboard-contract.ts';
import { offer } from './calls/listen.ts';
import { shiftClocks } from './clock.ts';
import type { Harness } from './harness.ts';
import { watchForIdleness } from './idle.ts';
import { watchInputs } from './inputs.ts';
import { switchboard } from './meter.ts';
import { keepLoadedModules, watchLoaders } from './node-modules.ts';
import { Resetter } from './resetter.ts';
import { guardResources, takeOwnFolders } from './resources.ts';
import { runTrial } from './run-trial.ts';
import { messageOf } from './tally.ts';
import { real, replaceTimers } from './timers.ts';

const BEAT_MS = 200;
const { parse, stringify } = JSON;
const kill = process.kill.bind(process);

let line: net.Socket;

/** The global object's properties before any runner or test environment has touched them. */
export const nodeGlobals: PropertyDescriptorMap = {};

/** Runs before the runner loads, so that the runner takes no hold of the real timers and clocks. */
export function prepareWorker(address: string): Switchboard {
  line = net.connect(address).setEncoding('utf8');
  line.on('error', () => {}).on('close', () => kill(process.pid, 'SIGKILL'));
  // Most code here is soon thrown away, and the threads that optimise it take cores from other workers.
  v8.setFlagsFromString('--invocation-count-for-turbofan=30000');
  shiftClocks();
  replaceTimers();
  watchForIdleness();
  watchLoaders();
  guardResources();
  watchInputs();
  Object.assign(nodeGlobals, Object.getOwnPropertyDescriptors(globalThis));
  return Object.assign(switchboard, { offer });
}

function send(message: WorkerMessage): void {
  line.write(`${stringify(message)}\n`);
}

async function receive(): Promise<Trial> {
  let text = '';
  line.ref();
  while (!text.endsWith('\n')) text += (await once(line, 'data'))[0];
  line.unref();
  return parse(text) as Trial;
}

/** Gives a result only where the load has ended in a way that the engine must hear of. */
async function loadCleanly(trial: Trial, harness: Harness, resetter: Resetter): Promise<TrialResult | undefined> {
  // Files that a load has written are put back only between trials.
  if (trial.may.includes('files') || !resetter.lacksCleanLoad(trial)) return undefined;
  const result = await runTrial({ ...trial, on: [], tests: [] }, harness, resetter);
  return 'failures' in result ? undefined : result;
}

/** Never resolves. The engine ends the process when it has no more use for it. */
export async function serve(harness: Harness): Promise<never> {
  takeOwnFolders();
  keepLoadedModules(harness.packages);
  const resetter = new Resetter(harness);
  real.setInterval(() => send({ beat: true }), BEAT_MS).unref();
  send({ hello: harness.firstUnit, pid: process.pid });
  for (;;) {
    const trial = await receive();
    try {
      send({ result: (await loadCleanly(trial, harness, resetter)) ?? (await runTrial(trial, harness, resetter)) });
    } catch (error) {
      send({ result: { outcome: 'lost', reason: messageOf(error) } });
    }
  }
}
