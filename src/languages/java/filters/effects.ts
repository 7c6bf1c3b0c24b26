// Cautious answers to what evaluating some code can do. Getters and conversions to text are taken to do nothing.
import type { Mutant } from '../../../mutants/mutant.ts';
import { returnedBy } from '../roles.ts';
import { type JavaSite, namesType, within } from '../sites.ts';

const VALUE_CLASSES = /^java\.(?:lang\.(?:String|Boolean|Character|Integer|Long|Float|Double)|util\.Objects)$/;
const ACTING_METHODS = /^(?:getChars|getBytes|require\w+|check\w+|get(?:And|Next|Or)\w*)$/;
const QUERIES = /^(?:(?:get|is)[A-Z]\w*|size|length|name|ordinal|hashCode|toString)$/;
const PURE_METHODS = /^(?:equals|contains(?:Key)?|isLoggable|is\w*Enabled|(?:deepT|t)oString)$/;
/** They evaluate what the original did, and no more. */
const SAME_OPERANDS = /^java\/(?:arithmetic|bitwise|boundary|negate|operand|sign)$/;
const LITERAL = /^\(?(?:true|false|-?[\d.]+[Lfd]?|"[^"%]*")\)?$/;

/** Whether leaving the code out leaves all state as it would have been. */
export function isPure(root: JavaSite): boolean {
  return within(root).every((site) => {
    if (site.kind === 'MethodInvocation') return isPureCall(site);
    return (
      !/Assignment$|^(?:NewClass|MemberReference|Throw)$/.test(site.kind) && !/^(?:\+\+|--)$/.test(site.operator ?? '')
    );
  });
}

function isPureCall({ symbol }: JavaSite): boolean {
  const { name = '', owner = '', descriptor = '' } = symbol ?? {};
  // A buffer's `getInt()` moves on.
  if (ACTING_METHODS.test(name) || owner.endsWith('Buffer')) return false;
  if (owner === 'java.lang.Math') return name !== 'random';
  return VALUE_CLASSES.test(owner) || PURE_METHODS.test(name) || (QUERIES.test(name) && descriptor.startsWith('()'));
}

/** Whether the expression is pure, and as safe where the original would not have come to it. */
export function isSafe(site: JavaSite): boolean {
  if (site.isConstant || site.kind === 'Literal' || site.kind === 'Identifier') return true;
  if (site.kind === 'MemberSelect') return namesType(site.children[0]!) || site.children[0]!.name === 'this';
  // Any other operation may unbox a null, or divide by zero.
  const isJoin = site.operator === '+' && site.type?.name === 'java.lang.String';
  const isOnPrimitives =
    /^[^/%]+$/.test(site.operator ?? '') && site.children.every(({ type }) => type?.classes.length === 0);
  return (isJoin || isOnPrimitives) && isPure(site) && site.children.every(isSafe);
}

/** Whether the mutant only gives the site another value: it neither skips an act nor risks an error. */
export function onlyChangesValue(site: JavaSite, { operator, label, replacement }: Mutant): boolean {
  if (!site.type || !isPure(site) || /-> [/%]/.test(label)) return false;
  return (
    SAME_OPERANDS.test(operator) || LITERAL.test(replacement.trim()) || (operator === 'java/logical' && isSafe(site))
  );
}

/** The outermost expression that the site's value goes into without deciding whether anything risky runs. */
export function destinationOf(site: JavaSite): JavaSite {
  const { parent, key } = site;
  if (parent?.kind === 'LambdaExpression' && returnedBy(site)) return destinationOf(parent);
  if (!parent || !/^(?:Binary|Unary|ConditionalExpression)$/.test(parent.kind)) return site;
  const decides = key === 'condition' || (key === 'leftOperand' && /^(?:&&|\|\|)$/.test(parent.operator ?? ''));
  const divides = key === 'rightOperand' && /^[/%]$/.test(parent.operator ?? '');
  return divides || (decides && !parent.children.every((each) => each === site || isSafe(each)))
    ? site
    : destinationOf(parent);
}
