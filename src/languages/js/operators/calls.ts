// What a method call looks like in JavaScript, for the operators that rules files describe.
import { type CallSyntax, callText } from '../../../mutants/rule-operator.ts';
import { unparenthesized } from '../nodes.ts';
import { Precedence } from '../precedence.ts';
import { onlyPart, spliced } from '../rewriting.ts';
import { type JsSite, textOf } from '../sites.ts';

export const callSyntax: CallSyntax<JsSite> = {
  kinds: ['CallExpression'],
  callAt(site) {
    if (site.node.type !== 'CallExpression') return undefined;
    const callee = unparenthesized(site.node.callee);
    if (callee.type !== 'MemberExpression' || callee.computed || callee.property.type !== 'Identifier')
      return undefined;
    const { object, property } = callee;
    return {
      method: property.name,
      // Without types, the method's name is all that there is to go by.
      mayBelongTo: () => true,
      removed: () =>
        object.type === 'Super' ? { replacement: 'this', precedence: Precedence.primary } : onlyPart(site, object),
      renamed: (method) => spliced(site, property, method),
      replaced: (rewrite) => ({
        replacement: textOf(site, { start: callee.start, end: property.start }) + callText(rewrite),
        precedence: Precedence.call,
      }),
    };
  },
};
