// Recognises a few kinds of edit by their text alone, so that it does not matter which operator made them.
import { fit } from '../fit.ts';
import { BINARY_OPERATORS } from '../precedence.ts';
import { type Code, type InfixSite, type LinkSite, primary, withOperator, withoutQuestionMark } from '../rewriting.ts';
import type { JsSite } from '../sites.ts';
import type { Branch } from './draft.ts';

export function isBinary(site: JsSite): site is InfixSite {
  const { node } = site;
  return (
    node.type === 'LogicalExpression' || (node.type === 'BinaryExpression' && node.left.type !== 'PrivateIdentifier')
  );
}

export function isOptionalLink(site: JsSite): site is LinkSite {
  return (site.node.type === 'MemberExpression' || site.node.type === 'CallExpression') && site.node.optional;
}

export function forces(branch: Branch, value: boolean): boolean {
  return branch.mutant.replacement.includes(String(value)) && writes(branch, primary(String(value)));
}

export function swapsTo(branch: Branch, operator: string): boolean {
  return isBinary(branch.site) && writes(branch, withOperator(branch.site, operator));
}

/** The operator that the edit puts between the same two operands, if that is all it does. */
export function swappedOperator(branch: Branch): string | undefined {
  return [...BINARY_OPERATORS.keys()].find((operator) => swapsTo(branch, operator));
}

export function dropsQuestionMark(branch: Branch): boolean {
  return isOptionalLink(branch.site) && writes(branch, withoutQuestionMark(branch.site));
}

function writes({ mutant, site }: Branch, code: Code): boolean {
  return mutant.start === site.start && mutant.end === site.end && mutant.replacement === fit(site, code);
}
