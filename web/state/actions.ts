// What a key or a button does to the chosen mutant.
import { batch, signal } from '@preact/signals';
import type { Address } from '../../src/review/protocol.ts';
import { type Decision, DECISION_WORDS } from '../../src/review/review.ts';
import { isServed, Refused, send } from '../backend.ts';
import { STATUS_WORDS } from '../parts/status.tsx';
import { route } from '../route.ts';
import { addressAt, entryAt, rowOf } from './catalogue.ts';
import { amend, decisionAt, takeMarks } from './reviews.ts';
import { nextOpen, select, selected } from './selection.ts';

const TOAST_MS = 5000;

export const toast = signal<{ text: string; canUndo?: boolean } | undefined>();
/** The id of the mutant that is being tried again. */
export const rechecking = signal<string | undefined>();

const done: { address: Address; before: Decision | undefined }[] = [];

/** Giving a mutant the decision that it has takes that back. */
export function decide(decision: Decision): void {
  const row = selected.value;
  if (row === undefined || !isServed) return;
  const before = decisionAt(row);
  const isTakenBack = before === decision;
  done.push({ address: addressAt(row), before });
  batch(() => {
    amend(row, { decision: isTakenBack ? null : decision });
    if (!isTakenBack && route.value.view === 'queue') select(nextOpen(row));
    tell(isTakenBack ? 'Decision taken back' : `Marked: ${DECISION_WORDS[decision].toLowerCase()}`, true);
  });
}

export function undo(): void {
  const last = done.pop();
  if (!last) return;
  batch(() => {
    amend(last.address, { decision: last.before ?? null });
    select(rowOf(last.address));
    tell('Undone');
  });
}

export function canRecheck(row: number): boolean {
  return isServed && entryAt(row).report.own;
}

export async function recheck(): Promise<void> {
  const row = selected.value;
  if (row === undefined || !canRecheck(row) || rechecking.value) return;
  const address = addressAt(row);
  rechecking.value = address.id;
  await send('recheck', address).then(({ status }) => tell(`Rechecked: ${STATUS_WORDS[status].toLowerCase()}`), tellOf);
  rechecking.value = undefined;
}

export function forget(id: string): void {
  send('forget', { id }).then(takeMarks, tellOf);
}

export function tell(text: string, canUndo?: boolean): void {
  const own = (toast.value = { text, canUndo });
  setTimeout(() => toast.value === own && (toast.value = undefined), TOAST_MS + 40 * text.length);
}

function tellOf(error: unknown): void {
  tell(error instanceof Refused ? error.message : 'The server is out of reach.');
}
