// What the compiler's analysis of flow sees in a piece of code: patterns' variables, assignments and exceptions.
import { holds } from '../../mutants/edits.ts';
import type { JavaSymbol } from './facts.ts';
import { childOf, closest, type JavaSite, within } from './sites.ts';

/** The variables that a condition brings into scope where it has this value. */
function boundWhen(site: JavaSite, value: boolean): JavaSymbol[] {
  if (site.operator === '!') return boundWhen(site.children[0]!, !value);
  if (site.operator === (value ? '&&' : '||')) return site.children.flatMap((operand) => boundWhen(operand, value));
  if (site.kind !== 'InstanceOf' || !value) return [];
  const pattern = childOf(site, 'pattern');
  return (pattern ? within(pattern) : []).flatMap(({ kind, symbol }) => (kind === 'Variable' && symbol ? symbol : []));
}

/** The value of the condition for which other code needs its variables. Such a condition can be put in no call or `?:`. */
export function bindsWhen(site: JavaSite): boolean | undefined {
  const isUsedOutside = (symbol: JavaSymbol): boolean =>
    !!site.source.uses.get(symbol)?.some((use) => !holds(site, use));
  return [true, false].find((value) => boundWhen(site, value).some(isUsedOutside));
}

/** Whether it assigns a variable that the compiler wants to see assigned before it is read. */
export function initializes({ kind, children }: JavaSite): boolean {
  const symbol = kind === 'Assignment' ? children[0]!.symbol : undefined;
  return symbol?.kind === 'LOCAL_VARIABLE' || (symbol?.kind === 'FIELD' && symbol.modifiers!.includes('final'));
}

/** Whether it may be all that throws what some `catch` is for, which the compiler insists on. */
export function feedsCatch(site: JavaSite): boolean {
  const mayThrow =
    site.kind === 'Throw' || (/^(MethodInvocation|NewClass)$/.test(site.kind) && site.symbol?.mayThrow !== false);
  return (
    mayThrow &&
    !!closest(
      site,
      ({ parent, key }) => parent?.kind === 'Try' && /^(block|resources)$/.test(key) && !!childOf(parent, 'catches'),
    )
  );
}

const READS =
  /^(Identifier|Literal|MemberSelect|ArrayAccess|Binary|Unary|TypeCast|InstanceOf|ConditionalExpression|\w+Type)$/;

/** Whether leaving it out changes nothing but its value. Joining strings calls `toString`. */
export function onlyReads(site: JavaSite): boolean {
  return within(site).every(
    ({ kind, operator, type }) =>
      READS.test(kind) && operator !== '++' && operator !== '--' && !(operator === '+' && type!.classes.length > 0),
  );
}
