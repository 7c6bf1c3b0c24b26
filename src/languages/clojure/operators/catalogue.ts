// Every built-in operator for Clojure. Of two that make the same edit, the earlier one gets the mutant.
import { type Plugin, withPlugins } from '../../../mutants/plugins.ts';
import { readRules } from '../../../mutants/rules.ts';
import type { Catalogue } from '../../../mutants/selection.ts';
import { equivalences, filters } from '../filters.ts';
import type { ClojureSite } from '../site.ts';
import { vet } from '../vet.ts';
import { bindingBranch, body, caseBranch, condBranch, condition, threadStep } from './branches.ts';
import callRules from './call-rules.json' with { type: 'json' };
import { clojureRuleOperator } from './calls.ts';
import { boolean, constant, number, string } from './literals.ts';
import * as swaps from './swaps.ts';

const [sequenceOpposite, ...calls] = readRules(callRules, () => 'call-rules.json').map(clojureRuleOperator);

export const sharedWithCljMutate = [
  swaps.arithmetic,
  swaps.comparison,
  swaps.equality,
  boolean,
  swaps.conditional,
  bindingBranch,
  swaps.logic,
  swaps.coercion,
  sequenceOpposite!,
  swaps.minMax,
  swaps.predicate,
  constant,
];

export const catalogue: Catalogue<ClojureSite> = {
  operators: [
    ...sharedWithCljMutate,
    ...calls,
    threadStep,
    condBranch,
    caseBranch,
    swaps.functionValue,
    body,
    condition,
    number,
    string,
  ],
  filters,
  toolSets: {
    'clj-mutate': {
      operators: sharedWithCljMutate,
      filters: equivalences,
      // To clj-mutate, a step without parentheses is no call.
      reaches: ({ kind, form, parent }) => kind !== 'head' || parent!.form !== form,
    },
  },
};

export function catalogueWith(plugins: readonly Plugin[]): Catalogue<ClojureSite> {
  return withPlugins(catalogue, plugins, { language: 'clojure', ruleOperator: clojureRuleOperator, vet });
}
