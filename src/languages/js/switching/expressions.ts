// Switches an expression: `(hit(1) ? edited : hit(2) ? edited : original)`.
import { constructStartedBy } from '../fit.ts';
import { unwrapped } from '../nodes.ts';
import { regex } from '../operators/regex.ts';
import { operatorRange } from '../rewriting.ts';
import { closest, type JsSite, textOf } from '../sites.ts';
import { editedCopy, onOneLine } from './copies.ts';
import { type Branch, type Draft, isOn, wrap } from './draft.ts';
import { mayBeAnonymous, nameGivenAt, namer } from './naming.ts';
import { isBinary, swappedOperator } from './shapes.ts';

const LONG_OPERAND = 200;

export function switchExpression(draft: Draft, place: JsSite, branches: readonly Branch[]): void {
  const name = nameGivenAt(place);
  const brackets = (isAnonymous: boolean): [string, string] =>
    isAnonymous && typeof name === 'string' ? namer(name) : ['(', ')'];

  const tests = branches.map((branch) => {
    // A semicolon at either end only kept the replacement apart from the lines around it.
    const copy = onOneLine(editedCopy(draft, branch).replaceAll(/^;|;$/g, ''));
    const [before, after] = brackets(mayBeAnonymous(copy));
    const decoy = branch === branches[0] && areKin(branches) ? decoyFor(draft, branches) : '';
    return `${isOn(draft, branch)} ? ${decoy}${before}${copy}${after} : `;
  });
  const [before, after] = brackets(/(?:Function|Class)Expression$/.test(unwrapped(place.node).type));
  wrap(draft, place, opening(draft, place) + tests.join('') + before, `${after})`);
}

/** Whether the branches of one place can have a decoy. See `SwitchedSource.kin`. */
export function areKin(branches: readonly Branch[]): boolean {
  const isVariant = ({ mutant, place }: Branch): boolean => mutant.operator === regex.id && 'regex' in place.node;
  return branches.length >= 3 && branches.every(isVariant);
}

function decoyFor(draft: Draft, [, second, third]: readonly Branch[]): string {
  return `${isOn(draft, second!)} ? ${draft.hooks('decoy')}(${third!.slot}, ${textOf(second!.place, second!.place.node)}) : `;
}

/** Whether the branch swaps the last operator of a chain so long that a copy for each link would add up. */
export function sharesLeftOperand(branch: Branch): boolean {
  const { site, place } = branch;
  if (site !== place || !isBinary(site)) return false;
  const { left } = site.node;
  const isChain = /^(?:Binary|Logical)Expression$/.test(unwrapped(left).type);
  return isChain && left.end - left.start > LONG_OPERAND && swappedOperator(branch) !== undefined;
}

/** `(left = a, hit(1) ? left - b : left + b)`. No other code runs between the write of `left` and its read. */
export function switchOperator(draft: Draft, place: JsSite, branches: readonly Branch[]): void {
  if (!isBinary(place)) return;
  const left = draft.hooks('left');
  const right = onOneLine(textOf(place, place.node.right));
  const tests = branches.map((branch) => `${isOn(draft, branch)} ? ${left} ${swappedOperator(branch)} (${right}) : `);
  const { start, end } = operatorRange(place);
  draft.code.update(start, end, `, ${tests.join('')}${left} ${place.node.operator} (`);
  wrap(draft, place, ` ${draft.hooks('pass')}((${left} = `, ')))');
}

/** A bare parenthesis could carry on the line before a statement, or in TypeScript make `a < b, c > (…)` a call. */
function opening({ hooks }: Draft, place: JsSite): string {
  const startsStatement = constructStartedBy(place)?.kind === 'ExpressionStatement';
  const outermost = closest(place, ({ parent }) => parent?.start !== place.start);
  const holder = outermost?.parent?.node;
  const followsAngle = holder?.type === 'BinaryExpression' && holder.operator.endsWith('>');
  return startsStatement || followsAngle ? ` ${hooks('pass')}(` : '(';
}
