// Makes a report of one file from pieces of its source.
import { positionsIn } from '../../src/reports/positions.ts';
import type { Report, ReportedMutant } from '../../src/reports/report.ts';

type Row = [original: string, replacement: string, status: ReportedMutant['status']];

export function reportOf(source: string, ...rows: Row[]): Report {
  const { positionAt } = positionsIn(source);
  const mutants = rows.map(([original, replacement, status], index) => {
    const start = source.indexOf(original);
    const location = { start: positionAt(start), end: positionAt(start + original.length) };
    return { id: `m${index}`, mutatorName: 'Operator', location, replacement, status };
  });
  return {
    schemaVersion: '2',
    thresholds: { high: 80, low: 60 },
    files: { 'src/a.ts': { language: 'typescript', source, mutants } },
  };
}
