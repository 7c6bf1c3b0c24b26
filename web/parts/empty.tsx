// What stands in the place of something that has nothing to show.
import type { ComponentChildren, JSX } from 'preact';
import { hrefOf, NO_FILTERS } from '../route.ts';
import { awaitsWords } from '../state/search.ts';
import { Logo } from './icon.tsx';

export function Empty({ title, children }: { title: string; children?: ComponentChildren }): JSX.Element {
  return (
    <div class="empty">
      <Logo />
      <h2>{title}</h2>
      <p>{children}</p>
    </div>
  );
}

export function NoMatch(): JSX.Element {
  if (awaitsWords.value) return <Empty title="Searching…" />;
  return (
    <Empty title="No mutant matches">
      <a href={hrefOf(NO_FILTERS)}>Clear the search and the filters</a>
    </Empty>
  );
}
