// Tells a card which function a mutant is in, and what kind of change it makes.
import { everyItem, headOf, type Item } from '../../edn/items.ts';
import type { Mutant } from '../../mutants/mutant.ts';
import type { Effect, Operation, Scene } from '../../mutants/scene.ts';
import { type ClojureSite, coreName, isStep, lineageOf, outerText, textOf } from './site.ts';

/** As C writes them. */
const OPERATORS = new Map([
  ...'+ - * / < <= > >= =='.split(' ').map((name) => [name, name] as const),
  ['=', '=='],
  ['not=', '!='],
]);
const OF_ONE = new Map([
  ['pos?', '>'],
  ['neg?', '<'],
  ['zero?', '=='],
]);
const ALWAYS_DIFFERENT = /^clojure\/(?:boolean|constant|number|string|equality|conditional|binding-branch|arithmetic)$/;

export function describe(site: ClojureSite, mutant: Mutant): Scene {
  const [, name] = /^def(?:n-?|method|macro)\/([^/#]+)/.exec(site.definition) ?? [];
  const outermost = lineageOf(site).at(-1)!;
  const routine = name === undefined ? undefined : { name, parameters: parametersOf(outermost.form) };
  const isOwnBody =
    routine !== undefined &&
    !lineageOf(site)
      .slice(1)
      .some(({ kind }) => kind === 'body');
  return {
    routine,
    code: site.kind === 'head' ? textOf(site, site.parent!) : undefined,
    effect: effectAt(site, mutant, isOwnBody),
  };
}

function parametersOf(definition: Item): string[] {
  if (!headOf(definition)?.startsWith('def')) return [];
  const vector = definition.items.find(({ kind }) => kind === 'vector');
  const vectors = vector
    ? [vector]
    : definition.items.flatMap(({ kind, items }) => (kind === 'list' ? items.slice(0, 1) : []));
  return vectors.flatMap(everyItem).flatMap(({ kind, text }) => (kind === 'symbol' ? [text] : []));
}

function effectAt(site: ClojureSite, { operator, label }: Mutant, isOwnBody: boolean): Effect | undefined {
  if (isForcing(operator)) return { kind: 'forced', to: label === 'true', operation: comparisonAt(site) };
  if (operator === 'clojure/body') return { kind: isOwnBody ? 'body' : 'removed' };
  if (operator === 'clojure/case-branch') return { kind: 'removed' };
  const to = OPERATORS.get(label.split(' ').at(-1)!);
  const operation = site.kind === 'head' ? operationAt(site.parent!) : undefined;
  if (to && operation) return { kind: 'swapped', to, operation };
  // A sum of three, or one that a value is threaded into, may well come out the same.
  return ALWAYS_DIFFERENT.test(operator) && !(to && operator === 'clojure/arithmetic')
    ? { kind: 'replaced' }
    : undefined;
}

export const isForcing = (operator: string): boolean => /^clojure\/cond(?:ition|-branch)$/.test(operator);

/** For a call with two arguments. */
function operationAt(call: ClojureSite): Operation | undefined {
  const operator =
    call.kind === 'call' && !isStep(call) && call.args.length === 2 ? OPERATORS.get(coreName(call) ?? '') : undefined;
  const [left, right] = operator ? call.args.map((arg) => outerText(call, arg)) : [];
  return operator ? { left: left!, operator, right: right! } : undefined;
}

function comparisonAt(site: ClojureSite): Operation | undefined {
  const operator = site.kind === 'call' && site.args.length === 1 ? OF_ONE.get(coreName(site) ?? '') : undefined;
  const operation = operator ? { left: outerText(site, site.args[0]!), operator, right: '0' } : operationAt(site);
  return operation && /[<>=]/.test(operation.operator) ? operation : undefined;
}
