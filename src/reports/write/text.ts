// Writes a report for people: what the tests missed, a table by file, and the score.
import { deckOf } from '../../cards/deck.ts';
import type { Status } from '../../mutants/verdict.ts';
import { changesOf, namesOf, placeOf, type Change } from '../change.ts';
import { differenceOf } from '../difference.ts';
import { mutantsOf, type Report } from '../report.ts';
import { meetsThreshold, tally, type Tally } from '../score.ts';
import { firstCards } from './cards.ts';
import { codeFrame } from './code-frame.ts';
import { changeLine, fromTo } from './finding.ts';
import type { Style } from './style.ts';
import { table, type Cell } from './table.ts';
import { counted, oneLine, percent, printable, withoutCommands } from './words.ts';

interface Column {
  heading: string;
  /** The last row, for all files, has no `file`. */
  cell(counts: Tally, file?: string): Cell;
}

export const HEADINGS: Record<Status, string> = {
  Killed: 'Killed',
  Timeout: 'Timeout',
  Survived: 'Survived',
  NoCoverage: 'No coverage',
  CompileError: 'Unviable',
  RuntimeError: 'Error',
  Ignored: 'Ignored',
  Pending: 'Pending',
};

export function runText(report: Report, style: Style, threshold?: number): string {
  const total = tally(mutantsOf(report));
  if (total.total === 0) return 'Found no mutants in the chosen code.\n';
  const errors = total.byStatus.RuntimeError
    ? changesOf(report).filter(({ mutant }) => mutant.status === 'RuntimeError')
    : [];
  const columns = [...statusesIn(total).map((status) => statusColumn(status, style)), scoreColumn(report, style)];
  return paragraphs([
    ...firstCards(deckOf(report), style),
    ...(style.interactive ? errors.map((change) => framed(change, style)) : [errors.map(changeLine)]),
    total.byStatus.Ignored ? changesOf(report).flatMap(optionalLine) : [],
    fileTable(report, columns, style),
    [scoreLine(total, threshold, style)],
  ]);
}

function optionalLine(change: Change): string[] {
  const outcome = /^optional: \w+/.exec(change.mutant.statusReason ?? '')?.[0];
  return outcome ? [`${printable(placeOf(change))}: ${outcome}: ${fromTo(change, 60)}`] : [];
}

export function scanText(report: Report, style: Style): string {
  const total = tally(mutantsOf(report));
  if (total.total === 0) return 'Found no mutants in the chosen code.\n';
  const { changed = {} } = (report.config ?? {}) as { changed?: Record<string, number> };
  const allChanged = Object.values(changed).reduce((sum, count) => sum + count, 0);
  const setAside = (['CompileError', 'Ignored'] as const).filter((status) => total.byStatus[status]);
  const columns: Column[] = [
    { heading: 'Mutants', cell: (counts) => ({ text: String(counts.total) }) },
    { heading: 'Changed', cell: (_, file) => ({ text: String(file === undefined ? allChanged : changed[file]) }) },
    ...setAside.map((status) => statusColumn(status, style)),
  ];
  const files = Object.keys(report.files).length;
  return paragraphs([
    fileTable(report, columns, style),
    [
      `${style.colors.bold(counted(total.total, 'mutant'))} in ${counted(files, 'file')}, ${allChanged} changed. No test was run.`,
    ],
  ]);
}

/** What has changed between two reports, and the score. */
export function differenceText(earlier: Report, later: Report, style: Style, threshold?: number): string {
  const { found, detected, gone } = differenceOf(earlier, later);
  const [before, total] = [tally(mutantsOf(earlier)).score, tally(mutantsOf(later))];
  const counts = [
    detected.length > 0 && `${detected.length} newly detected`,
    found.length > 0 && `${found.length} newly undetected`,
    gone > 0 && `${gone} undetected no longer there`,
  ].filter(Boolean);
  const was = before === undefined || before === total.score ? '' : ` The score was ${percent(before)}.`;
  return paragraphs([
    detected.map((change) => style.colors.green(changeLine(change))),
    ...(style.interactive ? found.map((change) => framed(change, style)) : [found.map(changeLine)]),
    [`${counts.join(', ') || 'The undetected mutants are the same'}.${was}`, scoreLine(total, threshold, style)],
  ]);
}

