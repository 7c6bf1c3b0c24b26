// Looks mutants and their cards up in the last report. No code runs.
import { type Card, deckOf } from './deck.ts';
import { currentText } from '../config/sources.ts';
import { UserError } from '../errors.ts';
import { didYouMean } from '../mutants/spelling.ts';
import { type Change, changesOf } from '../reports/change.ts';
import { mutantsOf, type Report } from '../reports/report.ts';
import { loadReport, REPORT_FILE } from '../reports/store.ts';

export interface Explanation {
  change: Change;
  /** Only for an undetected mutant. */
  card: Card | undefined;
  /** Whether its file has changed since the report. */
  isStale: boolean;
}

export function lastReport(root: string): Report {
  const report = loadReport(root);
  if (!report) throw new UserError(`${REPORT_FILE} is missing or damaged. Run Allele first.`);
  return report;
}

export function explainMutant(root: string, id: string, report = lastReport(root)): Explanation {
  const change = changeOf(report, id);
  const card = deckOf({ ...report, files: { [change.file]: report.files[change.file]! } }).byId.get(change.mutant.id);
  return { change, card, isStale: currentText(root, change.file) !== report.files[change.file]!.source };
}

export function looksLikeId(word: string): boolean {
  return /(?:^|\/)m(?=.*\d)[\da-z]{9}$/.test(word);
}

export function findChange(report: Report, id: string): Change | undefined {
  const named = changesOf(report).filter(({ mutant }) => mutant.id === id || mutant.shortId === id);
  if (named.length > 1)
    throw new UserError(`"${id}" names a mutant in each of ${named.length} files. Give its full id.`);
  return named[0];
}

export function changeOf(report: Report, id: string): Change {
  const change = findChange(report, id);
  if (change) return change;
  const known = mutantsOf(report).map((mutant) => mutant.id);
  const advice = didYouMean(id, known) || ' An id changes with its code: run Allele again to see the present ones.';
  throw new UserError(`The last report has no mutant "${id}".${advice}`);
}
