// The search and the filters.
import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { STATUSES } from '../../src/review/protocol.ts';
import { Icon } from '../parts/icon.tsx';
import { number, STATUS_WORDS } from '../parts/status.tsx';
import { adjust, type Facet, FACETS, NO_FILTERS, NO_MUTANT, partOfRoute, type Route, route } from '../route.ts';
import { catalogue, index, reports, titleOf } from '../state/catalogue.ts';
import { REVIEW_WORDS, reviewValuesOf, scope, statuses } from '../state/filter.ts';
import { marks } from '../state/reviews.ts';

interface Choice {
  value: string;
  label: string;
  count: number;
}

const TITLES: Record<Facet, string> = { status: 'Status', operator: 'Operator', tool: 'Tool', review: 'Review' };
/** Typing is never kept waiting for a search of a large report. */
const SEARCH_DELAY_MS = 120;

const filters = partOfRoute('q', 'path', ...FACETS);

/** The queue starts again from its first mutant. */
function filter(changes: Partial<Route>): void {
  adjust({ ...(route.value.view === 'queue' && NO_MUTANT), ...changes });
}

export function FilterBar(): JSX.Element {
  const { path } = filters.value;
  return (
    <div class="filter-bar" role="search">
      <Search />
      {FACETS.map((facet) => (
        <Menu facet={facet} />
      ))}
      {path && (
        <button class="chosen" onClick={() => filter({ path: '' })} aria-label={`Look beyond ${path}`}>
          <Icon name="folder" />
          <span class="clip">{path}</span>
          <Icon name="close" />
        </button>
      )}
      {Object.values(filters.value).some((each) => each.length > 0) && (
        <button class="plain" onClick={() => filter(NO_FILTERS)}>
          Clear
        </button>
      )}
    </div>
  );
}

function Search(): JSX.Element {
  const { q } = filters.value;
  const [field, timer] = [useRef<HTMLInputElement>(null), useRef(0)];
  useLayoutEffect(() => void (field.current!.value = q), [q]);
  const search = (delay: number): void => {
    clearTimeout(timer.current);
    timer.current = window.setTimeout(() => filter({ q: field.current!.value }), delay);
  };
  const onKeyDown = ({ key }: KeyboardEvent): void => {
    if (key !== 'Enter') return;
    search(0);
    field.current!.blur();
  };
  return (
    <label class="search">
      <Icon name="search" />
      <input
        id="search"
        ref={field}
        aria-label="Search"
        placeholder="Search files, code, ids and notes"
        autocomplete="off"
        spellcheck={false}
        onInput={() => search(SEARCH_DELAY_MS)}
        onKeyDown={onKeyDown}
      />
      <kbd>/</kbd>
    </label>
  );
}

function Menu({ facet }: { facet: Facet }): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  const button = useRef<HTMLButtonElement>(null);
  const chosen = filters.value[facet];
  const toggle = (value: string): void =>
    filter({ [facet]: chosen.includes(value) ? chosen.filter((each) => each !== value) : [...chosen, value] });
  const onBeforeToggle = ({ newState, currentTarget }: ToggleEvent): void => {
    const { left, bottom } = button.current!.getBoundingClientRect();
    Object.assign((currentTarget as HTMLElement).style, {
      left: `min(${left}px, 100vw - 21rem)`,
      top: `${bottom + 6}px`,
    });
    setOpen(newState === 'open');
  };
  const choices = isOpen ? choicesOf(facet).filter(({ value, count }) => count > 0 || chosen.includes(value)) : [];
  return (
    <>
      <button ref={button} class={chosen.length > 0 ? 'chosen' : ''} popovertarget={`menu-${facet}`}>
        {TITLES[facet]}
        {chosen.length > 0 && <span class="count">{chosen.length}</span>}
        <Icon name="down" />
      </button>
      <div
        id={`menu-${facet}`}
        class="menu"
        popover="auto"
        role="group"
        aria-label={TITLES[facet]}
        onBeforeToggle={onBeforeToggle}
      >
        {choices.map(({ value, label, count }) => (
          <label key={value}>
            <input type="checkbox" checked={chosen.includes(value)} onChange={() => toggle(value)} />
            <span class="clip">{label}</span>
            <span class="faint">{number(count)}</span>
          </label>
        ))}
      </div>
    </>
  );
}

/** The counts are of all mutants in the chosen tools and folder. */
function choicesOf(facet: Facet): Choice[] {
  const { entries, operators } = catalogue.value;
  if (facet === 'tool') {
    return reports.value.map((report) => {
      const count = entries.reduce((sum, entry) => sum + (entry.report === report ? entry.end - entry.first : 0), 0);
      return { value: report.id, label: titleOf(report), count };
    });
  }
  const [current, names, marked, unmarked] = [
    statuses.value,
    index.value.operators,
    marks.value,
    reviewValuesOf(undefined),
  ];
  const counts = new Map<string, number>();
  const add = (value: string): unknown => counts.set(value, (counts.get(value) ?? 0) + 1);
  for (const { first, end } of scope.value) {
    for (let row = first; row < end; row++) {
      if (facet === 'review') (marked.has(row) ? reviewValuesOf(marked.get(row)) : unmarked).forEach(add);
      else add(facet === 'status' ? STATUSES[current[row]!]! : names[operators[row]!]!);
    }
  }
  const labels =
    facet === 'operator'
      ? names.toSorted().map((name) => [name, name] as const)
      : Object.entries(facet === 'status' ? STATUS_WORDS : REVIEW_WORDS);
  return labels.map(([value, label]) => ({ value, label, count: counts.get(value) ?? 0 }));
}
