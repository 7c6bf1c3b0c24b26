// Puts a contest's result into words.
import { mutantsOf, type Report } from '../src/reports/report.ts';
import { tally } from '../src/reports/score.ts';
import { changeLine } from '../src/reports/write/finding.ts';
import type { Result } from './contest.ts';
import type { Measurement } from './measure.ts';

export function speedUp({ stryker, allele }: Result): number {
  return stryker.seconds / allele.seconds;
}

export function geometricMean(values: readonly number[]): number {
  return Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);
}

export function summarize(result: Result): string[] {
  const { plain, stryker, allele, comparison } = result;
  const { paired, differences, onlyOurs, onlyTheirs } = comparison;
  const memory = stryker.peakBytes && allele.peakBytes && Math.round((100 * allele.peakBytes) / stryker.peakBytes);
  const mattering = differences.filter(({ matters }) => matters).length;
  return [
    row('plain suite', plain),
    row('Stryker', stryker),
    row('Allele', allele),
    `Allele is ${speedUp(result).toFixed(2)}× as fast${memory ? `, in ${memory}% of the memory` : ''}.`,
    `Of ${paired} shared mutants, ${differences.length} differ in status, and ${mattering} of those affect the score.`,
    ...differences.map(({ ours, theirs }) => `  Stryker says ${theirs}: ${changeLine(ours)}`),
    ...onlyOurs.map((change) => `  only Allele: ${changeLine(change)}`),
    ...onlyTheirs.map((change) => `  only Stryker: ${changeLine(change)}`),
  ];
}

function row(name: string, { seconds, peakBytes, report }: Measurement & { report?: Report }): string {
  const memory = peakBytes === undefined ? '?' : Math.round(peakBytes / 2 ** 20);
  const figures = `${name.padEnd(12)}${seconds.toFixed(1).padStart(7)} s${String(memory).padStart(7)} MiB`;
  if (!report) return figures;
  const { total, byStatus } = tally(mutantsOf(report));
  const counts = Object.entries(byStatus).map(([status, count]) => `${count} ${status}`);
  return `${figures}${String(total).padStart(7)} mutants (${counts.toSorted((a, b) => parseInt(b) - parseInt(a)).join(', ')})`;
}
