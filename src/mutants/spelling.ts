// Suggests the word that a user probably meant.
import { distance } from 'fastest-levenshtein';

/** ` Did you mean "x"?`, ready to append to a message, or '' if no known word is near. */
export function didYouMean(word: string, known: Iterable<string>): string {
  const typed = word.toLowerCase();
  let nearest: string | undefined;
  let least = Math.max(2, Math.floor(typed.length / 2)) + 1;
  for (const candidate of known) {
    const edits = distance(typed, candidate.toLowerCase());
    if (edits < least) [nearest, least] = [candidate, edits];
  }
  return nearest === undefined ? '' : ` Did you mean "${nearest}"?`;
}
