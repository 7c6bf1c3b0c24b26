// A mutant's lines before and after, with the words that differ marked, among the lines around them.
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { ShownMutant } from '../../src/review/protocol.ts';
import { Code } from '../code/code.tsx';
import { diffOf, type MarkedLine, sharedEnds, sideOf } from '../code/diff.ts';
import { highlighter, type Token } from '../code/highlight.ts';
import { plural } from '../parts/status.tsx';
import type { Sheet } from '../state/sheets.ts';

interface Line extends MarkedLine {
  sign: '' | '−' | '+';
  number?: number;
  tokens(): Token[];
}

const MOST_MARGIN = 80;
const FIRST_LINES = 10;
const KINDS = { '': '', '−': 'removed', '+': 'added' };

/** `reach` is how many lines are shown on either side. */
export function DiffView({
  sheet,
  mutant,
  reach,
}: {
  sheet: Sheet;
  mutant: ShownMutant;
  reach: number;
}): JSX.Element | null {
  const [most, setMost] = useState(FIRST_LINES);
  const blocks = blocksOf(sheet, mutant, reach);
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
function blocksOf(sheet: Sheet, mutant: ShownMutant, reach: number): Line[][] {
  const diff = diffOf(sheet, mutant);
  const first = mutant.location.start.line;
  const linesOf = (side: 'del' | 'ins'): Line[] => {
    const lines = sideOf(diff, side);
    const isOwn = side === 'del' && diff.isInSource;
    const tokensAt = highlighter(sheet.file, textsOf(lines));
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
  const [head, tail] = diff.isInSource ? sharedEnds(textsOf(old), textsOf(changed)) : [0, 0];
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
  return [around(Math.max(1, from - reach), from), middleOf(old), middleOf(changed), around(to, to + reach)];
}

function textsOf(lines: readonly MarkedLine[]): string[] {
  return lines.map(({ text }) => text);
}
