// A mutant as the words that it takes away and puts in.
import { diffArrays } from 'diff';
import type { ShownMutant } from '../../src/review/protocol.ts';
import type { Sheet } from '../state/sheets.ts';
import type { Token } from './highlight.ts';

export interface Piece {
  /** `place` is the code of a mutant whose change is not known. */
  kind: 'same' | 'del' | 'ins' | 'place';
  text: string;
}

export interface Diff {
  /** They make up whole lines. */
  pieces: Piece[];
  /** Whether the old lines are those of the sheet, from the mutant's first. */
  isInSource: boolean;
}

export interface MarkedLine {
  text: string;
  marks: Token[];
}

/** An operator such as `>=` is one word. */
const WORD = /[\p{L}\p{N}_$]+|\s+|[<>=!&|+\-*/%^?]?[<>=&|+-]+|[^]/gu;
const MOST_EDITS = 60;

const known = new WeakMap<ShownMutant, Diff>();

export function diffOf(sheet: Sheet, mutant: ShownMutant): Diff {
  if (!known.has(mutant)) known.set(mutant, compute(sheet, mutant));
  return known.get(mutant)!;
}

function compute(
  { lines, sourceState }: Sheet,
  { location: { start, end }, original, replacement }: ShownMutant,
): Diff {
  const isInSource = original === undefined && sourceState !== 'missing';
  const own = isInSource ? lines.slice(start.line - 1, end.line) : [];
  const [whole, last] = [own.join('\n'), own.at(-1) ?? ''];
  const [from, to] = [start.column - 1, whole.length - last.length + end.column - 1];
  const old = withoutReturns(original ?? whole.slice(from, to));
  const pieces: Piece[] = [
    { kind: 'same', text: whole.slice(0, from) },
    ...(replacement === undefined
      ? [{ kind: 'place' as const, text: old }]
      : changes(old, withoutReturns(replacement))),
    { kind: 'same', text: withoutReturns(whole.slice(to)) },
  ];
  return { isInSource, pieces: pieces.filter(({ text }) => text) };
}

function changes(original: string, replacement: string): Piece[] {
  const [old, changed] = [original.match(WORD) ?? [], replacement.match(WORD) ?? []];
  const [head, tail] = sharedEnds(old, changed);
  const [oldMiddle, newMiddle] = [old.slice(head, old.length - tail), changed.slice(head, changed.length - tail)];
  const parts = diffArrays(oldMiddle, newMiddle, { maxEditLength: MOST_EDITS });
  const pieces: Piece[] = [{ kind: 'same', text: old.slice(0, head).join('') }];
  let [removed, added] = parts ? ['', ''] : [oldMiddle.join(''), newMiddle.join('')];
  const flush = (): void => {
    pieces.push({ kind: 'del', text: removed }, { kind: 'ins', text: added });
    removed = added = '';
  };
  for (const part of parts ?? []) {
    const text = part.value.join('');
    // A space or a bracket that both sides happen to have would only cut one change into crumbs.
    const isCrumb = text.trim().length < 2;
    if (part.added || part.removed || isCrumb) {
      if (!part.added) removed += text;
      if (!part.removed) added += text;
    } else {
      flush();
      pieces.push({ kind: 'same', text });
    }
  }
  flush();
  return [...pieces, { kind: 'same', text: old.slice(old.length - tail).join('') }];
}

/** How many items two lists have in common at their start, and then at their end. */
export function sharedEnds(one: readonly string[], other: readonly string[]): [head: number, tail: number] {
  const shortest = Math.min(one.length, other.length);
  let [head, tail] = [0, 0];
  while (head < shortest && one[head] === other[head]) head++;
  while (head + tail < shortest && one.at(-1 - tail) === other.at(-1 - tail)) tail++;
  return [head, tail];
}

/** The lines before the change, or after it. */
export function sideOf({ pieces }: Diff, side: 'del' | 'ins'): MarkedLine[] {
  const lines: MarkedLine[] = [{ text: '', marks: [] }];
  for (const { kind, text } of pieces.filter((piece) => piece.kind !== (side === 'del' ? 'ins' : 'del'))) {
    for (const [at, part] of text.split('\n').entries()) {
      if (at > 0) lines.push({ text: '', marks: [] });
      const line = lines.at(-1)!;
      const indent = at > 0 ? part.length - part.trimStart().length : 0;
      if (kind !== 'same')
        line.marks.push({ start: line.text.length + indent, end: line.text.length + part.length, style: kind });
      line.text += part;
    }
  }
  return lines;
}

function withoutReturns(text: string): string {
  return text.replace(/\r(?=\n|$)/g, '');
}
