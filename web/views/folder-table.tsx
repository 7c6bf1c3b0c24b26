// Tools, folders and files as a table that folds.
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { isUndetected } from '../../src/mutants/verdict.ts';
import { Icon } from '../parts/icon.tsx';
import { Bar, number, Score } from '../parts/status.tsx';
import { VirtualList } from '../parts/virtual-list.tsx';
import { hrefOf } from '../route.ts';
import { howMany, scoreOf } from '../state/counts.ts';
import type { Branch } from '../state/tree.ts';

interface Row {
  branch: Branch;
  key: string;
  depth: number;
  isOpen: boolean;
}

/** Each puts first what most needs a look. */
const ORDERS = {
  Name: (one: Branch, other: Branch) =>
    Number(one.kind === 'file') - Number(other.kind === 'file') || (one.name < other.name ? -1 : 1),
  Score: (one: Branch, other: Branch) => (scoreOf(one.counts) ?? 101) - (scoreOf(other.counts) ?? 101),
  Undetected: (one: Branch, other: Branch) => howMany(other.counts, isUndetected) - howMany(one.counts, isUndetected),
  Mutants: (one: Branch, other: Branch) => howMany(other.counts) - howMany(one.counts),
};

/** At first, as many levels are open as give no more rows than this. */
const FIRST_ROWS = 30;

export function FolderTable({ root }: { root: Branch }): JSX.Element {
  const [{ by, isReversed }, setOrder] = useState({ by: 'Undetected' as keyof typeof ORDERS, isReversed: false });
  const [folds, setFolds] = useState<ReadonlyMap<string, boolean>>(new Map());
  const openLevels = levelsWithin([...root.children.values()], FIRST_ROWS) - 1;
  const rowsOf = ({ children }: Branch, above: string, depth: number): Row[] =>
    [...children]
      .sort(([, one], [, other]) => (isReversed ? ORDERS[by](other, one) : ORDERS[by](one, other)))
      .flatMap(([name, branch]) => {
        const key = above + name;
        const isOpen = folds.get(key) ?? depth < openLevels;
        return [{ branch, key, depth, isOpen }, ...(isOpen ? rowsOf(branch, key, depth + 1) : [])];
      });
  const rows = rowsOf(root, '', 0);
  return (
    <section class="panel table">
      <header class="table-row">
        {(Object.keys(ORDERS) as (keyof typeof ORDERS)[]).map((name) => (
          <button
            class="plain"
            aria-pressed={by === name}
            title={`Sort by ${name.toLowerCase()}`}
            onClick={() => setOrder({ by: name, isReversed: by === name && !isReversed })}
          >
            {name}
            {by === name && <Icon name={isReversed ? 'up' : 'down'} />}
          </button>
        ))}
      </header>
      <VirtualList label="Tools, folders and files" count={rows.length} guessHeight={() => 40}>
        {(at) => <TableRow row={rows[at]!} onFold={({ key, isOpen }) => setFolds(new Map(folds).set(key, !isOpen))} />}
      </VirtualList>
    </section>
  );
}

function levelsWithin(level: Branch[], room: number): number {
  if (level.length === 0 || level.length > room) return 0;
  return (
    1 +
    levelsWithin(
      level.flatMap(({ children }) => [...children.values()]),
      room - level.length,
    )
  );
}

function TableRow({ row, onFold }: { row: Row; onFold(row: Row): void }): JSX.Element {
  const { kind, name, route, counts } = row.branch;
  const undetected = howMany(counts, isUndetected);
  return (
    <div class={`table-row of-${kind}`}>
      <span class="name" style={{ paddingLeft: `${16 * row.depth}px` }}>
        {kind === 'file' ? (
          <Icon name="file" />
        ) : (
          <button
            class="plain fold"
            aria-expanded={row.isOpen}
            aria-label={`What ${name} holds`}
            onClick={() => onFold(row)}
          >
            <Icon name="down" />
          </button>
        )}
        <a class="clip" href={hrefOf(route)} title={name}>
          {name}
        </a>
      </span>
      <span class="scored">
        <Bar counts={counts} />
        <Score counts={counts} />
      </span>
      <span class={undetected > 0 ? 'strong' : 'faint'}>
        {number(undetected)}
        <span class="unseen"> undetected of </span>
      </span>
      <span class="faint">{number(howMany(counts))}</span>
    </div>
  );
}
