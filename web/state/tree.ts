// The mutants that pass the filters, counted by tool, folder and file.
import { computed } from '@preact/signals';
import { NO_MUTANT, partOfRoute, type Route } from '../route.ts';
import { routeToEntry, titleOf } from './catalogue.ts';
import { addTo, type Counts, countsOf, howMany, noCounts } from './counts.ts';
import { scope } from './filter.ts';

export interface Branch {
  kind: 'tool' | 'folder' | 'file';
  name: string;
  /** Where a link to it leads. */
  route: Partial<Route>;
  counts: Counts;
  children: Map<string, Branch>;
}

const place = partOfRoute('path');

export const tree = computed((): Branch => {
  const { path } = place.value;
  const root: Branch = { kind: 'folder', name: '', route: {}, counts: noCounts(), children: new Map() };
  const hasTools = new Set(scope.value.map(({ report }) => report)).size > 1;
  for (const entry of scope.value) {
    const counts = countsOf([entry]);
    if (howMany(counts) === 0) continue;
    let branch = root;
    const descend = (key: string, make: () => Pick<Branch, 'kind' | 'name' | 'route'>): void => {
      if (!branch.children.has(key)) branch.children.set(key, { ...make(), counts: noCounts(), children: new Map() });
      branch = branch.children.get(key)!;
      addTo(branch.counts, counts);
    };
    addTo(root.counts, counts);
    const ofTool = hasTools ? { ...NO_MUTANT, tool: [entry.report.id] } : {};
    if (hasTools) descend(entry.report.id, () => ({ kind: 'tool', name: titleOf(entry.report), route: ofTool }));
    const names = entry.file.split('/');
    for (let depth = path ? path.split('/').length : 0; depth < names.length - 1; depth++) {
      const route = (): Partial<Route> => ({ ...ofTool, ...NO_MUTANT, path: names.slice(0, depth + 1).join('/') });
      descend(`${names[depth]}/`, () => ({ kind: 'folder', name: names[depth]!, route: route() }));
    }
    descend(names.at(-1)!, () => ({
      kind: 'file',
      name: names.at(-1)!,
      route: { view: 'file', ...routeToEntry(entry) },
    }));
  }
  return joined(root);
});

/** A folder that holds nothing but another is one with it, as `src/main/java` is. */
function joined(branch: Branch): Branch {
  for (const [key, child] of branch.children) branch.children.set(key, joined(child));
  const [only] = branch.children.values();
  if (branch.children.size !== 1 || only!.kind !== 'folder') return branch;
  if (branch.kind === 'tool') return { ...branch, children: only!.children };
  return { ...only!, name: branch.name ? `${branch.name}/${only!.name}` : only!.name };
}