/** The statuses that occur, in the order of the columns. */
export function statusesIn({ byStatus }: Tally): Status[] {
  return (Object.keys(HEADINGS) as Status[]).filter((status) => byStatus[status]);
}

function framed(change: Change, style: Style): string[] {
  const { colors } = style;
  const { status, mutatorName, statusReason, card } = change.mutant;
  const label = paintOf(status, style)(colors.bold(HEADINGS[status]));
  const details = printable(`${mutatorName} · ${namesOf(change)}`);
  const reason = status === 'RuntimeError' && statusReason ? [`  ${oneLine(statusReason, Infinity)}`] : [];
  return [
    `${label} ${colors.cyan(printable(placeOf(change)))} ${colors.dim(details)}`,
    ...(card ? [`  ${colors.bold(printable(card.headline))}`] : []),
    ...codeFrame(change, style),
    ...reason,
  ];
}

function fileTable(report: Report, columns: Column[], style: Style): string[] {
  const { mutationWarning = Infinity } = (report.config ?? {}) as { mutationWarning?: number };
  const isLarge = (file: string): boolean => report.files[file]!.mutants.length > mutationWarning;
  const row = (counts: Tally, file?: string): Cell[] => [
    { text: file === undefined ? 'All files' : printable(file) + (isLarge(file) ? ' *' : '') },
    ...columns.map(({ cell }) => cell(counts, file)),
  ];
  const warning = Object.keys(report.files).some(isLarge)
    ? [style.colors.dim(`* has more than ${mutationWarning} mutants: consider splitting it`)]
    : [];
  return table(
    ['File', ...columns.map(({ heading }) => heading)],
    Object.entries(report.files).map(([file, { mutants }]) => row(tally(mutants), file)),
    row(tally(mutantsOf(report))),
    style,
  ).concat(warning);
}

function statusColumn(status: Status, style: Style): Column {
  return {
    heading: HEADINGS[status],
    cell({ byStatus }) {
      const count = byStatus[status] ?? 0;
      return { text: String(count), paint: count === 0 ? style.colors.gray : paintOf(status, style) };
    },
  };
}

function scoreColumn({ thresholds }: Report, { colors }: Style): Column {
  return {
    heading: 'Score',
    cell({ score }) {
      if (score === undefined) return { text: '-', paint: colors.gray };
      const paint = score >= thresholds.high ? colors.green : score >= thresholds.low ? colors.yellow : colors.red;
      return { text: percent(score), paint };
    },
  };
}

export function scoreLine(total: Tally, threshold: number | undefined, { colors }: Style): string {
  const { score, detected, undetected, byStatus } = total;
  const pending = byStatus.Pending ? ` ${counted(byStatus.Pending, 'mutant')} not tried.` : '';
  if (score === undefined) return `No score: no mutant has a verdict that counts.${pending}`;
  const isMet = meetsThreshold(total, threshold);
  const headline = (isMet ? colors.green : colors.red)(colors.bold(`Score ${percent(score)}`));
  const gate = !threshold ? '' : `, ${isMet ? 'which meets' : 'below'} the threshold of ${threshold}%`;
  return `${headline}${gate}: the tests detect ${detected} of ${counted(detected + undetected, 'mutant')}.${pending}`;
}

function paintOf(status: Status, { colors }: Style): (text: string) => string {
  if (status === 'Survived') return colors.red;
  if (status === 'NoCoverage') return colors.yellow;
  return status === 'RuntimeError' ? colors.magenta : String;
}

export function paragraphs(blocks: string[][]): string {
  return blocks
    .filter((lines) => lines.length > 0)
    .map((lines) => `${withoutCommands(lines.join('\n'))}\n`)
    .join('\n');
}
