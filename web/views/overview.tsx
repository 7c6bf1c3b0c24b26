// The score, and where the gaps are: by tool, folder and file.
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { isDetected, isUndetected } from '../../src/mutants/verdict.ts';
import { percent } from '../../src/reports/write/words.ts';
import { Crumbs } from '../parts/crumbs.tsx';
import { NoMatch } from '../parts/empty.tsx';
import { Icon } from '../parts/icon.tsx';
import { Bar, BAR_ORDER, number, plural, Score, STATUS_WORDS } from '../parts/status.tsx';
import { VirtualList } from '../parts/virtual-list.tsx';
import { hrefOf, NO_MUTANT, route } from '../route.ts';
import { type Counts, howMany, scoreOf } from '../state/counts.ts';
import { type Branch, tree } from '../state/tree.ts';
import { GapMap } from './gap-map.tsx';
import { Notices } from './notices.tsx';
import { openCount } from './top-bar.tsx';

export function Overview(): JSX.Element {
  const root = tree.value;
  const path = root.route.path ?? route.value.path;
  return (
    <div class="page overview">
      <Crumbs path={path} />
      <Notices />
      {root.children.size === 0 ? (
        <NoMatch />
      ) : (
        <>
          <Summary counts={root.counts} />
          <div class="columns">
            <GapMap root={root} />
            <Table key={path} branches={[...root.children.values()]} />
          </div>
        </>
      )}
    </div>
  );
}

function Summary({ counts }: { counts: Counts }): JSX.Element {
  const [detected, undetected] = [howMany(counts, isDetected), howMany(counts, isUndetected)];
  const ofReached = scoreOf(counts, 'Survived');
  return (
    <section class="panel summary" aria-label="Score">
      <div class="headline-score">
        <Score counts={counts} />
        <span class="faint">mutation score</span>
      </div>
      <div class="breakdown">
        <p>
          The tests detect <b>{number(detected)}</b> of <b>{plural(detected + undetected, 'mutant')}</b>
          {ofReached !== undefined && howMany(counts, 'NoCoverage') > 0 && (
            <span class="faint">, and {percent(ofReached)} of those that they reach</span>
          )}
        </p>
        <Bar counts={counts} />
        <div class="legend">
          {BAR_ORDER.filter((status) => howMany(counts, status) > 0).map((status) => (
            <a href={hrefOf({ view: 'queue', ...NO_MUTANT, status: [status] })}>
              <span class={`swatch fill ${status}`} />
              <b>{number(howMany(counts, status))}</b> {STATUS_WORDS[status].toLowerCase()}
            </a>
          ))}
        </div>
      </div>
      {openCount.value > 0 && (
        <a class="button primary" href={hrefOf({ view: 'queue', ...NO_MUTANT })}>
          Review {number(openCount.value)} <Icon name="arrow" />
        </a>
      )}
    </section>
  );
}

/** Each puts first what most needs a look. */
const ORDERS = {
  Name: (one: Branch, other: Branch) =>
    Number(one.kind === 'file') - Number(other.kind === 'file') || (one.name < other.name ? -1 : 1),
  Score: (one: Branch, other: Branch) => (scoreOf(one.counts) ?? 101) - (scoreOf(other.counts) ?? 101),
  Undetected: (one: Branch, other: Branch) => howMany(other.counts, isUndetected) - howMany(one.counts, isUndetected),
  Mutants: (one: Branch, other: Branch) => howMany(other.counts) - howMany(one.counts),
};

function Table({ branches }: { branches: Branch[] }): JSX.Element {
  const [{ by, isReversed }, setOrder] = useState({ by: 'Undetected' as keyof typeof ORDERS, isReversed: false });
  const sorted = branches.toSorted(ORDERS[by]);
  if (isReversed) sorted.reverse();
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
      <VirtualList label="Tools, folders and files" count={sorted.length} guessHeight={() => 40}>
        {(at) => <Row branch={sorted[at]!} />}
      </VirtualList>
    </section>
  );
}

function Row({ branch: { kind, name, route: target, counts } }: { branch: Branch }): JSX.Element {
  const undetected = howMany(counts, isUndetected);
  return (
    <a class="table-row" href={hrefOf(target)}>
      <span class="name" title={name}>
        <Icon name={kind} />
        <span class="clip">{name}</span>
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
    </a>
  );
}
