// Draws a mutant as a diff, between the lines around it.
import type { Change } from '../change.ts';
import type { Style } from './style.ts';
import { clipEnd, clipStart, printable } from './words.ts';

/** One line, in three parts: the middle one is what the mutant changes. */
interface Row {
  sign: '-' | '+' | ' ';
  line?: number;
  parts: [lead: string, changed: string, tail: string];
}

const MOST_ROWS = 6;

export function codeFrame(change: Change, style: Style): string[] {
  const { start, end } = change.mutant.location;
  const [lead = '', above] = lastLines(change.before).toReversed();
  const [tail = '', below] = change.after.split(/\r?\n/, 2);
  const context = (text: string | undefined, line: number): Row[] =>
    text?.trim() ? [{ sign: ' ', line, parts: ['', '', text] }] : [];
  const side = (sign: Row['sign'], code: string): Row[] =>
    code.split(/\r?\n/).map((changed, index, all) => ({
      sign,
      line: sign === '-' ? start.line + index : undefined,
      parts: [index === 0 ? lead : '', changed, index === all.length - 1 ? tail : ''],
    }));

  const rows = [
    ...context(above, start.line - 1),
    ...abridge(side('-', change.original)),
    ...abridge(side('+', change.replacement)),
    ...context(below, end.line + 1),
  ];
  const gutter = Math.max(String(end.line + 1).length, 3);
  return dedent(rows).map((row) => draw(row, gutter, style));
}

/** The last two lines, found without splitting a whole file for each of its mutants. */
function lastLines(text: string): string[] {
  return text.slice(text.lastIndexOf('\n', text.lastIndexOf('\n') - 1) + 1).split(/\r?\n/);
}

function abridge(rows: Row[]): Row[] {
  const [first] = rows;
  if (!first || rows.length <= MOST_ROWS) return rows;
  const head = rows.slice(0, MOST_ROWS - 2);
  const indent = /^\s*/.exec(head.at(-1)?.parts.join('') ?? '')?.[0] ?? '';
  const gap: Row = { sign: first.sign, parts: [indent, '', `⋯ ${rows.length - head.length - 1} more lines`] };
  return [...head, gap, ...rows.slice(-1)];
}

function dedent(rows: Row[]): Row[] {
  const indents = rows.map(({ parts }) => parts.join('').search(/\S/)).filter((indent) => indent >= 0);
  const shared = Math.min(...indents);
  return rows.map(({ parts: [lead, changed, tail], ...row }) => ({
    ...row,
    parts: [
      lead.slice(shared),
      changed.slice(Math.max(shared - lead.length, 0)),
      tail.slice(Math.max(shared - lead.length - changed.length, 0)),
    ],
  }));
}

function draw({ sign, line, parts }: Row, gutter: number, { columns, colors }: Style): string {
  const [lead, changed, tail] = fit(parts, Math.max(columns - gutter - 7, 20));
  const margin = colors.dim(`  ${String(line ?? '').padStart(gutter)} │`);
  if (sign === ' ') return `${margin}   ${colors.dim(tail)}`;
  const paint = sign === '-' ? colors.red : colors.green;
  return `${margin} ${paint(sign)} ${lead}${paint(colors.bold(changed))}${tail}`;
}

/** Shortens a long line from both ends, so that the change stays in view. */
function fit(parts: Row['parts'], width: number): Row['parts'] {
  const [lead, changed, tail] = [printable(parts[0]), printable(parts[1]), printable(parts[2])];
  const shortLead = clipStart(lead, Math.max(width - changed.length - tail.length, Math.floor(width / 2)));
  const shortChange = clipEnd(changed, width - shortLead.length - (tail ? 1 : 0));
  return [shortLead, shortChange, clipEnd(tail, width - shortLead.length - shortChange.length)];
}
