// Tells a card which function a mutant is in, and what kind of change it makes.
import type { Mutant } from '../../mutants/mutant.ts';
import type { Effect, Operation, Scene } from '../../mutants/scene.ts';
import { TOP_LEVEL } from './definitions.ts';
import { declaredNames } from './names.ts';
import { isFunction } from './nodes.ts';
import { isComparison } from './operators/infix.ts';
import { closest, type JsSite, textOf } from './sites.ts';

const routines = new WeakMap<JsSite, Scene['routine']>();

export function describe(site: JsSite, mutant: Mutant): Scene {
  return { routine: routineAt(site), effect: effectAt(site, mutant), isDeferred: mutant.operator === 'js/arrow' };
}

/** A function that is only part of its definition, such as a callback, has no name of its own. */
function isNamedFunction({ node, definition, parent }: JsSite): boolean {
  return isFunction(node) && definition !== TOP_LEVEL && parent?.parent?.definition !== definition;
}

function routineAt(site: JsSite): Scene['routine'] {
  const named = closest(site, isNamedFunction);
  if (!named || !isFunction(named.node)) return undefined;
  if (!routines.has(named)) {
    const own = named.definition.replace(/ \(\d+\)$/, '');
    const name = /^(?:default|module\.exports)$/.test(own) ? 'the default export' : `${own}()`;
    routines.set(named, { name, parameters: named.node.params.flatMap(declaredNames) });
  }
  return routines.get(named);
}

function effectAt(site: JsSite, { operator, label }: Mutant): Effect | undefined {
  switch (operator) {
    case 'js/condition':
    case 'js/ternary':
      if (label === 'case emptied') return { kind: 'removed' };
      if (site.kind === 'ForStatement') return undefined;
      return {
        kind: 'forced',
        to: label === 'true',
        operation: isComparison(site.node) ? operationAt(site) : undefined,
      };
    case 'js/arithmetic':
    case 'js/comparison':
      return { kind: 'swapped', to: asInC(label.split(' ').at(-1)!), operation: operationAt(site)! };
    case 'js/block':
      return { kind: isNamedFunction(site.parent!) ? 'body' : 'removed' };
    case 'js/arrow':
      return { kind: isNamedFunction(site) ? 'body' : 'removed' };
    case 'js/call':
    case 'js/statement':
      return { kind: 'removed' };
    default:
      return /^js\/(?:string|array|object|number|boolean|update)$/.test(operator) ? { kind: 'replaced' } : undefined;
  }
}

function operationAt(site: JsSite): Operation | undefined {
  const { node } = site;
  if (node.type !== 'BinaryExpression') return undefined;
  return { left: textOf(site, node.left), operator: asInC(node.operator), right: textOf(site, node.right) };
}

const asInC = (operator: string): string => operator.slice(0, 2);
