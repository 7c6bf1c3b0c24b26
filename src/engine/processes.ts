// Starts other programs so that none of their processes outlives Allele, even after `kill -9`.
import { type ChildProcess, spawn } from 'node:child_process';
import type net from 'node:net';
import { killTree } from './kill-tree.ts';
import { packageFile } from '../package-files.ts';
import type { Command } from './runner.ts';

const KEPT_OUTPUT = 20_000;

export interface Started {
  child: ChildProcess;
  /** Resolves to the exit status, or to nothing if a signal ended the program. Its descendants are gone by then. */
  ended: Promise<number | undefined>;
  /** The end of what the program has printed. */
  output(): string;
  kill(): void;
}

let reaper: net.Socket | undefined;

/** The reaper kills whatever is on its list when its input closes, as it does when this process dies. */
function tellReaper(line: string): void {
  if (!reaper) {
    const child = spawn(process.execPath, [packageFile('dist/runtime/reaper.cjs')], {
      detached: true,
      env: { ...process.env, NODE_OPTIONS: '' },
      stdio: ['pipe', 'ignore', 'ignore'],
      windowsHide: true,
    });
    child.unref();
    reaper = (child.stdin as net.Socket).unref().on('error', () => {});
  }
  reaper.write(`${line}\n`);
}

export function start(command: Command, options: { signal: AbortSignal; ipc?: boolean }): Started {
  options.signal.throwIfAborted();
  const child = spawn(command.program, command.args, {
    cwd: command.cwd,
    env: { ...process.env, PWD: command.cwd, ...command.env },
    shell: command.shell,
    // A process group of its own can be killed whole, and a Ctrl-C reaches only Allele.
    detached: process.platform !== 'win32',
    stdio: ['ignore', 'pipe', 'pipe', ...(options.ipc ? (['ipc'] as const) : [])],
    windowsHide: true,
  });
  const { pid } = child;
  if (pid !== undefined) tellReaper(`+${pid}`);

  let output = '';
  const hear = (text: string): void => void (output = (output + text).slice(-KEPT_OUTPUT));
  for (const stream of [child.stdout!, child.stderr!]) stream.setEncoding('utf8').on('data', hear);

  let isGone = pid === undefined;
  const kill = (): void => void (isGone || killTree(pid!));
  options.signal.addEventListener('abort', kill);
  const ended = new Promise<number | undefined>((resolve) => {
    child.on('error', (error) => {
      hear(error.message);
      if (pid === undefined) resolve(127);
    });
    child.on('exit', (status) => {
      kill();
      isGone = true;
      tellReaper(`-${pid}`);
      // A process that left the group can hold the pipes open for ever.
      const giveUp = setTimeout(() => child.stdio.forEach((stream) => stream?.destroy()), 200);
      child.on('close', () => {
        clearTimeout(giveUp);
        resolve(status ?? undefined);
      });
    });
  }).finally(() => options.signal.removeEventListener('abort', kill));
  return { child, ended, output: () => output, kill };
}
