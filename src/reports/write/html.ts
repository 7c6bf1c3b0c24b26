// Writes reports as the review page, in one file that opens with no server and no network.
import {
  dataOf,
  indexOf,
  type Library,
  libraryOf,
  ownReport,
  type ShownReport,
  wordsOf,
} from '../../review/library.ts';
import { pinReviews } from '../../review/marks.ts';
import { pageHtml } from '../../review/page.ts';
import { readReviews, type Reviews } from '../../review/store.ts';
import type { Refusal } from '../read/loaded.ts';
import type { Report } from '../report.ts';

/** `root` is the project, whose reviews are shown too. */
export async function html(reports: readonly ShownReport[], root: string, refusals?: Refusal[]): Promise<string> {
  return pageHtml(resourcesOf(libraryOf(root, reports, refusals), await readReviews(root)));
}

export function htmlOfRun(report: Report, root: string): Promise<string> {
  return html([ownReport(root, report)], root);
}

function* resourcesOf(library: Library, reviews: Reviews): Iterable<[string, object]> {
  const { marks, orphans } = pinReviews(library, reviews);
  yield ['index', indexOf(library)];
  yield ['marks', { stamp: 0, marks, orphans }];
  yield ['words', wordsOf(library)];
  for (const [key, sheet] of library.sheets) yield [`sheet/${key}`, dataOf(sheet)];
}
