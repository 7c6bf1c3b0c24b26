// Finds the mutant that each review is about, and the reviews whose code has changed.
import fs from 'node:fs';
import path from 'node:path';
import type { ReportedMutant } from '../reports/report.ts';
import { ALLELE, type Review, type Subject } from './review.ts';
import type { Reviews } from './store.ts';
import { excerptOf, type Sheet, subjectsOf } from './subjects.ts';

export interface Matches {
  /** The reviews that stand. */
  standing: Map<ReportedMutant, Review>;
  /** The mutant is there still, but its definition has been rewritten, so the decision no longer counts. */
  lapsed: Map<ReportedMutant, Review>;
  /** Their code has changed or gone, and their mutants with it. */
  orphans: Review[];
}

interface Found {
  mutant: ReportedMutant;
  subject: Subject;
}

/**
 * `isInPlace` says whether the code of a review that has no mutant here is still where it was, as when a run chooses
 * only some mutants. Without it, the sheets are taken to be all that there is.
 */
export function matchReviews(
  reviews: Reviews,
  sheets: readonly Sheet[],
  isInPlace: (review: Review) => boolean = () => false,
): Matches {
  const tools = new Set(sheets.map(({ tool }) => tool));
  const open = new Map([...reviews].filter(([, { tool }]) => tools.has(tool)));
  const matches: Matches = { standing: new Map(), lapsed: new Map(), orphans: [] };

  const files = new Set([...open.values()].map(({ file }) => file));
  for (const sheet of open.size > 0 ? sheets : []) {
    const isOwn = sheet.tool === ALLELE;
    if (!isOwn && !files.has(sheet.file)) continue;
    for (const [at, mutant] of sheet.mutants.entries()) {
      const id = isOwn ? mutant.id : subjectsOf(sheet)[at]!.id;
      const review = reviews.get(id);
      if (!review) continue;
      const hasLapsed = isOwn && review.context && mutant.definitionHash && review.context !== mutant.definitionHash;
      matches[hasLapsed ? 'lapsed' : 'standing'].set(mutant, review);
      open.delete(id);
    }
  }

  const homeless = [...open.values()].filter((review) => !isInPlace(review));
  const lookalikes = lookalikesOf(homeless, sheets);
  for (const review of homeless) {
    const [only, ...others] = lookalikes.get(placelessKey(review)) ?? [];
    const hasMoved = only && others.length === 0 && !reviews.has(only.subject.id) && !matches.standing.has(only.mutant);
    if (hasMoved) matches.standing.set(only.mutant, review);
    else matches.orphans.push(review);
  }
  return matches;
}

/** For all the sheets of one report, which may be of only some of the project's files or operators. */
export function matchReport(root: string, reviews: Reviews, sheets: readonly Sheet[]): Matches {
  const byFile = new Map(sheets.map((sheet) => [sheet.file, sheet]));
  return matchReviews(reviews, sheets, ({ file, context }) => {
    const mutants = byFile.get(file)?.mutants;
    if (!mutants) return file === '' || fs.existsSync(path.join(root, file));
    return context !== undefined && mutants.some(({ definitionHash }) => definitionHash === context);
  });
}

/** The mutants that make the same change to the same code as some review's did, in any file. */
function lookalikesOf(reviews: readonly Review[], sheets: readonly Sheet[]): Map<string, Found[]> {
  const found = new Map<string, Found[]>(
    reviews.filter(({ context }) => context).map((each) => [placelessKey(each), []]),
  );
  const [operators, replacements] = [
    new Set(reviews.map((each) => each.operator)),
    new Set(reviews.map(({ to }) => to)),
  ];
  const contexts = new Set(reviews.map(({ context }) => context));
  for (const sheet of found.size > 0 ? sheets : []) {
    for (const [at, mutant] of sheet.mutants.entries()) {
      // Describing a sheet is slow, so what is quick to rule out goes first.
      if (!operators.has(mutant.mutatorName) || (sheet.tool === ALLELE && !contexts.has(mutant.definitionHash)))
        continue;
      if (!replacements.has(excerptOf(mutant.replacement))) continue;
      const subject = subjectsOf(sheet)[at]!;
      found.get(placelessKey(subject))?.push({ mutant, subject });
    }
  }
  return found;
}

function placelessKey({ tool, anchor, context }: Subject): string {
  return [tool, anchor, context].join('\0');
}
