// The plain test command in a new process: the definition of a verdict, and every runner's fallback.
import fs from 'node:fs';
import { stripVTControlCharacters } from 'node:util';
import { start } from './processes.ts';
import type { Command } from './runner.ts';

export interface FreshRun {
  outcome: 'passed' | 'failed' | 'hung';
  ms: number;
  output: string;
}

/** What switched code reported from processes that are no workers. */
export interface Notes {
  reached: Set<number>;
  network: boolean;
  hung: boolean;
}

/** Long enough for a test to wait out the runner's own time limit, and for a busy machine. */
export function patienceMs(usualMs: number, timeoutFactor: number): number {
  return Math.max(usualMs * timeoutFactor, usualMs * 4 + 12_000);
}

export async function runFresh(command: Command, signal: AbortSignal, limitMs?: number): Promise<FreshRun> {
  const began = performance.now();
  const program = start(command, { signal });
  let hung = false;
  const giveUp = (): void => {
    hung = true;
    program.kill();
  };
  const timer = limitMs === undefined ? undefined : setTimeout(giveUp, limitMs);
  const status = await program.ended;
  clearTimeout(timer);
  signal.throwIfAborted();
  const outcome = hung ? 'hung' : status === 0 ? 'passed' : 'failed';
  return { outcome, ms: performance.now() - began, output: program.output() };
}

/** The last lines that a run printed, which is where programs say why they failed. */
export function tailOf({ output }: FreshRun, lines = 40): string {
  return stripVTControlCharacters(output).trim().split('\n').slice(-lines).join('\n');
}

export function readNotes(file: string): Notes {
  const lines = new Set(fs.existsSync(file) ? fs.readFileSync(file, 'utf8').split('\n') : []);
  const reached = new Set([...lines].filter((line) => /^\d+$/.test(line)).map(Number));
  return { reached, network: lines.has('network'), hung: lines.has('hung') };
}
