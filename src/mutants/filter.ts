// What a filter is: a named reason not to run some mutants.
import type { Mutant } from './mutant.ts';
import type { Site } from './operator.ts';

export interface Filter<S extends Site> {
  name: string;
  reason: string;
  /** What becomes of a mutant that it rejects; `Ignored` if left out. */
  status?: 'Ignored' | 'CompileError';
  /** To skip a whole definition, look at `site.definition` or the site's surroundings. */
  rejects(site: S, mutant: Mutant): boolean;
}

/** How the first filter that rejects the mutant sets it aside. */
export function filterOut<S extends Site>(filters: readonly Filter<S>[], site: S, mutant: Mutant): Mutant['setAside'] {
  const filter = filters.find((candidate) => candidate.rejects(site, mutant));
  return filter && { status: filter.status ?? 'Ignored', reason: `${filter.name}: ${filter.reason}` };
}
