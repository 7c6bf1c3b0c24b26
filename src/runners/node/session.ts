// Opens a session of any runner on Node, through its host process.
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import net from 'node:net';
import os from 'node:os';
import path from 'node:path';
import { start } from '../../engine/processes.ts';
import type { Command, Place, Session, Worker } from '../../engine/runner.ts';
import { packageFile } from '../../package-files.ts';
import { attendWorker } from '../worker-line.ts';
import type { HostMessage, HostRequest, Listing } from './host-protocol.ts';

/** How long the project's global teardown may take. */
const CLOSING_MS = 10_000;
/** A socket's path must be short, and the system does not say so when it is not. */
const LONGEST_SOCKET_PATH = 100;

type Unavailable = { unavailable: string };

export interface HostCommand extends Pick<Command, 'cwd' | 'env'> {
  /** The host's name in `dist/runtime`. */
  host: string;
  /** The runner's own arguments. */
  args: readonly string[];
}

function socketAddress(temp: string): string {
  if (process.platform === 'win32') return `\\\\.\\pipe\\allele-${randomUUID()}`;
  const address = path.join(temp, 'socket');
  return address.length <= LONGEST_SOCKET_PATH ? address : path.join(os.tmpdir(), `allele-${randomUUID()}`);
}

export async function openNodeSession(
  place: Place,
  { host, args, cwd, env }: HostCommand,
): Promise<Session | Unavailable> {
  const address = socketAddress(place.temp);
  const requests = new Map<number, { unit: string; answer(worker: Worker | Unavailable): void }>();
  const workers = new Set<Worker>();
  let tickets = 0;
  const answer = (ticket: number, worker: Worker | Unavailable): void => {
    requests.get(ticket)?.answer(worker);
    requests.delete(ticket);
  };

  const server = net.createServer((socket) =>
    attendWorker(socket, place.temp, (unit, worker) => {
      workers.add(worker);
      socket.on('close', () => workers.delete(worker));
      const ticket = [...requests].find(([, request]) => request.unit === unit)?.[0];
      if (ticket === undefined) worker.stop();
      else answer(ticket, worker);
    }),
  );
  await once(server.listen(address).unref(), 'listening');

  // The host is not killed with the run, so that it can still undo a global set-up.
  const killing = new AbortController();
  const command = { program: process.execPath, args: [packageFile(`dist/runtime/${host}.cjs`), address, ...args], cwd };
  const program = start({ ...command, env: { ...env, ...place.env } }, { signal: killing.signal, ipc: true });
  const send = (request: HostRequest): void => void program.child.send(request, () => {});
  const died = program.ended.then((): Unavailable => ({ unavailable: program.output().trim() || 'the runner ended' }));
  const stopWorkers = (): void => {
    for (const worker of workers) worker.stop();
    for (const ticket of requests.keys()) answer(ticket, { unavailable: 'the run is over' });
  };

  const giveUp = (): void => killing.abort();
  place.signal.addEventListener('abort', giveUp);
  const first = await Promise.race([
    once(program.child, 'message').then(
      ([message]) => message as Extract<HostMessage, { listing: Listing }> | Unavailable,
    ),
    died,
  ]);
  place.signal.removeEventListener('abort', giveUp);

  async function close(): Promise<void> {
    place.signal.removeEventListener('abort', stopWorkers);
    stopWorkers();
    server.close();
    send({ close: true });
    const timer = setTimeout(giveUp, 'listing' in first ? CLOSING_MS : 0);
    await program.ended;
    clearTimeout(timer);
  }
  if ('unavailable' in first) return close().then(() => first);

  place.signal.addEventListener('abort', stopWorkers);
  let onCompiled: ((error: string | undefined) => void) | undefined;
  let onRefreshed: ((isFresh: boolean) => void) | undefined;
  void died.then(() => onRefreshed?.(false));
  program.child.on('message', (message: HostMessage) => {
    if ('refreshed' in message) onRefreshed?.(message.refreshed);
    if ('compiled' in message) onCompiled?.(message.compiled.error);
    if ('ended' in message) answer(message.ended, { unavailable: message.reason });
  });
  function compileError(file: string, text: string): Promise<string | undefined> {
    send({ compile: file, text });
    const failure = died.then(({ unavailable }) => Promise.reject(new Error(unavailable)));
    return Promise.race([failure, new Promise<string | undefined>((resolve) => (onCompiled = resolve))]);
  }
  async function refresh(edited: readonly string[]): Promise<boolean> {
    if (!program.child.connected) return false;
    send({ refresh: edited });
    return new Promise((resolve) => (onRefreshed = resolve));
  }
  return {
    ...first.listing,
    refresh: first.refreshes ? refresh : undefined,
    compileError: first.compiles ? compileError : undefined,
    startWorker(unit) {
      const ticket = tickets++;
      send({ start: unit.id, ticket });
      return Promise.race([
        died,
        new Promise<Worker | Unavailable>((resolve) => requests.set(ticket, { unit: unit.id, answer: resolve })),
      ]);
    },
    close,
  };
}
