// Draws code. It is only ever text, and characters that could hide or reorder it are spelt out.
import type { JSX } from 'preact';
import { clipEnd, clipStart, printable } from '../../src/reports/write/words.ts';
import type { Diff } from './diff.ts';
import type { Token } from './highlight.ts';

const WIDEST = 2000;
const LEAD_IN = 200;
/** What wraps goes on below the line's own start, if that is no further in than this. */
const DEEPEST_INDENT = 16;

/** One line, less `margin` characters of its indentation. Of a very long one it shows the part at the first mark. */
export function Code({
  text,
  tokens,
  marks,
  margin = 0,
}: {
  text: string;
  tokens: Token[];
  marks: Token[];
  margin?: number;
}): JSX.Element {
  const length = text.length - Number(text.endsWith('\r'));
  const from = length > WIDEST ? Math.max(0, (marks[0]?.start ?? 0) - LEAD_IN) : Math.min(margin, length);
  const to = Math.min(length, from + WIDEST);
  const stretches = [...tokens, ...marks].filter(({ start, end }) => start < to && end > from);
  const inside = stretches.flatMap(({ start, end }) => [start, end]).filter((cut) => cut > from && cut < to);
  const cuts = [...new Set([from, to, ...inside])].sort((a, b) => a - b);
  const spans = cuts.slice(1).map((end, at) => {
    const part = printable(text.slice(cuts[at], end));
    const styles = stretches.filter((each) => each.start < end && each.end >= end).map(({ style }) => style);
    return styles.length > 0 ? <span class={styles.join(' ')}>{part}</span> : part;
  });
  return (
    <code
      class="code"
      style={{ '--indent': Math.min(printable(/^\s*/.exec(text.slice(from, to))![0]).length, DEEPEST_INDENT) }}
    >
      {from > margin && '…'}
      {spans}
      {to < length && '…'}
    </code>
  );
}

const TAGS = { same: 'span', del: 'del', ins: 'ins', place: 'mark' } as const;

/** A whole change on one line, for a list. `room` is about how many characters one piece may take. */
export function Gist({ diff: { pieces }, room }: { diff: Diff; room: number }): JSX.Element {
  const firstChange = pieces.findIndex(({ kind }) => kind !== 'same');
  const flat = (text: string): string => printable(text.replace(/\s+/g, ' '));
  const lead = pieces.slice(0, Math.max(firstChange, 0)).map(({ text }) => text);
  return (
    <code class="gist">
      {clipStart(flat(lead.join('').slice(-WIDEST)).trimStart(), Math.round(room * 0.7))}
      {pieces.slice(Math.max(firstChange, 0)).map(({ kind, text }, at, all) => {
        const Tag = TAGS[kind];
        return (
          <Tag>{clipEnd(flat(text.slice(0, WIDEST)), kind === 'same' && at === all.length - 1 ? 3 * room : room)}</Tag>
        );
      })}
    </code>
  );
}
