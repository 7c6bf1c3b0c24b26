// Pins the project's reviews to the mutants of a library.
import type { Library } from './library.ts';
import { type Matches, matchReport } from './match.ts';
import type { Mark, Marks } from './protocol.ts';
import { ALLELE, type Review } from './review.ts';
import type { Reviews } from './store.ts';

export interface Pinned extends Omit<Marks, 'stamp'> {
  /** Each mutant's review, lapsed or not. */
  byMutant: Matches['standing'];
}

export function pinReviews({ root, reports, sheets }: Library, reviews: Reviews): Pinned {
  const byMutant: Pinned['byMutant'] = new Map();
  const marks: Mark[] = [];
  const orphans = new Set<Review>();
  for (const report of reports.filter(({ earlier }) => !earlier)) {
    const own = [...sheets.values()].filter(({ shown }) => shown === report);
    const { standing, lapsed, orphans: left } = matchReport(root, reviews, own);
    for (const { key, mutants } of own) {
      for (const mutant of mutants) {
        const review = standing.get(mutant) ?? lapsed.get(mutant);
        if (review) byMutant.set(mutant, review);
        // A report may bring a note of its own.
        const { decision, note = mutant.review } = review ?? {};
        if (decision || note)
          marks.push({ sheet: key, id: mutant.id, decision, note, lapsed: lapsed.has(mutant) || undefined });
      }
    }
    // Another tool's report may be of some other part of the project, whose sources are not here.
    const files = new Set(own.map(({ file }) => file));
    for (const review of left)
      if (files.has(review.file) || (report.own && review.tool === ALLELE)) orphans.add(review);
  }
  for (const review of byMutant.values()) orphans.delete(review);
  return { byMutant, marks, orphans: [...orphans] };
}
