// The two kinds of row in a file: a line of source, and a mutant below it.
import type { JSX } from 'preact';
import { isUndetected } from '../../src/mutants/verdict.ts';
import { type ShownMutant, STATUSES } from '../../src/review/protocol.ts';
import { Code } from '../code/code.tsx';
import type { Token } from '../code/highlight.ts';
import { Icon } from '../parts/icon.tsx';
import { Change } from '../parts/mutant-row.tsx';
import { inWords, MarkTag, StatusIcon } from '../parts/status.tsx';
import { hrefOf } from '../route.ts';
import { routeToRow } from '../state/catalogue.ts';
import { noCounts } from '../state/counts.ts';
import { statusAt, statuses } from '../state/filter.ts';
import { marks } from '../state/reviews.ts';
import type { Sheet } from '../state/sheets.ts';
import { lastLineOf, type Member, type Region } from './file-items.ts';

interface LineProps {
  sheet: Sheet;
  line: number;
  region?: Region;
  /** The chosen mutant, if it is on this line. */
  chosen?: ShownMutant;
  onToggle(line: number): void;
}

/** A minified line may have thousands. */
const MOST_UNDERLINED = 50;

export function SourceLine({ sheet, line, region, chosen, onToggle }: LineProps): JSX.Element {
  const text = sheet.lines[line - 1] ?? '';
  const stretchOf = ({ location: { start, end } }: ShownMutant, style: string): Token[] => {
    if (line < start.line || line > end.line) return [];
    const indent = text.length - text.trimStart().length;
    return [
      {
        start: line === start.line ? start.column - 1 : indent,
        end: line === end.line ? end.column - 1 : text.length,
        style,
      },
    ];
  };
  const undetected =
    region?.shown.filter(({ row, mutant }) => isUndetected(statusAt(row)) && line <= lastLineOf(mutant, sheet)) ?? [];
  const stretches = [
    ...(chosen ? stretchOf(chosen, 'place') : []),
    ...undetected.slice(0, MOST_UNDERLINED).flatMap(({ row, mutant }) => stretchOf(mutant, `under-${statusAt(row)}`)),
  ];
  return (
    <div class="line">
      <span class="gutter">{region?.first === line && <Chip region={region} onClick={() => onToggle(line)} />}</span>
      <span class="number">{line}</span>
      <Code text={text} tokens={sheet.tokensAt(line)} marks={stretches} />
    </div>
  );
}

/** Stands for all of a region's mutants, by the status that most needs a look. */
function Chip({ region: { members, shown, first }, onClick }: { region: Region; onClick(): void }): JSX.Element {
  const counts = noCounts();
  for (const { row } of members) counts[statuses.value[row]!]!++;
  const worst = counts.findIndex((count) => count > 0);
  const words = `Line ${first}: ${inWords(counts)}`;
  return (
    <button
      class={`chip ${STATUSES[worst]}`}
      aria-expanded={shown.length === members.length}
      aria-label={words}
      title={words}
      onClick={onClick}
    >
      <Icon name={STATUSES[worst]!} />
      {counts[worst]! < members.length ? `${counts[worst]}/${members.length}` : members.length}
    </button>
  );
}

export function InlineMutant({
  row,
  mutant,
  region: { shown },
  isCurrent,
}: Member & { region: Region; isCurrent: boolean }): JSX.Element {
  const ends = `${shown[0]!.row === row ? 'first' : ''} ${shown.at(-1)!.row === row ? 'last' : ''}`;
  return (
    <div class={`inline ${ends}`}>
      <a href={hrefOf(routeToRow(row))} aria-current={isCurrent}>
        <StatusIcon status={statusAt(row)} />
        <Change row={row} room={36} />
        <MarkTag mark={marks.value.get(row)} />
        <span class="operator">{mutant.mutatorName}</span>
      </a>
    </div>
  );
}
