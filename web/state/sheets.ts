// Fetches a file's source and mutants when something first shows them.
import { type Signal, signal } from '@preact/signals';
import { type Card, deckOf } from '../../src/cards/deck.ts';
import type { SheetData, ShownMutant } from '../../src/review/protocol.ts';
import { load } from '../backend.ts';
import { highlighter, type Token } from '../code/highlight.ts';
import { addressAt, type Entry, entryAt } from './catalogue.ts';

export interface Sheet extends SheetData {
  file: string;
  /** A line may end in a carriage return. */
  lines: string[];
  byId: Map<string, ShownMutant>;
  /** Lines count from 1. */
  tokensAt(line: number): Token[];
  /** The ids of the mutants that have this one's cause. */
  kinOf(id: string): string[];
}

const MOST_KEPT = 200;
const FOLD_DELAY_MS = 150;
const RETRY_MS = 1000;

const kept = new Map<string, { stamp: string; sheet: Signal<Sheet | undefined> }>();

/** Gives nothing until the sheet has come. While a newer one is on its way, it gives the last. */
export function sheetOf({ key, file, info: { stamp } }: Entry): Sheet | undefined {
  const slot = kept.get(key) ?? { stamp: '', sheet: signal<Sheet | undefined>() };
  // The map's order is that of last use.
  kept.delete(key);
  kept.set(key, slot);
  if (kept.size > MOST_KEPT) kept.delete(kept.keys().next().value!);

  const fetchSheet = (): void => {
    load(`sheet/${key}`).then(
      (data) => slot.stamp === stamp && (slot.sheet.value = open(file, data)),
      () => setTimeout(() => slot.stamp === stamp && (slot.stamp = ''), RETRY_MS),
    );
  };
  if (slot.stamp !== stamp) {
    slot.stamp = stamp;
    fetchSheet();
  }
  return slot.sheet.value;
}

export function mutantAt(row: number): { sheet: Sheet; mutant: ShownMutant } | undefined {
  const sheet = sheetOf(entryAt(row));
  const mutant = sheet?.byId.get(addressAt(row).id);
  return sheet && mutant && { sheet, mutant };
}

function open(file: string, data: SheetData): Sheet {
  const lines = data.source.split('\n');
  const cards = signal<Map<string, Card> | undefined>();
  const report = { schemaVersion: '2', thresholds: { high: 0, low: 0 }, files: { [file]: data } };
  // Folding a long file's cards can wait until the file has been drawn.
  if (data.mutants.some(({ card }) => card)) setTimeout(() => (cards.value = deckOf(report).byId), FOLD_DELAY_MS);
  return {
    ...data,
    file,
    lines,
    byId: new Map(data.mutants.map((mutant) => [mutant.id, mutant])),
    tokensAt: highlighter(file, lines),
    kinOf(id) {
      const { foldedInto, folded = [] } = cards.value?.get(id) ?? {};
      return foldedInto ? [foldedInto] : folded.map((card) => card.id);
    },
  };
}
