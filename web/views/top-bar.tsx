// The tabs, and the state of the run and of saving.
import { computed } from '@preact/signals';
import type { JSX } from 'preact';
import { isServed } from '../backend.ts';
import { showHelp } from '../keys.ts';
import { Icon, Logo } from '../parts/icon.tsx';
import { number } from '../parts/status.tsx';
import { hrefOf, NO_FILTERS, NO_MUTANT, route, type View } from '../route.ts';
import { queue } from '../state/filter.ts';
import { decisionOf, hasSaved, marks, outbox, setback } from '../state/reviews.ts';
import { placeAmong } from '../state/selection.ts';
import { pulse } from '../state/sync.ts';
import { switchTheme } from '../styles/index.ts';

/** How many of the queue's mutants have no decision. */
export const openCount = computed(() => {
  const rows = queue.value;
  const decided = [...marks.value].filter(([row, mark]) => decisionOf(mark) && rows[placeAmong(rows, row)] === row);
  return rows.length - decided.length;
});

export function TopBar(): JSX.Element {
  const tab = (view: View) => ({
    href: hrefOf({ view, ...NO_MUTANT, all: '' }),
    'aria-current': route.value.view === view && ('page' as const),
  });
  return (
    <header class="top-bar">
      <a
        class="brand"
        href={hrefOf({ view: 'overview', ...NO_FILTERS, ...NO_MUTANT })}
        aria-label="Allele: start again"
      >
        <Logo />
        <span>Allele</span>
      </a>
      <nav class="tabs" aria-label="Views">
        <a {...tab('overview')}>Overview</a>
        <a {...tab('queue')}>
          Queue <span class="count">{number(openCount.value)}</span>
        </a>
        <a {...tab('compare')}>Compare</a>
      </nav>
      <Run />
      <Saving />
      <button class="plain" onClick={switchTheme} aria-label="Switch between light and dark" title="Light or dark">
        <Icon name="theme" />
      </button>
      <button class="plain wide-only" onClick={showHelp} aria-label="Keys" title="Keys (?)">
        <Icon name="keys" />
      </button>
    </header>
  );
}

function Run(): JSX.Element | null {
  const { done, total } = pulse.value?.run ?? {};
  if (done === undefined) return null;
  return (
    <label class="run">
      <span>{total ? `Running: ${number(Math.min(done, total))} of ${number(total)}` : 'Running'}</span>
      <progress max={total || 1} value={done} />
    </label>
  );
}

/** It says "Saved" only once every review is on disk. */
function Saving(): JSX.Element {
  const isSaved = hasSaved.value && outbox.value.length === 0;
  const words = !isServed
    ? 'Read-only'
    : setback.value
      ? 'Not saved'
      : outbox.value.length > 0
        ? 'Saving…'
        : isSaved
          ? 'Saved'
          : '';
  return (
    <span class="saving" role="status" title={isServed ? undefined : 'To write reviews, run allele review.'}>
      {isSaved && <Icon name="Killed" />}
      {words}
    </span>
  );
}
