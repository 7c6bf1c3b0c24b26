// The operators that change which code runs.
import type { Change } from '../../../mutants/operator.ts';
import { changesArity } from '../fit.ts';
import { spell } from '../scope.ts';
import { arityOf, type ClojureSite, coreName, isStep, outerText, positionOf } from '../site.ts';
import type { ClojureOperator } from './swaps.ts';

/** A change that only made a `#(…)` take fewer arguments would be caught by any call, and show nothing. */
function becomes(site: ClojureSite, label: string, replacement: string): Change[] {
  return changesArity(site, replacement) ? [] : [{ label, replacement }];
}

export const bindingBranch: ClojureOperator = {
  id: 'clojure/binding-branch',
  explanation:
    'Swaps the branches of if-let, and runs the body of when-let when the value is missing. ' +
    'Tests miss it when they cannot tell the two cases apart.',
  example: { before: '(if-let [a b] c d)', after: '(if-let [a b] d c)' },
  kinds: ['call'],
  changes(site) {
    const [vector, ...forms] = site.args.map((arg) => outerText(site, arg));
    const name = isStep(site) || forms.length === 0 ? undefined : coreName(site);
    const ifLet = (then: string, otherwise: string): string =>
      `(${spell(site.scope, 'if-let')} ${vector} ${then} ${otherwise})`;
    if (name === 'if-let') return [{ label: 'branches swapped', replacement: ifLet(forms[1] ?? 'nil', forms[0]!) }];
    if (name !== 'when-let') return [];
    return [{ label: 'inverted', replacement: ifLet('nil', forms.length > 1 ? `(do ${forms.join(' ')})` : forms[0]!) }];
  },
  words: ({ label, definition }) => ({
    changed: label,
    headline: `no test tells whether this binding in ${definition} has a value`,
    help: 'test with the value present and with it missing, and assert both results',
  }),
};

export const threadStep: ClojureOperator = {
  id: 'clojure/thread-step',
  explanation: 'Skips one step of ->, ->>, doto or their kin. Tests miss it when their input needs no such step.',
  example: { before: '(-> a (f b) g)', after: '(-> a identity g)' },
  kinds: ['call'],
  changes: (site) => (isStep(site) ? becomes(site, 'skipped', spell(site.scope, 'identity')) : []),
  words: ({ definition }) => ({
    changed: 'step skipped',
    headline: `no test needs this step in ${definition}`,
    help: 'use an input that this step changes, and assert the whole result',
  }),
};

export const condBranch: ClojureOperator = {
  id: 'clojure/cond-branch',
  explanation: 'Makes one test of cond or cond-> false. Tests miss it when none of them needs that branch.',
  example: { before: '(cond a b)', after: '(cond false b)' },
  changes(site) {
    const name = coreName(site.parent);
    const position = positionOf(site);
    const isTest = name === 'cond' ? position % 2 === 0 : /^cond->>?$/.test(name ?? '') && position % 2 === 1;
    return isTest && site.kind !== 'head' && !isStep(site.parent!) ? becomes(site, 'never taken', 'false') : [];
  },
  words: ({ definition }) => ({
    changed: 'branch never taken',
    headline: `no test needs this branch of ${definition}`,
    help: 'use an input that takes this branch, and assert what only it gives',
  }),
};

export const caseBranch: ClojureOperator = {
  id: 'clojure/case-branch',
  explanation: 'Makes one branch of case or condp give nil. Tests miss it when none of them takes that branch.',
  example: { before: '(case a :b c d)', after: '(case a :b nil d)' },
  changes(site) {
    const name = coreName(site.parent);
    if ((name !== 'case' && name !== 'condp') || isStep(site.parent!) || site.role === 'fixed') return [];
    if (site.parent!.args.some(({ text }) => text === ':>>')) return [];
    const position = positionOf(site) - (name === 'case' ? 1 : 2);
    const isResult = position >= 0 && (position % 2 === 1 || positionOf(site) === arityOf(site.parent!) - 1);
    return isResult ? becomes(site, 'nil', 'nil') : [];
  },
  words: ({ definition }) => ({
    changed: 'branch gives nil',
    headline: `no test needs this branch of ${definition}`,
    help: 'use an input that takes this branch, and assert what it gives',
  }),
};

export const body: ClojureOperator = {
  id: 'clojure/body',
  explanation: 'Makes a function do nothing and give nil. Tests miss it when they call it and check nothing.',
  example: { before: '(fn [a] (f a))', after: '(fn [a] nil)' },
  kinds: ['body'],
  changes: (site) => becomes(site, 'nil', 'nil'),
  words: ({ definition }) => ({
    changed: 'the function does nothing',
    headline: `no test needs this function in ${definition} to do anything`,
    help: 'call it, and assert its result or its effect',
  }),
};

export const condition: ClojureOperator = {
  id: 'clojure/condition',
  tier: 'stronger',
  explanation:
    'Makes the test of if or when always true or always false. Tests miss it when they take only one branch.',
  example: { before: '(if a b c)', after: '(if true b c)' },
  changes(site) {
    const isTest = /^(?:if|when)(?:-not)?$/.test(coreName(site.parent) ?? '') && positionOf(site) === 0;
    return isTest && site.kind !== 'head' ? ['true', 'false'].flatMap((value) => becomes(site, value, value)) : [];
  },
  words: ({ label, definition }) => ({
    changed: `always ${label}`,
    headline: `no test needs this condition in ${definition} to be anything but ${label}`,
    help: 'use an input that takes the other branch, and assert the result',
  }),
};
