// What a filter is: a named reason not to run some mutants.
import type { Mutant } from './mutant.ts';
import type { Site } from './operator.ts';

export interface Filter<S extends Site> {
  /** Filters of several languages share a name where they do the same job. */
  name: string;
  reason: string;
  /** What becomes of a mutant that it rejects; `Ignored` if left out. */
  status?: 'Ignored' | 'CompileError';
  /** The plugin that it comes from. Such a filter runs only where the settings name it. */
  plugin?: string;
  /** A text rejects the mutant for that reason. To skip a whole definition, look at `site.definition`. */
  rejects(site: S, mutant: Mutant): boolean | string;
}

/** How the first filter that rejects the mutant sets it aside. */
export function filterOut<S extends Site>(filters: readonly Filter<S>[], site: S, mutant: Mutant): Mutant['setAside'] {
  for (const filter of filters) {
    const answer = filter.rejects(site, mutant);
    if (!answer) continue;
    const { name, status = 'Ignored' } = filter;
    const reason = `${name}: ${answer === true ? filter.reason : answer}`;
    return { status, reason: status === 'CompileError' ? `unviable: ${reason}` : reason };
  }
  return undefined;
}
