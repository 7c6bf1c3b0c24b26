// Two runs side by side.
import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { isUndetected } from '../../src/mutants/verdict.ts';
import type { ReportInfo } from '../../src/review/protocol.ts';
import { isServed, send } from '../backend.ts';
import { Empty } from '../parts/empty.tsx';
import { Icon } from '../parts/icon.tsx';
import { MUTANT_ROW_HEIGHT, MutantRow } from '../parts/mutant-row.tsx';
import { Bar, number, Score, STATUS_WORDS } from '../parts/status.tsx';
import { VirtualList } from '../parts/virtual-list.tsx';
import { adjust, hrefOf, partOfRoute } from '../route.ts';
import { index, routeToEntry, titleOf } from '../state/catalogue.ts';
import { compare, type Comparison, type FileComparison, SHIFTS } from '../state/comparison.ts';
import { type Counts, howMany, scoreOf } from '../state/counts.ts';

const chosen = partOfRoute('from', 'to');

export function Compare(): JSX.Element {
  const { reports } = index.value;
  const hasEarlier = reports.some(({ earlier }) => earlier);
  const [isLooking, setLooking] = useState(isServed && !hasEarlier);
  useEffect(() => {
    if (isServed && !hasEarlier)
      send('recall', {}).then(
        ({ found }) => setLooking(found),
        () => setLooking(false),
      );
  }, [index.value]);
  if (reports.length < 2 && isLooking) return <Empty title="Looking for the run before…" />;
  if (reports.length < 2) {
    return (
      <Empty title="There is only one run">
        Run Allele again, or name two reports: <code>allele review before.json after.json</code>
      </Empty>
    );
  }

  const [usualFrom, usualTo] = usualPair(reports);
  const from = reports.find(({ id }) => id === chosen.value.from) ?? usualFrom;
  const to = reports.find(({ id }) => id === chosen.value.to) ?? usualTo;
  const { before, after, files, shifts } = compare(from, to);
  return (
    <div class="page compare">
      <section class="panel sides">
        <Side label="From" report={from} counts={before} onChange={(id) => adjust({ from: id, to: to.id })} />
        <div class="delta">
          <Icon name="arrow" />
          <Delta before={before} after={after} />
        </div>
        <Side label="To" report={to} counts={after} onChange={(id) => adjust({ from: from.id, to: id })} />
      </section>
      <div class="columns">
        <Shifts shifts={shifts} />
        <Files files={files} />
      </div>
    </div>
  );
}

/** Two runs of one tool if there are such, with the project's latest as the later. */
function usualPair(reports: ReportInfo[]): [ReportInfo, ReportInfo] {
  const twinned = reports.find((one) => reports.some((other) => other !== one && other.tool === one.tool));
  const [first, second] = twinned ? reports.filter(({ tool }) => tool === twinned.tool) : reports;
  return first!.own ? [second!, first!] : [first!, second!];
}

function Side({
  label,
  report,
  counts,
  onChange,
}: {
  label: string;
  report: ReportInfo;
  counts: Counts;
  onChange(id: string): void;
}): JSX.Element {
  return (
    <div class="side">
      <label>
        <span class="faint">{label}</span>
        <select value={report.id} onChange={({ currentTarget }) => onChange(currentTarget.value)}>
          {index.value.reports.map((each) => (
            <option value={each.id}>{titleOf(each)}</option>
          ))}
        </select>
      </label>
      <p>
        <Score counts={counts} />{' '}
        <span class="faint">
          {number(howMany(counts, isUndetected))} undetected of {number(howMany(counts))}
        </span>
      </p>
      <Bar counts={counts} />
    </div>
  );
}

/** In points of the score. */
function gainOf({ before, after }: Pick<Comparison, 'before' | 'after'>): number {
  return (scoreOf(after) ?? Number.NaN) - (scoreOf(before) ?? Number.NaN);
}

function Delta(sides: Pick<Comparison, 'before' | 'after'>): JSX.Element {
  const gain = gainOf(sides);
  const words = Number.isNaN(gain) ? '–' : `${gain > 0 ? '+' : gain < 0 ? '−' : '±'}${Math.abs(gain).toFixed(1)}`;
  return (
    <span class={`score ${gain > 0 ? 'high' : gain < 0 ? 'low' : ''}`} title="Change of the score, in points">
      {words}
    </span>
  );
}

function Shifts({ shifts }: Pick<Comparison, 'shifts'>): JSX.Element {
  const items = [...(shifts ?? [])].flatMap(([shift, mutants]) =>
    mutants.length > 0 ? [{ shift, count: mutants.length }, ...mutants] : [],
  );
  return (
    <section class="panel table">
      {!shifts && <Empty title="Two tools">Each makes its own mutants, so only their scores can be compared.</Empty>}
      {shifts && items.length === 0 && <Empty title="No verdict differs" />}
      {items.length > 0 && (
        <VirtualList label="Mutants that differ" count={items.length} guessHeight={() => MUTANT_ROW_HEIGHT}>
          {(at) => {
            const item = items[at]!;
            if ('shift' in item)
              return (
                <h2 class="shift">
                  {SHIFTS[item.shift]} <span class="count">{number(item.count)}</span>
                </h2>
              );
            return (
              <MutantRow row={item.row} view="mutant">
                {item.was && <span class="tag">was: {STATUS_WORDS[item.was].toLowerCase()}</span>}
              </MutantRow>
            );
          }}
        </VirtualList>
      )}
    </section>
  );
}

function Files({ files }: { files: FileComparison[] }): JSX.Element {
  const sorted = files.toSorted((one, other) => (gainOf(one) || 0) - (gainOf(other) || 0));
  return (
    <section class="panel table changes">
      <header class="table-row">
        {['Files that differ', 'From', 'To', 'Change'].map((name) => (
          <span>{name}</span>
        ))}
      </header>
      <VirtualList label="Files that differ" count={sorted.length} guessHeight={() => 40}>
        {(at) => {
          const { entry, before, after } = sorted[at]!;
          return (
            <a class="table-row" href={hrefOf({ view: 'file', ...routeToEntry(entry) })}>
              <span class="name" title={entry.file}>
                <Icon name="file" />
                <span class="clip">{entry.file}</span>
              </span>
              <Score counts={before} />
              <Score counts={after} />
              <Delta before={before} after={after} />
            </a>
          );
        }}
      </VirtualList>
    </section>
  );
}
