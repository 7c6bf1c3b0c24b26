// Adds the operators and filters of plugins to a language's own.
import { UserError } from '../errors.ts';
import type { Filter } from './filter.ts';
import type { Change, Operator, Site } from './operator.ts';
import type { Rule } from './rules.ts';
import type { Catalogue } from './selection.ts';
import { didYouMean } from './spelling.ts';

/** One rules file or module, loaded and checked. */
export interface Plugin {
  /** As the settings list it. */
  name: string;
  /** Absolute. */
  file: string;
  rules: readonly Rule[];
  operators: readonly (Operator<Site> & { language: string })[];
  /** One with no language is for them all. */
  filters: readonly (Filter<Site> & { language?: string })[];
}

/** What a language does for plugins. */
export interface Host<S extends Site> {
  /** As plugins name it: the language's name in lower case. */
  language: string;
  /** Every kind of site, where the language has a fixed list. */
  kinds?: readonly string[];
  ruleOperator(rule: Rule): Operator<S>;
  /** Completes a change by an author who knows nothing of precedence, and says if it is `unviable`. */
  vet(site: S, change: Change): Change;
}

/** Plugins come last, so a built-in operator keeps any mutant that both would make. */
export function withPlugins<S extends Site>(
  own: Catalogue<S>,
  plugins: readonly Plugin[],
  host: Host<S>,
): Catalogue<S> {
  const isHosted = ({ language = host.language }: { language?: string }): boolean => language === host.language;
  const operators = [...own.operators];
  const filters = [...(own.filters ?? [])];
  for (const plugin of plugins) {
    const add = (operator: Operator<S>, place: string): void => {
      const rival = operators.find(({ id }) => id === operator.id);
      if (rival) throw taken(place, `"id" repeats "${operator.id}"`, rival.plugin);
      const stray = host.kinds && operator.kinds?.find((kind) => !host.kinds!.includes(kind));
      if (stray) {
        throw new UserError(`${place}: "kinds" has "${stray}", which no site is.${didYouMean(stray, host.kinds!)}`);
      }
      const changes = (site: S): Change[] => operator.changes(site).map((change) => host.vet(site, change));
      operators.push({ ...operator, plugin: plugin.name, changes });
    };
    for (const rule of plugin.rules.filter(isHosted)) add(host.ruleOperator(rule), rule.place);
    for (const operator of plugin.operators.filter(isHosted)) add(operator, plugin.name);
    for (const filter of plugin.filters.filter(isHosted)) {
      const rival = filters.find(({ name }) => name === filter.name);
      if (rival) throw taken(plugin.name, `"name" repeats "${filter.name}"`, rival.plugin);
      filters.push({ ...filter, plugin: plugin.name });
    }
  }
  return { ...own, operators, filters };
}

function taken(place: string, problem: string, owner = 'Allele'): UserError {
  return new UserError(`${place}: ${problem}, which ${owner} has already. Choose another.`);
}
