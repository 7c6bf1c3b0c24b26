// The page's small pictures, each one path on a grid of 16.
import type { JSX } from 'preact';

const RING = 'M8 2.5a5.5 5.5 0 1 0 0 11 5.5 5.5 0 0 0 0-11z';

const PATHS = {
  Survived: 'M8 2.2 13.8 8 8 13.8 2.2 8z',
  NoCoverage: RING,
  Killed: 'm3 8.5 3.3 3.2L13 4.5',
  Timeout: `${RING}M8 5v3.2l2 1.3`,
  RuntimeError: 'M8 2.5 14 13H2zM8 6.8v2.4M8 11.1v.1',
  CompileError: 'm4 4 8 8m0-8-8 8',
  Ignored: `${RING}M4.2 11.8l7.6-7.6`,
  Pending: 'M3.5 8h.2M7.9 8h.2M12.3 8h.2',
  'needs-test': 'M4 14V2.5h8.5l-2 3 2 3H4',
  equivalent: 'M3.5 6h9M3.5 10h9',
  'not-worth-it': 'M2.5 3h11v3h-11zM3.5 6v7h9V6M6.5 8.7h3',
  note: 'M2.5 3h11v8H7l-3 2.5V11H2.5z',
  lapsed: 'M4 2.5h8M4 13.5h8M5 2.5c0 5 6 6 6 11M11 2.5c0 5-6 6-6 11',
  folder: 'M2 3.5h4.2L7.7 5H14v7.5H2z',
  file: 'M3.5 2h5.5l3.5 3.5V14h-9zM9 2v3.5h3.5',
  search: 'M7 2.5a4.5 4.5 0 1 0 0 9 4.5 4.5 0 0 0 0-9zM10.3 10.3 14 14',
  down: 'm4.5 6.5 3.5 3.5 3.5-3.5',
  up: 'M4.5 9.5 8 6l3.5 3.5',
  arrow: 'M3 8h10M9 4l4 4-4 4',
  close: 'm4.5 4.5 7 7m0-7-7 7',
  again: 'M13 8a5 5 0 1 1-1.6-3.7L13 5.8M13 2.5v3.3H9.7',
  copy: 'M5.5 5.5h8v8h-8zM10.5 5.5v-3h-8v8h3',
  theme: `${RING}M8 2.5v11M10 3.2v9.6M12 4.5v7`,
  keys: 'M1.5 4h13v8h-13zM4.5 6.7h.1M7.95 6.7h.1M11.4 6.7h.1M5.5 9.5h5',
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }): JSX.Element {
  return (
    <svg class={`icon icon-${name}`} viewBox="0 0 16 16" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}

/** Two strands that differ in one place. */
export function Logo(): JSX.Element {
  return (
    <svg class="logo" viewBox="0 0 24 24" aria-hidden="true">
      <path class="Killed" d="M7 3v18M17 3v2M17 19v2" />
      <path class="Survived" d="M17 12h0" />
    </svg>
  );
}
