// One mutant in a list.
import type { ComponentChildren, JSX } from 'preact';
import { Gist } from '../code/code.tsx';
import { diffOf } from '../code/diff.ts';
import { hrefOf, type View } from '../route.ts';
import { entryAt, routeToRow } from '../state/catalogue.ts';
import { statusAt } from '../state/filter.ts';
import { marks } from '../state/reviews.ts';
import { mutantAt } from '../state/sheets.ts';
import { MarkTag, StatusIcon } from './status.tsx';

export const MUTANT_ROW_HEIGHT = 58;

interface Props {
  row: number;
  /** Where a click leads. */
  view: View;
  isCurrent?: boolean;
  /** Stands in the place of the review. */
  children?: ComponentChildren;
}

export function MutantRow({ row, view, isCurrent, children }: Props): JSX.Element {
  const { file } = entryAt(row);
  const { mutant } = mutantAt(row) ?? {};
  return (
    <a class="mutant-row" href={hrefOf({ view, ...routeToRow(row) })} aria-current={isCurrent}>
      <StatusIcon status={statusAt(row)} />
      <span class="where" title={file}>
        <b>{file.slice(file.lastIndexOf('/') + 1)}</b>
        {mutant && `:${mutant.location.start.line}`} <span class="operator">{mutant?.mutatorName}</span>
      </span>
      {children ?? <MarkTag mark={marks.value.get(row)} />}
      <Change row={row} room={22} />
    </a>
  );
}

/** The change on one line, or what its tool says of it where the change is not known. */
export function Change({ row, room }: { row: number; room: number }): JSX.Element {
  const found = mutantAt(row);
  if (!found || found.mutant.replacement === undefined)
    return <span class="gist prose">{found?.mutant.description}</span>;
  return <Gist diff={diffOf(found.sheet, found.mutant)} room={room} />;
}
