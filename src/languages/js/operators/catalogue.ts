// Every built-in operator for JavaScript. Of two that make the same edit, the earlier one gets the mutant.
import { visitorKeys } from 'oxc-parser';
import { type Plugin, withPlugins } from '../../../mutants/plugins.ts';
import { ruleOperator } from '../../../mutants/rule-operator.ts';
import { readRules } from '../../../mutants/rules.ts';
import type { Catalogue } from '../../../mutants/selection.ts';
import callRules from '../calls/rules.json' with { type: 'json' };
import strykerRules from '../calls/stryker-rules.json' with { type: 'json' };
import { byNameAlone, jsRuleOperator } from '../calls/syntax.ts';
import type { Types } from '../calls/types.ts';
import { filters } from '../filters/index.ts';
import { closest, type JsSite } from '../sites.ts';
import { vet } from '../vet.ts';
import { arrow, block, call, statement } from './bodies.ts';
import { boolean, condition, ternary } from './conditions.ts';
import type { JsOperator } from './define.ts';
import { arithmetic, assignment, bitwise, comparison, logical } from './infix.ts';
import { array, number, object, string } from './literals.ts';
import { regex } from './regex.ts';
import { optionalChain, sign, update } from './unary.ts';

const methods = readRules(strykerRules, () => 'stryker-rules.json').map((rule): JsOperator => ({
  ...ruleOperator(rule, byNameAlone),
  strykerName: 'MethodExpression',
}));
const calls = readRules(callRules, () => 'rules.json').map((rule) => jsRuleOperator(rule));

const sharedWithStryker = [
  arithmetic,
  array,
  arrow,
  assignment,
  bitwise,
  block,
  boolean,
  call,
  comparison,
  condition,
  logical,
  object,
  optionalChain,
  regex,
  sign,
  string,
  update,
  ...methods,
];

export const catalogue: Catalogue<JsSite> = {
  operators: [...sharedWithStryker, ternary, number, statement, ...calls],
  filters,
  toolSets: {
    stryker: {
      operators: sharedWithStryker,
      reaches: (site) => !closest(site, ({ kind }) => kind === 'TSAsExpression' || kind === 'Decorator'),
    },
  },
};

export function catalogueWith(plugins: readonly Plugin[], types?: Types): Catalogue<JsSite> {
  return withPlugins(catalogue, plugins, {
    language: 'javascript',
    kinds: Object.keys(visitorKeys),
    ruleOperator: (rule) => jsRuleOperator(rule, types),
    vet,
  });
}
