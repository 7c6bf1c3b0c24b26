// Writes the edited copy of a place, which runs while its mutant is on.
import MagicString from 'magic-string';
import { editedRange, narrowed } from '../../../mutants/edits.ts';
import type { Range } from '../../../mutants/mutant.ts';
import { isLoop, walk } from '../nodes.ts';
import { type Branch, type Draft, wrap } from './draft.ts';

/** Signs of code in which a line break can mean something: statements, templates, comments, JSX, continued strings. */
const NEEDS_ITS_LINES = /[{`]|\/\/|<\/|<!--|-->|\\[\r\n]/;

export function countTurns(draft: Draft, loopBody: Range): void {
  wrap(draft, loopBody, `{${draft.hooks('turn')}();`, '}');
}

export function editedCopy({ hooks }: Draft, { mutant, place }: Branch): string {
  const { text } = place.source;
  const copy = editedRange(text, place, mutant);
  if (!/\b(?:for|while)\b/.test(copy)) return copy;

  const edit = narrowed(text, mutant);
  const growth = edit.replacement.length - (edit.end - edit.start);
  const bodies: Range[] = [];
  walk(place.node, (node) => {
    // Only a loop that the edit leaves whole, or changes in its head, is sure to have the same body in the copy.
    if (!isLoop(node)) return true;
    const { start, end } = node.body;
    const isBefore = end < edit.start;
    const isAfter = edit.end < start && (edit.end <= node.start || node.start < edit.start);
    const shift = (isAfter ? growth : 0) - place.start;
    if (isBefore || isAfter) bodies.push({ start: start + shift, end: end + shift });
    return true;
  });
  const draft = { code: new MagicString(copy), hooks };
  for (const body of bodies.toReversed()) countTurns(draft, body);
  return draft.code.toString();
}

/** Puts an expression on one line where that is safe, so that the code after it keeps its line numbers. */
export function onOneLine(expression: string): string {
  return NEEDS_ITS_LINES.test(expression) ? expression : expression.replaceAll(/[\r\n]\s*/g, ' ');
}
