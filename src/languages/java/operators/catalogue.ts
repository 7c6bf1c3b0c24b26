// Every built-in operator for Java. Of two that make the same edit, the earlier one gets the mutant.
import { type Plugin, withPlugins } from '../../../mutants/plugins.ts';
import { ruleOperator } from '../../../mutants/rule-operator.ts';
import { readRules } from '../../../mutants/rules.ts';
import type { Catalogue } from '../../../mutants/selection.ts';
import { filters } from '../filters/index.ts';
import type { JavaSite } from '../sites.ts';
import { vet } from '../vet.ts';
import { arithmetic, bitwise, increment, operandAlone, sign } from './arithmetic.ts';
import callRules from './call-rules.json' with { type: 'json' };
import { callSyntax } from './calls.ts';
import { boundary, condition, logical, negate } from './conditions.ts';
import { boolean, number, string } from './literals.ts';
import { isSeenByPit } from './pit.ts';
import { result } from './results.ts';
import { assignment, call, switchCase } from './statements.ts';

const calls = readRules(callRules, () => 'call-rules.json').map((rule) =>
  ruleOperator(rule, callSyntax({ renamesFit: true })),
);

const ofPit = [boundary, negate, arithmetic, bitwise, increment, sign, result, call];

export const catalogue: Catalogue<JavaSite> = {
  operators: [condition, ...ofPit, ...calls, operandAlone, logical, number, string, boolean, assignment, switchCase],
  filters,
  toolSets: {
    pit: { operators: ofPit, reaches: isSeenByPit },
    course: { operators: [condition, operandAlone], reaches: () => true },
  },
};

export function catalogueWith(plugins: readonly Plugin[]): Catalogue<JavaSite> {
  return withPlugins(catalogue, plugins, {
    language: 'java',
    ruleOperator: (rule) => ruleOperator(rule, callSyntax({ renamesFit: false })),
    vet,
  });
}
