// Reads a Cosmic Ray session.
import type { Location } from 'mutation-testing-report-schema/api';
import { z } from 'zod';
import type { Status } from '../../../mutants/verdict.ts';
import { hunksOf, withSources, type Hunk } from '../hunks.ts';
import { shaped, type Finding, type Reader } from '../reader.ts';
import type { Shown } from '../reprint.ts';
import { optional, statusShape } from '../shapes.ts';
import { countingBom, edited, type SourceFile } from '../source-file.ts';
import { editBetween } from '../tokens.ts';

const status = statusShape({
  KILLED: 'Killed',
  SURVIVED: 'Survived',
  INCOMPETENT: 'RuntimeError',
  ABNORMAL: 'RuntimeError',
  EXCEPTION: 'RuntimeError',
  SKIPPED: 'Ignored',
  NO_TEST: 'Ignored',
});

/** The end of a test run's output says the most. */
const QUERY = `
  SELECT mutation_specs.*, worker_outcome, test_outcome, substr(output, -2000) AS output, diff
  FROM mutation_specs LEFT JOIN work_results USING (job_id) ORDER BY module_path, operator_name, occurrence`;

const text = optional(z.string());
const rowShape = z.object({
  job_id: z.string(),
  module_path: z.string(),
  operator_name: z.string(),
  start_pos_row: z.int(),
  start_pos_col: z.int(),
  end_pos_row: z.int(),
  end_pos_col: z.int(),
  worker_outcome: text,
  test_outcome: text,
  output: text,
  diff: text,
});

type Row = z.infer<typeof rowShape>;

export const cosmicRay: Reader = {
  recognise: ({ database }) =>
    ['mutation_specs', 'work_results'].every((table) => database?.tables.includes(table)) ? 'cosmic-ray' : undefined,

  read({ database }, { sources }) {
    const rows = shaped(z.array(rowShape), database!.rows(QUERY), 'mutation_specs');
    const items = rows.map((row) => ({ row, hunks: hunksOf(row.diff ?? ''), onDisk: sources.open(row.module_path) }));
    return { findings: withSources(items).map(({ row, hunks, source }) => toFinding(row, hunks, source)) };
  },
};

function toFinding(row: Row, hunks: Hunk[], source: SourceFile): Finding {
  const start = { line: row.start_pos_row, column: row.start_pos_col + 1 };
  const end = { line: row.end_pos_row, column: row.end_pos_col + 1 };
  const place = source.place(countingBom(source, { start, end }), 'codePoint');
  const isKnown = hunks.length > 0 && source.state !== 'missing';
  const change = isKnown
    ? changeIn(source, place.location, hunks)
    : { ...place, caveat: 'Cosmic Ray records the change only when it tests it.' };
  return {
    source,
    // A job's id is new in each session, and its change is unknown until it has run.
    identity: source.lineAt(start.line).slice(0, 400).replace(/\s/g, ''),
    mutant: { nativeId: row.job_id, mutatorName: row.operator_name, ...verdictOf(row), ...change },
  };
}

function verdictOf(row: Row): { status: Status; nativeStatus?: string; statusReason?: string } {
  const nativeStatus = (row.test_outcome ?? row.worker_outcome)?.toUpperCase().replace('-', '_');
  if (nativeStatus === undefined) return { status: 'Pending' };
  if (nativeStatus === 'KILLED' && row.output === 'timeout') return { status: 'Timeout', nativeStatus };
  const mapped = shaped(status, nativeStatus, 'work_results', row.job_id);
  const explains = mapped === 'RuntimeError' || mapped === 'Ignored';
  return { status: mapped, nativeStatus, statusReason: (explains && row.output) || undefined };
}

/** The recorded range, if the diff changes nothing outside it. */
function changeIn(source: SourceFile, recorded: Location, hunks: Hunk[]): Shown {
  const last = hunks.at(-1)!;
  const [firstLine, lastLine] = [hunks[0]!.line, last.line + last.before.length - 1];
  const offset =
    source.offsetAt({ line: firstLine, column: 1 }) + Number(firstLine === 1 && source.text[0] === '\uFEFF');
  const until = source.offsetAt({ line: lastLine, column: source.lineAt(lastLine).length + 1 });
  const before = source.text.slice(offset, until);

  const lines = before.split(/\r?\n/);
  const pieces = hunks.flatMap((hunk, index) => {
    const next = hunks[index + 1]?.line ?? firstLine + lines.length;
    return [...hunk.after, ...lines.slice(hunk.line + hunk.before.length - firstLine, next - firstLine)];
  });
  const after = pieces.join(before.includes('\r\n') ? '\r\n' : '\n');

  const [start, end] = [source.offsetAt(recorded.start) - offset, source.offsetAt(recorded.end) - offset];
  const [head, tail] = [before.slice(0, start), before.slice(end)];
  const isInside = start >= 0 && end <= before.length && head.length + tail.length <= after.length;
  if (isInside && after.startsWith(head) && after.endsWith(tail))
    return { location: recorded, replacement: after.slice(head.length, after.length - tail.length) };
  const edit = editBetween(before, after);
  return edited(source, { ...edit, start: edit.start + offset, end: edit.end + offset });
}
