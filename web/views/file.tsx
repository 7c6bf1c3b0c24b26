// A file's source, with its mutants among the lines.
import type { JSX } from 'preact';
import { useCallback, useMemo, useState } from 'preact/hooks';
import { isUndetected } from '../../src/mutants/verdict.ts';
import { Crumbs } from '../parts/crumbs.tsx';
import { Empty } from '../parts/empty.tsx';
import { Bar, number, Score } from '../parts/status.tsx';
import { VirtualList } from '../parts/virtual-list.tsx';
import { adjust, hrefOf, route } from '../route.ts';
import { catalogue, type Entry, routeToEntry, titleOf } from '../state/catalogue.ts';
import { countsOf, howMany } from '../state/counts.ts';
import { statusAt } from '../state/filter.ts';
import { select, selected, selectedEntry, sequence } from '../state/selection.ts';
import { mutantAt, type Sheet, sheetOf } from '../state/sheets.ts';
import { Detail } from './detail.tsx';
import { type Item, itemsOf, regionsOf } from './file-items.ts';
import { InlineMutant, SourceLine } from './file-rows.tsx';

const [LINE_HEIGHT, MUTANT_HEIGHT] = [22, 32];
const RULER_STEPS = 150;

export function FileView(): JSX.Element {
  const entry = selectedEntry.value;
  if (!entry) return <Empty title="No report has this file" />;
  const sheet = sheetOf(entry);
  return (
    <div class="split file">
      <section class="listing">
        <Heading entry={entry} />
        {sheet?.sourceState && (
          <p class="source-state">
            The source of this file was not found, so only what the report says of it is shown.
          </p>
        )}
        {sheet && <Source key={entry.key} entry={entry} sheet={sheet} />}
      </section>
      {selected.value !== undefined && <Detail row={selected.value} />}
    </div>
  );
}

function Heading({ entry }: { entry: Entry }): JSX.Element {
  const counts = countsOf([entry]);
  const versions = catalogue.value.entries.filter(
    ({ file, report }) => file === entry.file && (!report.earlier || report === entry.report),
  );
  return (
    <header>
      <Crumbs path={entry.file} />
      {versions.length > 1 && (
        <nav class="versions" aria-label="This file in each report">
          {versions.map((version) => (
            <a href={hrefOf(routeToEntry(version))} aria-current={version === entry}>
              {titleOf(version.report)}
            </a>
          ))}
        </nav>
      )}
      <button aria-pressed={!!route.value.all} onClick={() => adjust({ all: route.value.all ? '' : '1' })}>
        Show all {number(howMany(counts))}
      </button>
      <span class="scored">
        <Bar counts={counts} />
        <Score counts={counts} />
      </span>
    </header>
  );
}

function Source({ entry, sheet }: { entry: Entry; sheet: Sheet }): JSX.Element {
  /** The first lines of the regions that show the opposite of what they would. */
  const [toggled, setToggled] = useState<ReadonlySet<number>>(new Set());
  const listed = useMemo(() => new Set(sequence.value), [sequence.value]);
  const row = selected.value;
  const unlisted = row === undefined || listed.has(row) ? undefined : row;
  const regions = useMemo(() => regionsOf(entry, sheet), [entry, sheet]);
  const items = useMemo(() => {
    const withShown = regions.map((region) => {
      const usual = region.members.filter((member) => listed.has(member.row) || member.row === unlisted);
      const isAllListed = region.members.every((member) => listed.has(member.row));
      return { ...region, shown: !toggled.has(region.first) ? usual : isAllListed ? [] : region.members };
    });
    return itemsOf(sheet, withShown);
  }, [regions, listed, unlisted, toggled]);
  const keyAt = useCallback((at: number) => keyOf(items[at]!), [items]);
  const toggle = useCallback(
    (line: number) =>
      setToggled((lines) => new Set(lines.has(line) ? [...lines].filter((each) => each !== line) : [...lines, line])),
    [],
  );
  const chosen = row === undefined ? undefined : mutantAt(row)?.mutant;
  const chosenOn = (line: number) =>
    chosen && chosen.location.start.line <= line && line <= chosen.location.end.line ? chosen : undefined;
  const reveal = { at: items.findIndex((item) => 'row' in item && item.row === row), key: route.value.id };
  return (
    <div class="source">
      <VirtualList
        label="Source"
        count={items.length}
        keyAt={keyAt}
        guessHeight={(at) => ('row' in items[at]! ? MUTANT_HEIGHT : LINE_HEIGHT)}
        reveal={reveal}
      >
        {(at) => {
          const item = items[at]!;
          if ('row' in item) return <InlineMutant {...item} isCurrent={item.row === row} />;
          return <SourceLine {...item} sheet={sheet} chosen={chosenOn(item.line)} onToggle={toggle} />;
        }}
      </VirtualList>
      <Ruler items={items} />
    </div>
  );
}

function keyOf(item: Item): string | number {
  return 'row' in item ? item.mutant.id : item.line;
}

/** The whole file as a strip, with a tick wherever a mutant is undetected. */
function Ruler({ items }: { items: readonly Item[] }): JSX.Element {
  const ticks = new Map<number, number>();
  for (const [at, item] of items.entries()) {
    const step = Math.floor((RULER_STEPS * at) / items.length);
    if ('row' in item && !ticks.has(step) && isUndetected(statusAt(item.row))) ticks.set(step, item.row);
  }
  return (
    <div class="ruler" aria-hidden="true">
      {Array.from(ticks, ([step, row]) => (
        <span class={statusAt(row)} style={{ top: `${(100 * step) / RULER_STEPS}%` }} onClick={() => select(row)} />
      ))}
    </div>
  );
}
