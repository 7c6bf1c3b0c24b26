// A reported mutant as a piece of text: what it replaces, and what lies around that.
import { positionsIn } from './positions.ts';
import type { Report, ReportedMutant } from './report.ts';

/** `before + original + after` is the source, and `before + replacement + after` is the mutated source. */
export interface Change {
  file: string;
  mutant: ReportedMutant;
  before: string;
  original: string;
  replacement: string;
  after: string;
}

export function changesOf(report: Report): Change[] {
  return Object.entries(report.files).flatMap(([file, { source, mutants }]) => {
    const { offsetAt } = positionsIn(source);
    return mutants.map((mutant) => {
      const [start, end] = [offsetAt(mutant.location.start), offsetAt(mutant.location.end)];
      return {
        file,
        mutant,
        before: source.slice(0, start),
        original: source.slice(start, end),
        replacement: mutant.replacement ?? '',
        after: source.slice(end),
      };
    });
  });
}

/** Survivors come first: they say more than uncovered code does, and readers' tools show only so many. */
export function undetectedIn(report: Report): Change[] {
  const changes = changesOf(report);
  return ['Survived', 'NoCoverage'].flatMap((status) => changes.filter(({ mutant }) => mutant.status === status));
}

/** `file:line:column`, which terminals and editors can open. */
export function placeOf({ file, mutant }: Change): string {
  return `${file}:${mutant.location.start.line}:${mutant.location.start.column}`;
}

/** The id, after the number in its file where it has one. */
export function namesOf({ mutant: { shortId, id } }: Change): string {
  return shortId ? `${shortId} ${id}` : id;
}
