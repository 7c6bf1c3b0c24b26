// What a call looks like in Clojure, for the operators that rules files describe. An owner is a namespace.
import { type Call, ruleOperator } from '../../../mutants/rule-operator.ts';
import type { Rule } from '../../../mutants/rules.ts';
import { SEQUENCE_LAST } from '../core.ts';
import { changesArity } from '../fit.ts';
import { spell } from '../scope.ts';
import { arityOf, type ClojureSite, coreName, isStep, outerText, textOf } from '../site.ts';
import type { ClojureOperator } from './swaps.ts';

export function clojureRuleOperator(rule: Rule): ClojureOperator {
  const { rewrite } = rule;
  // A new name changes only the head, which makes the shortest report.
  const isRename = rewrite.kind === 'rename';
  const callAt = (site: ClojureSite): Call | undefined => (isRename ? callOf(site.parent!) : withSubject(site));
  return { ...ruleOperator(rule, { kinds: [isRename ? 'head' : 'call'], callAt }), example: exampleOf(rule) };
}

/** The argument that a call works on: the last of a sequence function, and else the first. */
function subjectOf(call: ClojureSite): number | undefined {
  const name = coreName(call) ?? '';
  const least = Object.hasOwn(SEQUENCE_LAST, name) ? SEQUENCE_LAST[name] : undefined;
  if (arityOf(call) < (least ?? 1)) return undefined;
  return least === undefined ? 0 : arityOf(call) - 1;
}

/** In a step, the subject must be what is threaded in. */
function withSubject(call: ClojureSite): Call | undefined {
  const subject = subjectOf(call);
  if (subject === undefined) return undefined;
  if (isStep(call) && subject !== (call.role === 'first-step' ? 0 : arityOf(call) - 1)) return undefined;
  const found = callOf(call);
  return found && !changesArity(call, found.removed().replacement) ? found : undefined;
}

function callOf(call: ClojureSite): Call | undefined {
  const [, owner, method] = /^([^/]+)\/(.+)$/.exec(call.name ?? '') ?? [];
  if (owner === undefined || method === undefined) return undefined;
  const subject = (): string[] => (isStep(call) ? [] : [outerText(call, call.args[subjectOf(call)!]!)]);
  const head = textOf(call, call.form.items[0] ?? call.form);
  const named = (name: string): string =>
    head === method
      ? spell(call.scope, name, owner)
      : head.includes('/')
        ? head.slice(0, -method.length) + name
        : `${owner}/${name}`;
  return {
    method,
    mayBelongTo: (owners) => owners.includes(owner),
    removed: () => ({ replacement: subject()[0] ?? spell(call.scope, 'identity') }),
    renamed: (name) => ({ replacement: named(name) }),
    replaced(rewrite) {
      const parts = subjectOf(call) === 0 ? [...subject(), ...rewrite.arguments] : [...rewrite.arguments, ...subject()];
      return { replacement: `(${[named(rewrite.method), ...parts].join(' ')})` };
    },
  };
}

function exampleOf({ methods: [method], rewrite }: Rule): ClojureOperator['example'] {
  const call = (name = ''): string => `(${name} ${SEQUENCE_LAST[name] === 2 ? 'f ' : ''}a)`;
  if (rewrite.kind === 'rename') return { before: call(rewrite.renames[0]?.from), after: call(rewrite.renames[0]?.to) };
  const after = rewrite.kind === 'call' ? `(${[rewrite.method, 'a', ...rewrite.arguments].join(' ')})` : 'a';
  return { before: call(method), after };
}
