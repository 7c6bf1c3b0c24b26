// A path, in which each folder is a link to its overview.
import type { JSX } from 'preact';
import { hrefOf, NO_MUTANT, route } from '../route.ts';
import { index, reports, titleOf } from '../state/catalogue.ts';

export function Crumbs({ path }: { path: string }): JSX.Element {
  const names = path ? path.split('/') : [];
  const linkTo = (depth: number): string =>
    hrefOf({ view: 'overview', ...NO_MUTANT, all: '', path: names.slice(0, depth).join('/') });
  const tools = reports.value.filter(({ id }) => route.value.tool.includes(id));
  const crumbs = [
    { name: index.value.project, href: hrefOf({ view: 'overview', ...NO_MUTANT, all: '', path: '', tool: [] }) },
    ...(tools.length === 1 ? [{ name: titleOf(tools[0]!), href: linkTo(0) }] : []),
    ...names.map((name, at) => ({ name, href: linkTo(at + 1) })),
  ];
  return (
    <nav class="crumbs" aria-label="Path">
      {crumbs.slice(0, -1).map(({ name, href }) => (
        <a href={href}>{name}</a>
      ))}
      <h1>{crumbs.at(-1)!.name}</h1>
    </nav>
  );
}
