// Puts a mutant's change into a few words.
import { type Change, namesOf, placeOf } from '../change.ts';
import { oneLine, printable } from './words.ts';

const SNIPPET_WIDTH = 120;
const LINE_SNIPPET_WIDTH = 60;

/** What is wrong at an undetected mutant, and the test to write. */
export function findingOf(change: Change): string {
  const lead = change.mutant.status === 'Survived' ? 'The tests still pass with' : 'No test reaches';
  const finding = `${lead} this change: ${fromTo(change, SNIPPET_WIDTH)}`;
  const { card } = change.mutant;
  return card ? `${sentence(card.headline)} ${sentence(card.help)} ${finding}` : finding;
}

const sentence = (text: string): string => `${text.charAt(0).toUpperCase()}${oneLine(text.slice(1), Infinity)}.`;

/** A mutant on one line, in the `file:line:column:` form that editors and CI logs link. */
export function changeLine(change: Change): string {
  const { status, mutatorName, statusReason } = change.mutant;
  const reason = status === 'RuntimeError' && statusReason ? ` (${oneLine(statusReason, Infinity)})` : '';
  return `${printable(`${placeOf(change)}: ${status} ${mutatorName} ${namesOf(change)}`)}: ${fromTo(change, LINE_SNIPPET_WIDTH)}${reason}`;
}

export function fromTo({ original, replacement }: Change, width: number): string {
  return [original, replacement].map((code) => oneLine(code, width) || '(nothing)').join(' -> ');
}
