// Puts a file's cards on its text as the editor has it, and says what the editor shows for them.
import { type Diagnostic, DiagnosticSeverity, type Hover, type Position, type Range } from 'vscode-languageserver';
import type { TextDocument } from 'vscode-languageserver-textdocument';
import type { Card } from '../../cards/deck.ts';
import { factLines } from '../../reports/write/cards.ts';
import { fromTo } from '../../reports/write/finding.ts';
import { diffBlock } from '../../reports/write/markdown.ts';
import { PLAIN } from '../../reports/write/style.ts';
import { counted, printable } from '../../reports/write/words.ts';
import { followEdits } from './follow.ts';

const MOST_HOVERED = 3;
const SNIPPET_WIDTH = 40;

export interface Marker {
  card: Card;
  range: Range;
}

/** `source` is the text that the cards are about. A mutant whose own code has been edited gets no marker. */
export function markersOf(cards: readonly Card[], source: string, document: TextDocument): Marker[] {
  if (cards.length === 0) return [];
  const text = document.getText();
  const follow = followEdits(source, text);
  return cards.flatMap((card) => {
    const { before, original } = card.change;
    const span = follow([before.length, before.length + original.length]);
    if (!span) return [];
    // Only its first line is marked, or an unreached function would be underlined from top to bottom.
    const end = span[0] + text.slice(...span).search(/[\r\n]|$/);
    return [{ card, range: { start: document.positionAt(span[0]), end: document.positionAt(end) } }];
  });
}

/** Those that stand for others come first, and then the narrowest. */
export function markersAt(markers: readonly Marker[], { start, end }: Range): Marker[] {
  const width = ({ card }: Marker): number => card.change.original.length;
  return markers
    .filter(({ range }) => !isBefore(range.end, start) && !isBefore(end, range.start))
    .toSorted(
      (one, other) => Number(!!one.card.foldedInto) - Number(!!other.card.foldedInto) || width(one) - width(other),
    );
}

function isBefore(one: Position, other: Position): boolean {
  return (one.line - other.line || one.character - other.character) < 0;
}

export function labelOf({ change }: Card): string {
  return fromTo(change, SNIPPET_WIDTH);
}

export function diagnosticOf({ card, range }: Marker): Diagnostic {
  return {
    range,
    severity: card.cause === 'unreached' ? DiagnosticSeverity.Information : DiagnosticSeverity.Warning,
    source: 'allele',
    code: card.id,
    message: `${printable(card.headline)} (${labelOf(card)})`,
  };
}

/** The project's text stands only in code spans and blocks. Every line in a block has a label or is indented. */
export function hoverOf(markers: readonly Marker[], isEdited: boolean): Hover | null {
  if (markers.length === 0) return null;
  const cards = markers
    .slice(0, MOST_HOVERED)
    .map(({ card }) =>
      [diffBlock(card.change).trim(), '', '```text', ...factLines(card, PLAIN, 'short'), '```'].join('\n'),
    );
  const notes = [
    markers.length > MOST_HOVERED && `And ${counted(markers.length - MOST_HOVERED, 'more mutant')} here.`,
    isEdited && 'The file has changed since this run.',
  ];
  const value = [...cards, ...notes].filter(Boolean).join('\n\n---\n\n');
  return { contents: { kind: 'markdown', value }, range: markers[0]!.range };
}
