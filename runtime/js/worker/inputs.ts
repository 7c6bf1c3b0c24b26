// Notes the files that a unit's tests load, read or look for. A verdict holds for as long as those are unchanged.
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Inputs } from '../../../src/engine/trial.ts';
import { watchReads } from '../outside-world.ts';
import { callers } from './callers.ts';

const DEPENDENCY = /[\\/]node_modules[\\/]/;
const none = (): Record<keyof Inputs, Set<string>> => ({ loaded: new Set(), read: new Set(), listed: new Set() });

/** What the worker took in before its first trial, on behalf of every unit. */
const atStart = none();
let known = atStart;
let news = none();
let unit: string | undefined;

function note(kind: keyof Inputs, file: string): void {
  if (known[kind].has(file)) return;
  known[kind].add(file);
  news[kind].add(file);
}

/** `id` is a module's path or address. Runners that load modules themselves must call this. */
export function noteLoaded(id: string): void {
  const file = id.startsWith('file:') ? fileURLToPath(id) : id.replace(/\?.*/, '');
  if (path.isAbsolute(file) && (unit !== undefined || !DEPENDENCY.test(file))) note('loaded', path.normalize(file));
}

export function watchInputs(): void {
  watchReads((how, file) => {
    if (known[how === 'list' ? 'listed' : 'read'].has(file) || DEPENDENCY.test(file)) return;
    if (how === 'list') return note('listed', file);
    // Loaders probe many paths for each module, and remember the answers.
    if (how === 'read' || isCalledByProject()) note('read', file);
  });
}

function isCalledByProject(): boolean {
  const runtime = path.dirname(__dirname);
  const caller = callers().find((file) => !file.startsWith(runtime) && !/^node:(fs|internal\/fs)/.test(file));
  return caller !== undefined && !caller.startsWith('node:') && !DEPENDENCY.test(caller);
}

export function wasTakenInAtStart(file: string): boolean {
  return atStart.loaded.has(file) || atStart.read.has(file);
}

/** A new run has heard nothing yet, of any unit. */
export function beginInputs(next: string, isNewRun: boolean): void {
  if (next === unit && !isNewRun) return;
  [unit, known, news] = [next, none(), none()];
  for (const kind of ['loaded', 'read', 'listed'] as const) for (const file of atStart[kind]) note(kind, file);
}

/** What is new since the last call for this unit. */
export function takeInputs(): Inputs | undefined {
  const { loaded, read, listed } = news;
  if (loaded.size + read.size + listed.size === 0) return undefined;
  news = none();
  return { loaded: [...loaded], read: [...read], listed: [...listed] };
}
