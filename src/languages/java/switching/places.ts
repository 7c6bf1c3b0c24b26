// Chooses where a mutant is switched: at its own site where that keeps every type, or else around it.
import type { Origin } from '../analysis.ts';
import { losesBindings, mayRetype } from '../doubts.ts';
import { bindsWhen } from '../flow.ts';
import {
  callsConstructor,
  constantAround,
  isInConstantVariable,
  isInForHead,
  isLambdaValue,
  standsAsStatement,
  targetOf,
} from '../roles.ts';
import { childOf, type JavaSite } from '../sites.ts';
import { unboxed } from '../types.ts';

export interface Place {
  site: JavaSite;
  /**
   * `value` is an arm of a `?:`. So is `assigned`, once it has been given the type of its variable, and `dropped`, whose
   * value goes unused. `statement` is an arm of an `if`, and `lambda` one of an `if` that becomes a lambda's body.
   */
  form: 'value' | 'assigned' | 'dropped' | 'statement' | 'lambda';
}

const STATEMENT = /^(Assert|Block|Break|Continue|\w+Loop|\w+Statement|If|Return|Switch|Synchronized|Throw|Try)$/;

/** Gives nothing for a mutant that only a real edit can try. */
export function placeOf(origin: Origin): Place | undefined {
  const { site, change } = origin;
  // Its value is copied into other code.
  if (isInConstantVariable(site)) return undefined;
  if (!change.shape || change.shape.kind === 'fitting' || mayRetype(origin) || losesBindings(origin))
    return placeAround(site);
  if (!standsAsStatement(site)) return { site: site.isConstant ? constantAround(site) : site, form: 'value' };
  return isInForHead(site.parent!) ? { site, form: 'dropped' } : placeAround(site);
}

/** The nearest code around the site, or the site, whose type has no effect on what holds it. */
export function placeAround(from: JavaSite): Place | undefined {
  for (let site = from; site.parent && !/^(Variable|Method|Class)$/.test(site.kind); site = site.parent) {
    if (bindsWhen(site) !== undefined) continue;
    if (site.key === 'condition' && !site.isConstant) return { site, form: 'value' };
    if (isLambdaValue(site) && site.parent.symbol) return { site, form: 'lambda' };
    if (/^(Variable|NewArray)$/.test(site.parent.kind) && targetOf(site)) return assigned(site);
    if (!STATEMENT.test(site.kind) || isInForHead(site) || site.parent.kind === 'LabeledStatement') continue;
    const bindsWhatFollows = site.children.some((child) => child.key === 'condition' && bindsWhen(child) !== undefined);
    return callsConstructor(site) || site.key === 'members' || bindsWhatFollows
      ? undefined
      : { site, form: 'statement' };
  }
  return undefined;
}

function assigned(site: JavaSite): Place | undefined {
  // The type of a `var` is that of its value.
  if (site.parent!.kind === 'Variable' && !childOf(site.parent!, 'type')) return undefined;
  // Between numbers, a `?:` would promote and unbox.
  return { site, form: unboxed(site.type) && /^[a-z][\w.]*$/.test(targetOf(site)!.name) ? 'assigned' : 'value' };
}
