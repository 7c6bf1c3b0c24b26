// Finds the edits by plugins that would mean something else behind a switch than they do when pasted in.
import { editedRange } from '../../../mutants/edits.ts';
import type { Mutant } from '../../../mutants/mutant.ts';
import { expressionIn, statementsIn } from '../fragments.ts';
import { isLooseAt, precedenceOf } from '../precedence.ts';
import type { JsSite } from '../sites.ts';
import { isExpressionPlace } from './places.ts';

/** Whether the edited place is still one expression, or statements that leave their neighbours alone. */
export function isSelfContained(place: JsSite, mutant: Mutant): boolean {
  const copy = editedRange(place.source.text, place, mutant);
  if (isExpressionPlace(place)) {
    const expression = expressionIn(place, copy.replaceAll(/^;|;$/g, ''));
    return !!expression && (expression.type === place.kind || !isLooseAt(place, precedenceOf(expression)));
  }
  // The probe at the end stays a statement of its own only if the copy ends as a statement should.
  const statements = statementsIn(place, `${copy}\n(0);`)?.slice(0, -1);
  if (!statements || place.kind === 'SwitchCase' || /^\s*[([`/<*+"'-]|\/\/.*$/.test(copy)) return false;
  if (statements.some(({ type }) => type.endsWith('Declaration'))) return false;
  if (place.key === 'body' && place.parent?.kind === 'BlockStatement') return statements.length > 0 || !copy.trim();
  // An `if` with no `else` would take that of the statement around it.
  const takesElse = place.kind !== 'BlockStatement' && /\bif\b/.test(copy);
  return statements.length === 1 && !takesElse;
}
