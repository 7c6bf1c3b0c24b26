// Lays a file out as a list: its lines, and below each stretch of overlapping mutants, those mutants.
import type { ShownMutant } from '../../src/review/protocol.ts';
import { type Entry, rowOf } from '../state/catalogue.ts';
import type { Sheet } from '../state/sheets.ts';

export interface Member {
  row: number;
  mutant: ShownMutant;
}

/** Mutants that share lines. */
export interface Region {
  first: number;
  last: number;
  members: Member[];
  shown: Member[];
}

export type Item = { line: number; region?: Region } | (Member & { region: Region });

/** A mutant of a whole block would gather all that the block holds, so a longer one counts only where it starts. */
const LONGEST_SPAN = 4;

export function regionsOf(entry: Entry, sheet: Sheet): Omit<Region, 'shown'>[] {
  const regions: Omit<Region, 'shown'>[] = [];
  for (const mutant of sheet.mutants) {
    const row = rowOf({ sheet: entry.key, id: mutant.id });
    if (row === undefined) continue;
    const [first, last] = [mutant.location.start.line, lastLineOf(mutant, sheet)];
    if (first > (regions.at(-1)?.last ?? 0)) regions.push({ first, last, members: [] });
    const region = regions.at(-1)!;
    region.last = Math.max(region.last, last);
    region.members.push({ row, mutant });
  }
  return regions;
}

export function lastLineOf({ location: { start, end } }: ShownMutant, { lines }: Sheet): number {
  const opensBlock = /[{[(:]\s*$/.test(lines[start.line - 1]?.slice(-80) ?? '');
  return opensBlock || end.line - start.line >= LONGEST_SPAN ? start.line : end.line;
}

/** Where the source is missing or partial, only the lines that are known or have a mutant are there. */
export function itemsOf({ lines, sourceState }: Sheet, regions: readonly Region[]): Item[] {
  const items: Item[] = [];
  const count = lines.length - Number(lines.at(-1) === '');
  let next = 1;
  const addLines = (until: number, region?: Region): void => {
    for (; next <= Math.min(until, count); next++)
      if (!sourceState || lines[next - 1]!.trim()) items.push({ line: next, region });
  };
  for (const region of regions) {
    addLines(region.first - 1);
    items.push({ line: region.first, region });
    next = region.first + 1;
    addLines(region.last, region);
    for (const member of region.shown) items.push({ ...member, region });
  }
  addLines(count);
  return items;
}
