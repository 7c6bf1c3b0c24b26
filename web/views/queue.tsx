// The mutants to work through, beside the one in hand; and that one on a page of its own.
import type { JSX } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { Empty, NoMatch } from '../parts/empty.tsx';
import { MUTANT_ROW_HEIGHT, MutantRow } from '../parts/mutant-row.tsx';
import { number, plural } from '../parts/status.tsx';
import { VirtualList } from '../parts/virtual-list.tsx';
import { hrefOf } from '../route.ts';
import { countsOf, howMany } from '../state/counts.ts';
import { queue, scope } from '../state/filter.ts';
import { nextOpen, placeAmong, select, selected } from '../state/selection.ts';
import { Detail } from './detail.tsx';
import { openCount } from './top-bar.tsx';

export function Queue(): JSX.Element {
  const [rows, row] = [queue.value, selected.value];
  useLayoutEffect(() => {
    if (row === undefined) select(nextOpen() ?? rows[0]);
  }, [row, rows]);
  if (rows.length === 0 && row === undefined) return <NothingQueued />;
  const decided = rows.length - openCount.value;
  return (
    <div class="split queue">
      <section class="list">
        <header>
          <label>
            <span>
              <b>{openCount.value > 0 ? `${number(openCount.value)} to review` : 'All reviewed'}</b>
              <span class="faint">
                {number(decided)} of {number(rows.length)} decided
              </span>
            </span>
            <progress max={rows.length || 1} value={decided} />
          </label>
        </header>
        <VirtualList
          label="Queue"
          count={rows.length}
          guessHeight={() => MUTANT_ROW_HEIGHT}
          reveal={{ at: placeAmong(rows, row ?? 0), key: row }}
        >
          {(at) => <MutantRow row={rows[at]!} view="queue" isCurrent={rows[at] === row} />}
        </VirtualList>
      </section>
      {row !== undefined && <Detail row={row} />}
    </div>
  );
}

function NothingQueued(): JSX.Element {
  const others = howMany(countsOf(scope.value));
  if (others === 0) return <NoMatch />;
  return (
    <Empty title="Nothing is undetected here">
      <a href={hrefOf({ all: '1' })}>Show the {plural(others, 'other mutant')}</a>
    </Empty>
  );
}

export function MutantPage(): JSX.Element {
  if (selected.value !== undefined) return <Detail row={selected.value} />;
  return <Empty title="No report has this mutant">An id changes with its code.</Empty>;
}
