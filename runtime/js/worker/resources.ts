// Keeps a trial off the resources that it may not use, and closes what it opened.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import type { Resource } from '../../../src/engine/trial.ts';
import { inherited, variables } from '../environment.ts';
import { watchFiles, watchNetwork, watchProcesses, watchSignalsAndDatagrams } from '../outside-world.ts';
import { allowSkipping } from './idle.ts';
import { forgoProofs, hitElsewhere } from './meter.ts';
import { isDependency } from './node-modules.ts';

export interface Usage {
  refused: Resource[];
  wrote: boolean;
  spawned: boolean;
  /** Whether anything outside the process took part, so that time had to be real. */
  reachedOut: boolean;
}

const { mkdirSync, readFileSync, rmSync, writeFileSync } = fs;
const copy = process.env[variables.copy] ?? '';
/** This worker's folder, beside the session's notes. */
const ownFolder = path.join(path.dirname(inherited[variables.notes] ?? ''), String(process.pid));
const tempFolder = path.join(ownFolder, 't');
const childrenNotes = path.join(ownFolder, 'notes');
export const watchThreadFile = path.join(ownFolder, 'hang');

let trial: (Usage & { may: readonly Resource[]; closers: (() => void)[] }) | undefined;
let tempIsUsed = true;

const isInside = (folder: string, file: string): boolean => `${file}${path.sep}`.startsWith(folder + path.sep);

function reachOut(): void {
  if (!trial) return;
  trial.reachedOut = true;
  allowSkipping(false);
}

/** Set from the first made-up call until the next trial: such a call could name any file, program or address. */
let sealed: { wasBreached: boolean } | undefined;

export function seal(): void {
  sealed = { wasBreached: false };
}

/** Says whether anything has been refused since the last time. */
export function takeBreach(): boolean {
  const { wasBreached } = sealed!;
  seal();
  return wasBreached;
}

function checkSeal(): void {
  if (!sealed) return;
  sealed.wasBreached = true;
  throw new Error('Allele lets no call of its own making reach outside the process.');
}

function use(...resources: Resource[]): void {
  checkSeal();
  if (!trial) return;
  const refused = resources.filter((resource) => !trial!.may.includes(resource));
  trial.refused.push(...refused);
  if (refused.length > 0) throw new Error('Allele will run this test again, apart from other workers.');
  trial.wrote ||= resources.includes('files');
  reachOut();
}

export function guardResources(): void {
  const opened = (close: () => void): void => {
    trial?.closers.push(close);
    reachOut();
  };
  watchNetwork({ shared: () => use('network'), opened });
  watchProcesses({
    opened,
    starting() {
      use('files', 'network');
      forgoProofs();
      if (trial) trial.spawned = tempIsUsed = true;
    },
  });
  watchSignalsAndDatagrams(checkSeal);
  watchFiles((file) => {
    checkSeal();
    if (isInside(copy, file) && !isDependency(file.slice(copy.length))) use('files');
    if (trial && isInside(tempFolder, file)) {
      tempIsUsed = true;
      reachOut();
    }
  });
  // Its timer is Node's own and keeps nothing open, so skipping ahead would pass it by.
  const { timeout } = AbortSignal;
  AbortSignal.timeout = (ms) => {
    reachOut();
    return timeout.call(AbortSignal, ms);
  };
}

/** Gives the worker a folder for temporary files, and one for its children's notes, that no other worker uses. */
export function takeOwnFolders(): void {
  for (const name of os.platform() === 'win32' ? ['TEMP', 'TMP'] : ['TMPDIR']) process.env[name] = tempFolder;
  process.env[variables.notes] = inherited[variables.notes] = childrenNotes;
}

export function beginUsage(may: readonly Resource[], on: readonly number[]): void {
  sealed = undefined;
  if (tempIsUsed) {
    rmSync(tempFolder, { recursive: true, force: true });
    mkdirSync(tempFolder, { recursive: true });
    writeFileSync(childrenNotes, '');
    tempIsUsed = false;
  }
  process.env[variables.mutants] = inherited[variables.mutants] = on.join(',');
  trial = { may, refused: [], wrote: false, reachedOut: false, spawned: false, closers: [] };
  notesRead = 0;
  allowSkipping(may.length === 0);
}

let notesRead = 0;

/** Counts what child processes and threads have reached since the last call. */
export function readChildrenNotes(): void {
  if (!trial?.spawned) return;
  const lines = readFileSync(childrenNotes, 'utf8').split('\n').slice(0, -1);
  for (const line of lines.slice(notesRead)) if (/^\d+$/.test(line)) hitElsewhere(Number(line));
  notesRead = lines.length;
}

export function hasOpened(): boolean {
  return trial !== undefined && trial.closers.length > 0;
}

export function hasReachedOut(): boolean {
  return trial?.reachedOut === true;
}

export function wasRefused(): boolean {
  return trial !== undefined && trial.refused.length > 0;
}

export function endUsage(): Usage {
  const ended = trial!;
  trial = undefined;
  for (const close of ended.closers) close();
  return ended;
}
