// Tells a card what a mutant does to the code.
import type { Effect, Operation, Scene } from '../../mutants/scene.ts';
import type { JavaChange } from './change.ts';
import { closest, type JavaSite, textOf } from './sites.ts';

export function describe(site: JavaSite, change: JavaChange): Scene {
  const method = closest(site, ({ kind }) => kind === 'Method');
  const parameters = method?.children.filter(({ key }) => key === 'parameters').map(({ name }) => name) ?? [];
  const name = method?.name === '<init>' ? `new ${site.member?.owners.at(-1)}()` : `${method?.name}()`;
  return { routine: method && { name, parameters }, effect: effectOf(site, change) };
}

function effectOf(site: JavaSite, { shape, swapsTo, keeps = [], label }: JavaChange): Effect | undefined {
  const [left, right] = site.children;
  const operation: Operation | undefined =
    site.kind === 'Binary'
      ? { left: textOf(site, left!.outer), operator: site.operator!, right: textOf(site, right!.outer) }
      : undefined;
  if (shape?.kind === 'forced') return { kind: 'forced', to: shape.to, operation };
  if (operation && swapsTo) return { kind: 'swapped', to: swapsTo, operation };
  if (operation && label.endsWith(' operand'))
    return { kind: 'operand', kept: keeps[0] === left ? 'left' : 'right', operation };
  if (site.kind === 'ExpressionStatement') return { kind: 'removed' };
  return shape?.kind === 'negated' || site.kind === 'Literal' ? { kind: 'replaced' } : undefined;
}
