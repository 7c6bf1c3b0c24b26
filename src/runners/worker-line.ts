// The engine's end of the socket to one worker.
import fs from 'node:fs';
import type net from 'node:net';
import path from 'node:path';
import { createInterface } from 'node:readline';
import { killIfAlive } from '../engine/kill-tree.ts';
import type { Worker } from '../engine/runner.ts';
import type { TrialResult, WorkerMessage } from '../engine/trial.ts';

/** Calls `greeted` when the worker has said which unit it was started for. `temp` is its session's folder. */
export function attendWorker(socket: net.Socket, temp: string, greeted: (unit: string, worker: Worker) => void): void {
  let pid: number | undefined;
  let trial: { finish(result: TrialResult): void; silence: NodeJS.Timeout } | undefined;

  const gone = (): TrialResult =>
    fs.existsSync(path.join(temp, String(pid), 'hang'))
      ? { outcome: 'overran' }
      : { outcome: 'lost', reason: 'its process died' };

  const worker: Worker = {
    run: (request, { silenceMs, patienceMs }) =>
      new Promise((resolve) => {
        if (socket.destroyed) return resolve(gone());
        const finish = (result: TrialResult): void => {
          timers.forEach(clearTimeout);
          trial = undefined;
          resolve(result);
        };
        const timers = [silenceMs, patienceMs].map((ms) => setTimeout(finish, ms, { outcome: 'silent' }));
        trial = { finish, silence: timers[0]! };
        socket.write(`${JSON.stringify(request)}\n`);
      }),
    stop() {
      if (!socket.destroyed) killIfAlive(pid!);
      socket.destroy();
    },
  };

  socket.on('error', () => {}).on('close', () => trial?.finish(gone()));
  createInterface({ input: socket })
    .on('error', () => {})
    .on('line', (line) => {
      // A worker that dies while it writes leaves half a line.
      if (socket.readableEnded) return;
      const message = JSON.parse(line) as WorkerMessage;
      trial?.silence.refresh();
      if ('result' in message) trial?.finish(message.result);
      else if ('hello' in message) {
        pid = message.pid;
        greeted(message.hello, worker);
      }
    });
}
