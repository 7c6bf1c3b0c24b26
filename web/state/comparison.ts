// What differs between two runs. A mutant is the same in both if it has the same file and id.
import { isDetected, isUndetected, type Status } from '../../src/mutants/verdict.ts';
import type { ReportInfo } from '../../src/review/protocol.ts';
import { catalogue, type Entry, idsOf, rowOf, verdictAt } from './catalogue.ts';
import { addTo, type Counts, countsOf, noCounts } from './counts.ts';
import { hits, isUnderPath } from './filter.ts';

export const SHIFTS = {
  worse: 'No longer detected',
  added: 'New and undetected',
  better: 'Now detected',
  gone: 'Undetected, and now gone',
  other: 'Another change of status',
};

export type Shift = keyof typeof SHIFTS;

export interface FileComparison {
  /** The later of the two that there are. */
  entry: Entry;
  before: Counts;
  after: Counts;
}

export interface Comparison {
  before: Counts;
  after: Counts;
  /** Those whose verdicts differ. */
  files: FileComparison[];
  /** `row` is the mutant in the later run, unless it is gone. Absent if the runs are of different tools. */
  shifts?: Map<Shift, { row: number; was?: Status }[]>;
}

export function compare(from: ReportInfo, to: ReportInfo): Comparison {
  const { entries, verdicts } = catalogue.value;
  const filesOf = (report: ReportInfo): Map<string, Entry> =>
    new Map(
      entries.filter((entry) => entry.report === report && isUnderPath(entry)).map((entry) => [entry.file, entry]),
    );
  const [earlier, later] = [filesOf(from), filesOf(to)];
  const count = (entry: Entry | undefined): Counts => countsOf(entry ? [entry] : [], verdicts);
  const files = Array.from(new Map([...earlier, ...later]), ([file, entry]) => ({
    entry,
    before: count(earlier.get(file)),
    after: count(later.get(file)),
  }));
  return {
    before: files.map(({ before }) => before).reduce(addTo, noCounts()),
    after: files.map(({ after }) => after).reduce(addTo, noCounts()),
    files: files.filter(
      ({ entry: { file }, before, after }) =>
        String(before) !== String(after) || earlier.get(file)?.info.statuses !== later.get(file)?.info.statuses,
    ),
    shifts: from.tool === to.tool ? shiftsBetween(earlier, later) : undefined,
  };
}

function shiftsBetween(earlier: Map<string, Entry>, later: Map<string, Entry>): Comparison['shifts'] {
  const shifts: Comparison['shifts'] = new Map(Object.keys(SHIFTS).map((shift) => [shift as Shift, []]));
  const visit = (
    own: Map<string, Entry>,
    others: Map<string, Entry>,
    take: (row: number, twin?: number) => void,
  ): void => {
    for (const entry of own.values()) {
      const other = others.get(entry.file);
      if (other?.info.ids === entry.info.ids && other.info.statuses === entry.info.statuses) continue;
      for (const [at, id] of idsOf(entry).list.entries()) {
        if (hits.value[entry.first + at]) take(entry.first + at, other && rowOf({ sheet: other.key, id }));
      }
    }
  };
  visit(later, earlier, (row, twin) => {
    const was = twin === undefined ? undefined : verdictAt(twin);
    const shift = shiftOf(was, verdictAt(row));
    if (shift) shifts.get(shift)!.push({ row, was });
  });
  visit(
    earlier,
    later,
    (row, twin) => twin === undefined && isUndetected(verdictAt(row)) && shifts.get('gone')!.push({ row }),
  );
  return shifts;
}

function shiftOf(was: Status | undefined, now: Status): Shift | undefined {
  if (was === undefined) return isUndetected(now) ? 'added' : undefined;
  if (was === now) return undefined;
  if (isDetected(was) && isUndetected(now)) return 'worse';
  return isUndetected(was) && isDetected(now) ? 'better' : 'other';
}
