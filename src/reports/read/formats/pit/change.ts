// Chooses the best way to show one of PIT's mutants, from what the decompiler and the source each tell.
import { carryOver, changedLines, type Shown } from '../../reprint.ts';
import { edited, MISFIT, type SourceFile } from '../../source-file.ts';
import { tokensOf, type Edit } from '../../tokens.ts';
import type { Method } from './decompiled.ts';
import type { Derived } from './derive.ts';
import type { Mutation } from './xml.ts';

export const DERIVED = 'This edit is derived from the line and the operator.';
const DECOMPILED = 'The change is shown as decompiled code.';
const UNKNOWN = 'PIT gives only the line. With its feature +EXPORT, the change can be shown.';

/** What a decompiler writes for a value that a mutant computes and drops. */
const LEFTOVERS = /;|\bvar\d+\b/;

export function changeOf({ lineNumber }: Mutation, source: SourceFile, method?: Method, derived?: Derived): Shown {
  if (method && derived) {
    if (derived.edit && bearsOut(method, derived.edit, source)) return edited(source, derived.edit);
    const carried = carryOver(source, { ...method, comments: 'slashes', lines: derived.lines, strict: true });
    if (carried && !LEFTOVERS.test(carried.replacement!)) return carried;
  }
  if (derived?.edit) return { ...edited(source, derived.edit), caveat: DERIVED };
  const location = source.wholeLine(lineNumber);
  if (method) return { location, ...changedLines(method.before, method.after), caveat: DECOMPILED };
  return { location, caveat: location.start.line === lineNumber ? UNKNOWN : MISFIT };
}

/** Whether the decompiled method gains all the tokens that the edit adds or, for a deletion, loses a word or sign of it. */
function bearsOut({ before, after }: Method, { start, end, replacement }: Edit, source: SourceFile): boolean {
  const seen = gains(before, after);
  const made = [...gains(source.text.slice(start, end), replacement)];
  const added = made.filter(([, count]) => count > 0);
  if (added.length > 0) return added.every(([token]) => (seen.get(token) ?? 0) > 0);
  return made.some(([token, count]) => count < 0 && (seen.get(token) ?? 0) < 0);
}

/** How many more of each token there are afterwards. Punctuation is the decompiler's to choose. */
function gains(before: string, after: string): Map<string, number> {
  const counts = new Map<string, number>();
  for (const [code, step] of [
    [before, -1],
    [after, 1],
  ] as const) {
    for (const { text } of tokensOf(code, 'slashes'))
      if (!'(){};,.'.includes(text)) counts.set(text, (counts.get(text) ?? 0) + step);
  }
  return counts;
}
