// Finds what an edit did to a file's lines, and which mutants that touched. Blank lines and line ends are no edits.
import { diffArrays } from 'diff';
import { holds } from '../../mutants/edits.ts';
import type { Mutant, Range, Source } from '../../mutants/mutant.ts';
import { positionsIn } from '../../reports/positions.ts';

/** Those that lie on a written line, even in part, and those of the block from which lines were deleted. */
export function touchedMutants({ text, mutants }: Source, before: string): Mutant[] {
  const { written, gaps } = editsBetween(before, text);
  const blocks = gaps.flatMap((gap) => mutants.findLast(({ start, end }) => start < gap && gap < end) ?? []);
  return mutants.filter(
    (mutant) =>
      written.some(({ start, end }) => start < mutant.end && mutant.start < end) ||
      blocks.some((block) => holds(mutant, block) || (holds(block, mutant) && block.definition === mutant.definition)),
  );
}

/** The lines that were deleted or rewritten. */
export function lostLines(before: string, after: string): string[] {
  return compare(before, after).flatMap(({ removed, value }) => (removed ? value.filter((line) => line.trim()) : []));
}

function compare(before: string, after: string) {
  return diffArrays(before.split(/\r?\n/), after.split(/\r?\n/));
}

/** Gives places in `after`. */
function editsBetween(before: string, after: string): { written: Range[]; gaps: number[] } {
  const { offsetAt } = positionsIn(after);
  const startOf = (line: number): number => offsetAt({ line, column: 1 });
  const parts = compare(before, after);
  const hasCode = (index: number): boolean => !!parts[index]?.value.some((line) => line.trim());

  const written: Range[] = [];
  const gaps: number[] = [];
  let line = 1;
  for (const [index, { added, removed, count }] of parts.entries()) {
    const isReplaced = parts[index + 1]?.added && hasCode(index + 1);
    if (removed && hasCode(index) && !isReplaced) gaps.push(startOf(line));
    if (added && hasCode(index)) written.push({ start: startOf(line), end: startOf(line + count) });
    if (!removed) line += count;
  }
  return { written, gaps };
}
