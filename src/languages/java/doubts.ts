// Tells the changes that surely compile, and surely mean the same when switched in place, from the rest.
import type { Origin } from './analysis.ts';
import { bindsWhen, feedsCatch, initializes } from './flow.ts';
import { constantAround, isInConstantVariable, mustVary, targetOf } from './roles.ts';
import { closest, type JavaSite, within } from './sites.ts';
import { isNarrow } from './types.ts';

export function surelyCompiles(origin: Origin): boolean {
  const { site, change } = origin;
  if (!change.shape || isInConstantVariable(site) || losesBindings(origin) || mayRetype(origin)) return false;
  if (within(site, change.keeps).some((dropped) => initializes(dropped) || feedsCatch(dropped))) return false;
  return !isConstantEdit(origin) || !decidesReachability(constantAround(site));
}

export function losesBindings({ site, change: { shape } }: Origin): boolean {
  const value = bindsWhen(site);
  return value !== undefined && !(shape?.kind === 'forced' && shape.isEvaluated && shape.to !== value);
}

function isConstantEdit({ site, change }: Origin): boolean {
  return change.shape?.kind !== 'fitting' && (site.isConstant || change.isConstant === true);
}

/** A constant `int` takes a narrower type from where it stands, which a switch would keep it from doing. */
export function mayRetype(origin: Origin): boolean {
  const top = constantAround(origin.site);
  if (!isConstantEdit(origin) || (top.type?.name !== 'int' && !isNarrow(top.type))) return false;
  const { parent } = top;
  if (parent?.kind === 'ConditionalExpression') return parent.children.some((arm) => arm !== top && isNarrow(arm.type));
  const isYielded = parent?.kind === 'Yield' || parent?.kind === 'Case';
  const target = isYielded ? closest(top, ({ kind }) => kind === 'SwitchExpression')?.type : targetOf(top);
  return isNarrow(target) && target!.name !== top.type!.name;
}

function decidesReachability(top: JavaSite): boolean {
  const variable = top.parent?.kind === 'Variable' ? top.parent.symbol : undefined;
  const uses = variable?.modifiers?.includes('final') ? (top.source.uses.get(variable) ?? []) : [];
  return [top, ...uses].some((each) => mustVary(constantAround(each)));
}
