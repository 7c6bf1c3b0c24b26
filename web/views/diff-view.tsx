// A mutant's lines before and after, with the words that differ marked, among the lines around them.
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { ShownMutant } from '../../src/review/protocol.ts';
import { Code } from '../code/code.tsx';
import { diffOf, type MarkedLine, sideOf } from '../code/diff.ts';
import { highlighter, type Token } from '../code/highlight.ts';
import { plural } from '../parts/status.tsx';
import type { Sheet } from '../state/sheets.ts';

interface Line extends MarkedLine {
  sign: '' | '−' | '+';
  number?: number;
  tokens(): Token[];
}

const AROUND = 4;
const MOST_MARGIN = 80;
const FIRST_LINES = 10;
const KINDS = { '': '', '−': 'removed', '+': 'added' };

export function DiffView({ sheet, mutant }: { sheet: Sheet; mutant: ShownMutant }): JSX.Element | null {
  const [most, setMost] = useState(FIRST_LINES);
  const blocks = blocksOf(sheet, mutant);
  if (blocks.every((lines) => lines.length === 0)) return null;
  const indents = blocks.flatMap((lines) => lines.slice(0, most)).map(({ text }) => text.search(/\S/));
  const margin = Math.min(...indents.filter((indent) => indent >= 0), MOST_MARGIN);
  return (
    <figure class="diff" aria-label="The change">
      {blocks.map((lines) => (
        <>
          {lines.slice(0, most).map(({ sign, number, text, tokens, marks }) => (
            <div class={`line ${KINDS[sign]}`}>
              <span class="number">{number}</span>
              <span class="sign">{sign}</span>
              <Code text={text} tokens={tokens()} marks={marks} margin={margin} />
            </div>
          ))}
          {lines.length > most && (
            <button class="link" onClick={() => setMost(most * 20)}>
              {plural(lines.length - most, 'more line')}
            </button>
          )}
        </>
      ))}
    </figure>
  );
}

/** The lines before the change, those that go, those that come, and those after. */
function blocksOf(sheet: Sheet, mutant: ShownMutant): Line[][] {
  const diff = diffOf(sheet, mutant);
  const first = mutant.location.start.line;
  const linesOf = (side: 'del' | 'ins'): Line[] => {
    const lines = sideOf(diff, side);
    const isOwn = side === 'del' && diff.isInSource;
    const tokensAt = highlighter(
      sheet.file,
      lines.map(({ text }) => text),
    );
    const sign = mutant.replacement === undefined ? '' : side === 'del' ? '−' : '+';
    return lines.map((line, at) => ({
      ...line,
      sign,
      number: isOwn ? first + at : undefined,
      tokens: () => (isOwn ? sheet.tokensAt(first + at) : tokensAt(at + 1)),
    }));
  };
  const [old, changed] = [linesOf('del'), mutant.replacement === undefined ? [] : linesOf('ins')];
  // Lines at either end that the mutant leaves as they are count as lines around it.
  const shortest = diff.isInSource ? Math.min(old.length, changed.length) : 0;
  let [head, tail] = [0, 0];
  while (head < shortest && old[head]!.text === changed[head]!.text) head++;
  while (head + tail < shortest && old.at(-1 - tail)!.text === changed.at(-1 - tail)!.text) tail++;
  const [from, to] = [first + head, first + old.length - tail];

  const around = (start: number, end: number): Line[] => {
    const own = diff.isInSource ? sheet.lines.slice(start - 1, end - 1) : [];
    const lines = own.map((text, at): Line => ({
      text,
      marks: [],
      sign: '',
      number: start + at,
      tokens: () => sheet.tokensAt(start + at),
    }));
    return lines.filter(({ text, number }) => text.trim() || !(sheet.sourceState || number === sheet.lines.length));
  };
  const middleOf = (lines: Line[]): Line[] => {
    const middle = lines.slice(head, lines.length - tail);
    return middle.some(({ text }) => text.trim()) ? middle : [];
  };
  return [around(Math.max(1, from - AROUND), from), middleOf(old), middleOf(changed), around(to, to + AROUND)];
}
