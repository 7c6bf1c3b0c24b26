// Writes a summary for a pull request or a CI job's page. Other people's text appears only as code, where Markdown,
// HTML and mentions mean nothing.
import { type Change, placeOf, undetectedIn } from '../change.ts';
import { mutantsOf, type Report } from '../report.ts';
import { tally, type Tally } from '../score.ts';
import { PLAIN } from './style.ts';
import { HEADINGS, scoreLine, statusesIn } from './text.ts';
import { clipEnd, clipStart, counted, percent, printable, withoutCommands } from './words.ts';

/** A comment on GitHub holds 65,536 characters, and a job's summary more. The rest is room for the closing notes. */
const MOST_BYTES = 64_000;
const TABLE_BYTES = 8000;
const MOST_CODE_LINES = 6;
const CODE_WIDTH = 160;

export function markdown(report: Report, threshold?: number): string {
  const total = tally(mutantsOf(report));
  const opening = `## Mutation testing\n\n${scoreLine(total, threshold, PLAIN)}\n`;
  if (total.total === 0) return opening;
  const head = `${opening}\n${fileTable(report, total)}`;
  const missed = undetectedIn(report);
  if (missed.length === 0) return head;
  const list = within(MOST_BYTES - Buffer.byteLength(head), missed, diffBlock, 'undetected mutant');
  return `${head}\n<details>\n<summary>${counted(missed.length, 'undetected mutant')}</summary>\n${list}\n</details>\n`;
}

/** The files with the most to mend come first. */
function fileTable(report: Report, total: Tally): string {
  const statuses = statusesIn(total);
  const line = (cells: (string | number)[]): string => `| ${cells.join(' | ')} |\n`;
  const row = (name: string, { byStatus, score }: Tally): string =>
    line([name, ...statuses.map((status) => byStatus[status] ?? 0), score === undefined ? '-' : percent(score)]);
  const files = Object.entries(report.files)
    .map(([file, { mutants }]) => ({ file, counts: tally(mutants) }))
    .toSorted((a, b) => b.counts.undetected - a.counts.undetected);
  return [
    line(['File', ...statuses.map((status) => HEADINGS[status]), 'Score']),
    line([':--', ...statuses.map(() => '--:'), '--:']),
    files.length > 1 ? row('**All files**', total) : '',
    // Parsers disagree on how to escape a bar in a table.
    within(TABLE_BYTES, files, ({ file, counts }) => row(code(file.replaceAll('|', '\\x7c')), counts), 'file'),
  ].join('');
}

/** Every line of code starts with a sign, so none can close the fence. */
export function diffBlock(change: Change): string {
  const { status, mutatorName, id } = change.mutant;
  const lead = change.before.slice(change.before.lastIndexOf('\n') + 1).trimStart();
  const tail = /.*/.exec(change.after)![0];
  const side = (sign: string, changed: string): string[] => {
    const lines = (clipStart(lead, CODE_WIDTH / 2) + changed + tail).split(/\r?\n/);
    if (lines.length > MOST_CODE_LINES) lines.splice(MOST_CODE_LINES - 2, lines.length - MOST_CODE_LINES + 1, '⋯');
    return lines.map((text) => `${sign} ${clipEnd(printable(text), CODE_WIDTH)}`);
  };
  const title = `**${HEADINGS[status]}** ${code(placeOf(change))} ${code(`${mutatorName} ${id}`)}`;
  const gap = change.mutant.card ? ['', code(change.mutant.card.headline)] : [];
  return [
    '',
    title,
    ...gap,
    '',
    '```diff',
    ...side('-', change.original),
    ...side('+', change.replacement),
    '```',
    '',
  ].join('\n');
}

function code(text: string): string {
  const longestRun = Math.max(0, ...Array.from(text.matchAll(/`+/g), ([run]) => run.length));
  const [fence, pad] = ['`'.repeat(longestRun + 1), longestRun > 0 ? ' ' : ''];
  return fence + pad + printable(text) + pad + fence;
}

/** Writes as many items as fit, and counts the others. */
function within<Item>(bytes: number, items: readonly Item[], write: (item: Item) => string, noun: string): string {
  let written = '';
  for (const [index, item] of items.entries()) {
    const text = withoutCommands(write(item));
    bytes -= Buffer.byteLength(text);
    if (bytes < 0) return `${written}\nThe full report has ${counted(items.length - index, `more ${noun}`)}.\n`;
    written += text;
  }
  return written;
}
