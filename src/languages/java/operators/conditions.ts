// The operators on conditions.
import { type JavaChange, type JavaOperator, SAME_TYPE } from '../change.ts';
import { operand, Precedence, precedenceOf, withOperator } from '../fit.ts';
import { bindsWhen, initializes } from '../flow.ts';
import { constantAround, isComparison, isCondition, isLogical, mustVary, isTested } from '../roles.ts';
import { type JavaSite, textOf, within } from '../sites.ts';
import { isFloating, isPrimitive } from '../types.ts';

export const BOUNDARIES: Readonly<Record<string, string>> = { '<': '<=', '<=': '<', '>': '>=', '>=': '>' };
const OPPOSITES: Readonly<Record<string, string>> = {
  '<': '>=',
  '<=': '>',
  '>': '<=',
  '>=': '<',
  '==': '!=',
  '!=': '==',
};

export const boundary: JavaOperator = {
  id: 'java/boundary',
  explanation: 'Moves the boundary of a comparison. Tests miss it when none makes both sides equal.',
  example: { before: 'a < b', after: 'a <= b' },
  kinds: ['Binary'],
  changes(site) {
    const to = BOUNDARIES[site.operator!];
    return to && !site.isConstant ? [{ ...withOperator(site, to), shape: { kind: 'boundary' } }] : [];
  },
  words: ({ label, definition }) => ({
    changed: label,
    headline: `no test sits on the boundary of this comparison in ${definition}`,
    help: 'make both sides equal, and assert the result',
  }),
};

export const negate: JavaOperator = {
  id: 'java/negate',
  explanation: 'Negates a condition. Tests miss it when they assert nothing that depends on it.',
  example: { before: 'a == b', after: 'a != b' },
  changes: (site) => (isCondition(site) ? [{ ...negation(site), shape: { kind: 'negated' }, keeps: [site] }] : []),
  words: ({ label, definition }) => ({
    changed: label,
    headline: `no test depends on this condition in ${definition}`,
    help: 'test one case where it holds and one where it does not',
  }),
};

function negation(site: JavaSite): JavaChange {
  // With NaN, `a >= b` is not the opposite of `a < b`.
  const isOrdered = site.operator! in BOUNDARIES && site.children.some(({ type }) => isFloating(type));
  if (isComparison(site) && !isOrdered) return withOperator(site, OPPOSITES[site.operator!]!);
  const [inner] = site.children;
  if (site.operator === '!' && (isPrimitive(inner!.type) || isTested(site)))
    return { label: '! removed', replacement: textOf(inner!), precedence: precedenceOf(inner!) };
  return { label: 'negated', replacement: `!${operand(site, Precedence.unary)}`, precedence: Precedence.unary };
}

export const condition: JavaOperator = {
  id: 'java/condition',
  explanation:
    'Makes each part of a condition always true, and always false. Tests miss it when they take only one way.',
  example: { before: 'if (a > b)', after: 'if (true)' },
  changes: (site) => (isCondition(site) ? [forced(site, true), forced(site, false)] : []),
  words: ({ label, definition }) => ({
    changed: `always ${label}`,
    headline: `no test needs this condition in ${definition} to be ${label !== 'true'}`,
    help: `add a case where it is ${label !== 'true'}, and assert the result`,
  }),
};

/** In a spelling that compiles, where there is one. */
function forced(site: JavaSite, to: boolean): JavaChange {
  const label = String(to);
  if (bindsWhen(site) === !to || within(site).some(initializes)) {
    const precedence = Precedence.of(to ? '||' : '&&');
    const replacement = `${operand(site, precedence)} ${to ? '||' : '&&'} ${to}`;
    return { label, replacement, precedence, shape: { kind: 'forced', to, isEvaluated: true }, keeps: [site] };
  }
  const isConstant = !mustVary(constantAround(site));
  const replacement = isConstant ? label : `Boolean.${label.toUpperCase()}`;
  return { label, replacement, precedence: Precedence.primary, shape: { kind: 'forced', to }, isConstant };
}

export const logical: JavaOperator = {
  id: 'java/logical',
  tier: 'stronger',
  explanation: 'Swaps && with ||. Tests miss it when both sides always agree.',
  example: { before: 'a && b', after: 'a || b' },
  kinds: ['Binary'],
  changes(site) {
    if (!isLogical(site) || site.isConstant) return [];
    const passesOn = within(site).some((each) => initializes(each) || each.kind === 'BindingPattern');
    return [{ ...withOperator(site, site.operator === '&&' ? '||' : '&&'), shape: passesOn ? undefined : SAME_TYPE }];
  },
  words: ({ label, definition }) => ({
    changed: label,
    headline: `no test tells the two sides apart in ${definition}`,
    help: 'add a case where only one side holds, and assert the result',
  }),
};
