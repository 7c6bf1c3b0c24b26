// Builds replacements out of a site's own text, so that its layout and comments stay as they are.
import type { Node } from 'oxc-parser';
import type { Range } from '../../mutants/mutant.ts';
import type { Change } from '../../mutants/operator.ts';
import { type NodeOf, unparenthesized } from './nodes.ts';
import { isLooseOperand, operatorPrecedence, Precedence, precedenceOf } from './precedence.ts';
import { type JsSite, textOf } from './sites.ts';
import { joinTokens, nextToken, separator } from './tokens.ts';

export type Code = Pick<Change, 'replacement' | 'precedence'>;
export type InfixSite = JsSite<NodeOf<'BinaryExpression' | 'LogicalExpression' | 'AssignmentExpression'>>;
export type LinkSite = JsSite<NodeOf<'MemberExpression' | 'CallExpression'>>;

export function primary(replacement: string): Code {
  return { replacement, precedence: Precedence.primary };
}

/** One part of the site, in place of the whole. */
export function onlyPart(site: JsSite, part: Node): Code {
  const node = unparenthesized(part);
  return { replacement: textOf(site, node), precedence: precedenceOf(node) };
}

/** The site with one range of it written anew. */
export function spliced(site: JsSite, range: Range, text: string): Code {
  const before = textOf(site, { start: site.start, end: range.start });
  const after = textOf(site, { start: range.end, end: site.end });
  const precedence = site.kind === 'NewExpression' ? Precedence.call : precedenceOf(site.node);
  return { replacement: joinTokens(joinTokens(before, text), after), precedence };
}

export function operatorRange({ node, source }: InfixSite): Range {
  const start = nextToken(source.parsed ?? source.text, node.left.end);
  return { start, end: start + node.operator.length };
}

/** The same two operands under another operator. */
export function withOperator(site: InfixSite, operator: string): Code {
  const { node, source } = site;
  const { start, end } = operatorRange(site);
  const operand = (side: 'left' | 'right'): string => {
    const text = textOf(site, node[side]);
    const bindsAsBefore = operatorPrecedence(operator) === operatorPrecedence(node.operator);
    return !bindsAsBefore && isLooseOperand(precedenceOf(node[side]), operator, side) ? `(${text})` : text;
  };
  const token =
    separator(source.text[start - 1], operator[0]) + operator + separator(operator.at(-1), source.text[end]);
  const middle = source.text.slice(node.left.end, start) + token + source.text.slice(end, node.right.start);
  return { replacement: operand('left') + middle + operand('right'), precedence: operatorPrecedence(operator) };
}

/** What comes before the `.`, `[` or `(` of a member access or a call. */
export function headOf(node: LinkSite['node']): Node {
  return node.type === 'MemberExpression' ? node.object : node.callee;
}

/** An optional member access or call, made plain. */
export function withoutQuestionMark(site: LinkSite): Code {
  const { node, source } = site;
  const head = headOf(node);
  const start = nextToken(source.text, head.end);
  const dot = head.type === 'Literal' && typeof head.value === 'number' ? ' .' : '.';
  return spliced(site, { start, end: start + 2 }, node.type === 'MemberExpression' && !node.computed ? dot : '');
}

/** Where the statements of a `case` or `default` clause begin: just past its colon. */
export function caseBodyStart({ node, source }: JsSite<NodeOf<'SwitchCase'>>): number {
  return nextToken(source.text, node.test?.end ?? node.start + 'default'.length) + 1;
}
