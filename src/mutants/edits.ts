// Compares edits by the text that they lead to, whatever range they name.
import type { Range } from './mutant.ts';

export interface Edit extends Range {
  replacement: string;
}

/** The text of `range` once an edit inside it is made. */
export function editedRange(text: string, range: Range, edit: Edit): string {
  return text.slice(range.start, edit.start) + edit.replacement + text.slice(edit.end, range.end);
}

/** The same edit without the text at either end that it leaves as it was. */
export function narrowed(text: string, { start, end, replacement }: Edit): Edit {
  const most = Math.min(end - start, replacement.length);
  let head = 0;
  while (head < most && text[start + head] === replacement[head]) head++;
  let tail = 0;
  while (head + tail < most && text[end - 1 - tail] === replacement[replacement.length - 1 - tail]) tail++;
  return { start: start + head, end: end - tail, replacement: replacement.slice(head, replacement.length - tail) };
}

/** Drops each edit that changes nothing, or that gives the same text as an earlier one. */
export function distinctEdits<E extends Edit>(text: string, edits: readonly E[]): E[] {
  const byFirstDifference = new Map<number, E[]>();
  return edits.filter((edit) => {
    const at = firstDifference(text, edit);
    if (at === undefined) return false;
    const rivals = byFirstDifference.get(at) ?? [];
    if (rivals.some((rival) => giveSameText(text, rival, edit))) return false;
    byFirstDifference.set(at, [...rivals, edit]);
    return true;
  });
}

/** It can lie past the edit's end: dropping either `!` of `!!a` first shows at the second. */
function firstDifference(text: string, { start, end, replacement }: Edit): number | undefined {
  for (let index = 0; index < replacement.length; index++) {
    if (text.charCodeAt(start + index) !== replacement.charCodeAt(index)) return start + index;
  }
  let at = start + replacement.length;
  const shift = end - at;
  if (shift === 0) return undefined;
  while (text.charCodeAt(at) === text.charCodeAt(at + shift)) at++;
  return at;
}

function giveSameText(text: string, a: Edit, b: Edit): boolean {
  const both = { start: Math.min(a.start, b.start), end: Math.max(a.end, b.end) };
  return editedRange(text, both, a) === editedRange(text, both, b);
}

export function holds(outer: Range, inner: Range): boolean {
  return outer.start <= inner.start && inner.end <= outer.end;
}
