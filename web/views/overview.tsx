// The score, and where the gaps are: by tool, folder and file.
import type { JSX } from 'preact';
import { isDetected, isUndetected } from '../../src/mutants/verdict.ts';
import { percent } from '../../src/reports/write/words.ts';
import { Crumbs } from '../parts/crumbs.tsx';
import { NoMatch } from '../parts/empty.tsx';
import { Icon } from '../parts/icon.tsx';
import { Bar, BAR_ORDER, number, plural, Score, STATUS_WORDS } from '../parts/status.tsx';
import { hrefOf, NO_MUTANT, route } from '../route.ts';
import { type Counts, howMany, scoreOf } from '../state/counts.ts';
import { tree } from '../state/tree.ts';
import { FolderTable } from './folder-table.tsx';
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
            <FolderTable key={path} root={root} />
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
          Review {plural(openCount.value, 'mutant')} <Icon name="arrow" />
        </a>
      )}
    </section>
  );
}
