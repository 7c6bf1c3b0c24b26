// Turns the words of `--filters` into filters.
import type { Filter } from './filter.ts';
import type { Site } from './operator.ts';
import { type Catalogue, type Selection, withoutSign } from './selection.ts';

export function filterWords<S extends Site>({ filters = [] }: Catalogue<S>): string[] {
  return ['defaults', ...filters.map(({ name }) => name)];
}

/**
 * Reads the words from left to right, starting from `defaults`. Another tool's set of operators gets only that tool's
 * filters, and those that are named outright.
 */
export function selectFilters<S extends Site>(
  { filters = [], toolSets }: Catalogue<S>,
  selection: Selection<S>,
  words: readonly string[] = [],
): Filter<S>[] {
  const lowered = ['defaults', ...words].map((word) => word.toLowerCase());
  return filters.flatMap((filter) => {
    const name = filter.name.toLowerCase();
    const names = filter.plugin === undefined ? [name, 'defaults'] : [name];
    const last = lowered.findLast((word) => names.includes(withoutSign(word)));
    if (last === undefined || last.startsWith('-')) return [];
    if (lowered.includes(name)) return [filter];

    const lacking = Object.values(toolSets).filter((set) => !set.filters?.includes(filter));
    const exempt = new Set(
      [...selection].filter(([, reaches]) => lacking.some((set) => set.reaches === reaches)).map(([{ id }]) => id),
    );
    return [{ ...filter, rejects: (site, mutant) => !exempt.has(mutant.operator) && filter.rejects(site, mutant) }];
  });
}
