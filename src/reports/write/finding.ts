// Puts a mutant's change into a few words.
import type { Change } from '../change.ts';
import { oneLine } from './words.ts';

const SNIPPET_WIDTH = 120;

/** What is wrong at an undetected mutant, in one sentence. */
export function findingOf(change: Change): string {
  const lead = change.mutant.status === 'Survived' ? 'The tests still pass with' : 'No test reaches';
  return `${lead} this change: ${fromTo(change, SNIPPET_WIDTH)}`;
}

export function fromTo({ original, replacement }: Change, width: number): string {
  return [original, replacement].map((code) => oneLine(code, width) || '(nothing)').join(' -> ');
}
