// Sets mutants aside by their ids, and takes that back.
import type { Settings } from '../config/settings.ts';
import { currentText } from '../config/sources.ts';
import { UserError } from '../errors.ts';
import { didYouMean } from '../mutants/spelling.ts';
import { buildReport } from '../reports/report.ts';
import { loadReport } from '../reports/store.ts';
import { matchReport } from './match.ts';
import { type Amendment, type Review, REVIEWS_FILE } from './review.ts';
import { deleteReviews, type Edit, readReviews, saveReviews } from './store.ts';
import { type Sheet, sheetsOf, subjectsOf } from './subjects.ts';

/** From now on runs list these mutants as Ignored, until their definitions change. */
export async function ignoreMutants(
  settings: Settings,
  ids: readonly string[],
  { reason, equivalent }: { reason: string; equivalent?: boolean },
): Promise<Review[]> {
  if (!reason.trim()) throw new UserError('Give the reason for ignoring the mutant: the next reader will want it.');
  return reviewMutants(settings, ids, { decision: equivalent ? 'equivalent' : 'not-worth-it', note: reason });
}

/** Amends the reviews of some of Allele's own mutants, and gives those that then have one. */
export async function reviewMutants(
  settings: Settings,
  ids: readonly string[],
  amendment: Amendment,
): Promise<Review[]> {
  const subjects = (await sheetsHolding(settings, ids)).flatMap(subjectsOf).filter(({ id }) => ids.includes(id));
  const formerIds = await formerIdsIn(settings.root);
  const edits = subjects.map((subject): Edit => ({ ...amendment, subject, formerId: formerIds.get(subject.id) }));
  const reviews = await saveReviews(settings.root, edits);
  return subjects.flatMap(({ id }) => reviews.get(id) ?? []);
}

/** Removes the reviews, whether their mutants still exist or not, and gives them. */
export async function unignoreMutants(root: string, ids: readonly string[]): Promise<Review[]> {
  const [reviews, formerIds] = [await readReviews(root), await formerIdsIn(root)];
  const removed = ids.map((id) => {
    const review = reviews.get(formerIds.get(id) ?? id);
    if (!review) throw new UserError(`${REVIEWS_FILE} has no review of "${id}".${didYouMean(id, reviews.keys())}`);
    return review;
  });
  await deleteReviews(
    root,
    removed.map(({ id }) => id),
  );
  return removed;
}

/** By a mutant's id, that of its review, which differs once the code has moved to another file. */
async function formerIdsIn(root: string): Promise<Map<string, string>> {
  const sheets = sheetsOf(loadReport(root) ?? { files: {} });
  const { standing } = matchReport(root, await readReviews(root), sheets);
  return new Map(Array.from(standing, ([{ id }, review]) => [id, review.id]));
}

/** The last report will do if it has the mutants as they now are. Else they are looked for in the sources. */
async function sheetsHolding(settings: Settings, ids: readonly string[]): Promise<Sheet[]> {
  const { root } = settings;
  const report = loadReport(root);
  const wanted = ({ mutants }: Sheet): Sheet['mutants'] => mutants.filter(({ id }) => ids.includes(id));
  const sheets = sheetsOf(report ?? { files: {} }).filter((sheet) => wanted(sheet).length > 0);
  const isKnown = sheets.flatMap(wanted).length === new Set(ids).size;
  const isCurrent = (sheet: Sheet): boolean =>
    currentText(root, sheet.file) === sheet.source && wanted(sheet).every(({ definitionHash }) => definitionHash);
  if (isKnown && sheets.every(isCurrent)) return sheets;

  const [{ selectMutants }, { ProjectState }, { hashDefinitions }] = await Promise.all([
    import('../selection.ts'),
    import('../history/project-state.ts'),
    import('./honour.ts'),
  ]);
  const { operators = settings.operators } = (report?.config ?? {}) as Partial<Settings>;
  const files = sheets.map(({ file }) => file).filter((file) => currentText(root, file) !== undefined);
  const paths = isKnown && files.length === sheets.length ? files : settings.paths;
  const sources = await selectMutants({ ...settings, operators, paths, lines: [], mutation: ids });
  hashDefinitions(await ProjectState.of(root, sources, []), sources);
  return sheetsOf(buildReport(settings, { sources }));
}
