// Chooses packages by filters in the notation that pnpm and Turborepo share.
import path from 'node:path';
import picomatch from 'picomatch';
import type { Member, Workspace } from '../../config/workspace.ts';
import { relativePath } from '../../slashes.ts';
import { closure, declaredIn, type Edges, reversed } from './graph.ts';

const FILTER = /^(?<up>\.{3}\^?)?(?<pattern>.*?)(?<changes>(?:\.{3})?\[.*\])?(?<down>\^?\.{3})?$/;

/** Gives nothing if a filter names packages in a way that only its tool knows, as Nx's tags do. */
export function choose(workspace: Workspace, filters: readonly string[]): Member[] | undefined {
  if (filters.some((filter) => /^!?(tag|directory|name):/.test(filter))) return undefined;
  const inclusions = filters.filter((filter) => !filter.startsWith('!'));
  const included = inclusions.flatMap((filter) => matching(workspace, filter));
  const excluded = filters
    .filter((filter) => filter.startsWith('!') && !filter.includes('['))
    .flatMap((filter) => matching(workspace, filter.slice(1)));
  return workspace.members.filter(
    (member) => (inclusions.length === 0 || included.includes(member)) && !excluded.includes(member),
  );
}

function matching(workspace: Workspace, filter: string): Member[] {
  const { up, pattern = '', down } = FILTER.exec(filter)!.groups!;
  const named = pattern === '' ? [...workspace.members] : namedBy(workspace, pattern);
  const edges = declaredIn(workspace);
  const widen = (dots: string | undefined, along: Edges): Member[] =>
    dots ? closure(dots.includes('^') ? named.flatMap(along) : named, along) : [];
  return up || down ? [...widen(up, reversed(workspace.members, edges)), ...widen(down, edges)] : named;
}

function namedBy({ root, members }: Workspace, pattern: string): Member[] {
  const folder = /^\{([^,]*)\}$/.exec(pattern)?.[1] ?? (pattern.startsWith('.') ? pattern : undefined);
  if (folder !== undefined) {
    const matches = picomatch(path.posix.normalize(folder).replace(/\/$/, ''));
    return members.filter((member) => matches(relativePath(root, member.folder)));
  }
  // In a name, a star passes over the slash, and the scope may be left out.
  const matches = picomatch(pattern.replaceAll('/', ':'));
  const exact = members.filter(({ manifest: { name = '' } }) => matches(name.replace('/', ':')));
  return exact.length > 0 ? exact : members.filter(({ manifest: { name = '' } }) => matches(path.posix.basename(name)));
}
