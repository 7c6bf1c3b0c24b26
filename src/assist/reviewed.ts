// Brings a report up to date with the reviews that were written after it.
import type { Report, ReportedMutant } from '../reports/report.ts';
import { matchReport } from '../review/match.ts';
import { reasonOf, setsAside } from '../review/review.ts';
import { readReviews } from '../review/store.ts';
import { sheetsOf } from '../review/subjects.ts';

/** The mutants that the next run would set aside are Ignored already. */
export async function withReviews(root: string, report: Report): Promise<Report> {
  const { standing } = matchReport(root, await readReviews(root), sheetsOf(report));
  return mapMutants(report, (mutant) => {
    const review = standing.get(mutant);
    return review && setsAside(review.decision)
      ? { ...mutant, status: 'Ignored', statusReason: reasonOf(review) }
      : mutant;
  });
}

export function mapMutants(report: Report, change: (mutant: ReportedMutant) => ReportedMutant): Report {
  const files = Object.entries(report.files).map(([file, result]) => [
    file,
    { ...result, mutants: result.mutants.map(change) },
  ]);
  return { ...report, files: Object.fromEntries(files) };
}
