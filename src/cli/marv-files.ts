// Shares an export to marv out among its files: two for each framework, or two for all.
import fs from 'node:fs';
import path from 'node:path';
import { UserError } from '../errors.ts';
import type { MarvReview } from '../reports/marv.ts';
import { readMarvReviews } from '../reports/read/formats/marv.ts';
import type { LoadedReport, ReadMutant, Readings } from '../reports/read/index.ts';
import { isDerivedId, marvExport, type MarvExport } from '../reports/write/marv.ts';
import { matchReport } from '../review/match.ts';
import { textOf } from '../review/review.ts';
import { readReviews } from '../review/store.ts';
import { sheetsOf } from '../review/subjects.ts';

/** A file of reviews has no text where there are none. */
export async function marvFiles(
  reports: readonly LoadedReport[],
  { output, merge }: Readings['marv'],
  root: string,
): Promise<Map<string, string | undefined>> {
  const reviews = await readReviews(root);
  const standing = new Map(
    reports.flatMap(({ report, tool }) => [...matchReport(root, reviews, sheetsOf(report, tool)).standing]),
  );
  const reviewOf = (mutant: ReadMutant): string => textOf({ note: mutant.review, ...standing.get(mutant) });

  // A report chooses its framework's name.
  const nameOf = ({ framework }: LoadedReport): string =>
    merge ? 'mutations' : framework.slice(0, 100).replace(/[^\p{L}\p{N}_-]+/gu, '-');
  const files = new Map<string, string | undefined>();
  for (const name of new Set(reports.map(nameOf))) {
    const [mutationsFile, reviewsFile] = [path.join(output, `${name}.json`), path.join(output, `${name}-review.json`)];
    const exported = marvExport(
      reports.filter((report) => nameOf(report) === name),
      reviewOf,
    );
    const all = [...exported.reviews, ...marvsOwnReviews(reviewsFile, exported)];
    files.set(mutationsFile, `${JSON.stringify(exported.mutations)}\n`);
    files.set(reviewsFile, all.length > 0 ? `${JSON.stringify(all)}\n` : undefined);
  }
  return files;
}

/** Reviews that were written in marv exist nowhere but in this file. */
function marvsOwnReviews(file: string, { reviews }: MarvExport): MarvReview[] {
  const replaced = new Set(reviews.map(({ MutationID }) => MutationID));
  try {
    const old = fs.existsSync(file) ? readMarvReviews(file) : [];
    return old.filter(({ MutationID: id }) => !isDerivedId(id) && !replaced.has(id));
  } catch (error) {
    throw new UserError(`Cannot add to ${path.relative('.', file)}: ${(error as Error).message}`);
  }
}
