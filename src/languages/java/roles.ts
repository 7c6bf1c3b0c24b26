// What a site is to the code around it.
import type { JavaType } from './facts.ts';
import { childOf, closest, foldsWith, type JavaSite } from './sites.ts';

export const isLoop = (site: JavaSite | undefined): boolean => !!site?.kind.endsWith('Loop');
export const isLogical = (site: JavaSite | undefined): boolean => site?.operator === '&&' || site?.operator === '||';
export const isComparison = ({ operator = '' }: JavaSite): boolean => /^([<>]=?|[=!]=)$/.test(operator);
export const isLoopCondition = ({ key, parent }: JavaSite): boolean => key === 'condition' && isLoop(parent);

/** Whether a constant here would make code unreachable. */
export const mustVary = (site: JavaSite): boolean => isLoopCondition(site) || site.key === 'guard';

/** Whether the code branches on the site's value. */
export function isTested({ key, parent }: JavaSite): boolean {
  return key === 'condition' || key === 'guard' || isLogical(parent);
}

/** A comparison, or a condition that is not made of others. A `!` belongs to what it negates. */
export function isCondition(site: JavaSite): boolean {
  if (site.isConstant || site.parent?.operator === '!') return false;
  let core = site;
  while (core.operator === '!') core = core.children[0]!;
  return !isLogical(core) && (core !== site || isTested(site) || isComparison(site));
}

/** Whether it is `this(…)` or `super(…)`, or the statement of one. */
export function callsConstructor(site: JavaSite): boolean {
  const call = site.kind === 'ExpressionStatement' ? site.children[0]! : site;
  return call.kind === 'MethodInvocation' && /^(this|super)$/.test(childOf(call, 'methodSelect')?.name ?? '');
}

/** Whether it is in the head of a `for`, where no block can stand. */
export function isInForHead({ parent, key }: JavaSite): boolean {
  return parent?.kind === 'ForLoop' && (key === 'initializer' || key === 'update');
}

export const isLambdaValue = ({ parent, key, kind }: JavaSite): boolean =>
  parent?.kind === 'LambdaExpression' && key === 'body' && kind !== 'Block';

/** Whether its value goes unused, so that it has to be a call, an assignment or the like. */
export function standsAsStatement(site: JavaSite): boolean {
  return (
    site.parent?.kind === 'ExpressionStatement' ||
    (isLambdaValue(site) && site.parent!.symbol?.returns?.name === 'void')
  );
}

/** The method or lambda whose result the site is. */
export function returnedBy(site: JavaSite): JavaSite | undefined {
  if (site.parent?.kind !== 'Return' && (!isLambdaValue(site) || standsAsStatement(site))) return undefined;
  return closest(site.parent, ({ kind }) => kind === 'Method' || kind === 'LambdaExpression');
}

/** The type that the site's value is assigned to, where it is. */
export function targetOf(site: JavaSite): JavaType | undefined {
  const { parent, key } = site;
  if (parent?.kind === 'Variable') return key === 'initializer' ? parent.type : undefined;
  if (parent?.kind === 'Assignment') return key === 'expression' ? parent.type : undefined;
  if (parent?.kind !== 'NewArray') return returnedBy(site)?.symbol?.returns;
  const name = key === 'initializers' ? parent.type?.name.replace(/\[\]$/, '') : undefined;
  return name === undefined ? undefined : { name, classes: name.includes('.') ? [name] : [] };
}

/** The largest expression that is a constant if the site is. */
export function constantAround(site: JavaSite): JavaSite {
  let top = site;
  while (top.parent && foldsWith(top.parent, top)) top = top.parent;
  return top;
}

/** Whether it is part of the value of a variable that the compiler copies to each use. */
export function isInConstantVariable(site: JavaSite): boolean {
  const { parent, key } = constantAround(site);
  return site.isConstant && key === 'initializer' && parent!.symbol?.isConstant === true;
}
