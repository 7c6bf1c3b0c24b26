// Ends a worker that computes for too long where the meter cannot see, as in a dependency or a regular expression.
import { Worker } from 'node:worker_threads';

/** Taken before the tests' threads are intercepted. */
const Thread = Worker;

/** The span's number, its limit in milliseconds (0 for none), and a cell to sleep on. */
let deadline: Int32Array | undefined;

const WATCHER = `
  const { deadline, file } = require('node:worker_threads').workerData;
  const cpuMs = () => { const { user, system } = process.cpuUsage(); return (user + system) / 1000; };
  for (let span, cpu, wall; ; ) {
    Atomics.wait(deadline, 2, 0, 20);
    const limit = deadline[1];
    if (deadline[0] !== span) [span, cpu, wall] = [deadline[0], cpuMs(), performance.now()];
    else if (limit > 0 && cpuMs() - cpu > limit && performance.now() - wall > limit) {
      require('node:fs').writeFileSync(file, '');
      process.kill(process.pid, 'SIGKILL');
    }
  }`;

/** The thread creates `file` as its report, since the worker's own line is stuck with the main thread. */
export function startWatchThread(file: string): void {
  if (deadline) return;
  deadline = new Int32Array(new SharedArrayBuffer(12));
  new Thread(WATCHER, { eval: true, env: {}, execArgv: [], workerData: { deadline, file } }).unref();
}

export function startDeadline(ms: number | undefined): void {
  if (deadline) deadline.set([deadline[0]! + 1, ms ?? 0]);
}
