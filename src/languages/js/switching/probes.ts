// Makes the original code report each time that a mutant would have given the very same value, and show the
// values that cards cite.
import type { Node } from 'oxc-parser';
import { holds } from '../../../mutants/edits.ts';
import { isTypeWrapper, unwrapped } from '../nodes.ts';
import { arrow } from '../operators/bodies.ts';
import { isComparison } from '../operators/infix.ts';
import { headOf, operatorRange } from '../rewriting.ts';
import { closest, type JsSite } from '../sites.ts';
import { type Branch, type Draft, wrap } from './draft.ts';
import { type Hook, OPERATIONS } from './prelude.ts';
import { dropsQuestionMark, forces, isBinary, isOptionalLink, swapsTo } from './shapes.ts';

const BOUNDARIES: Readonly<Record<string, { mutated: string; hook: Hook }>> = {
  '<': { mutated: '<=', hook: 'below' },
  '<=': { mutated: '<', hook: 'atMost' },
  '>': { mutated: '>=', hook: 'above' },
  '>=': { mutated: '>', hook: 'atLeast' },
};

const OPERATION_HOOKS = new Map<string, Hook>(
  Object.entries(OPERATIONS).map(([hook, operator]) => [operator, hook as Hook]),
);

const NO_SLOT = -1;

// Each function takes the branches whose edit is at the site, and returns those that it probed and that are quiet.

export function probeOperation(draft: Draft, site: JsSite, branches: readonly Branch[]): Branch[] {
  if (!isBinary(site)) return [];
  const boundary = BOUNDARIES[site.node.operator];
  const branch = boundary && branches.find((each) => each.place === site && swapsTo(each, boundary.mutated));
  const hook = boundary?.hook ?? OPERATION_HOOKS.get(site.node.operator);
  const witness = branches.find(({ mutant, place }) => place === site && holds(mutant, site));
  if (!hook || !witness) return [];
  const { start, end } = operatorRange(site);
  draft.code.update(start, end, '), (');
  const slots = boundary ? `${witness.slot}, ${branch?.slot ?? NO_SLOT}` : witness.slot;
  wrap(draft, site, `${draft.hooks(hook)}(${slots}, (`, '))');
  return branch ? [branch] : [];
}

/** Ending the chain at the probe loses nothing, since the `?.` that follows skips the rest just as it did. */
export function probeOptionalLink(draft: Draft, site: JsSite, branches: readonly Branch[]): Branch[] {
  if (!isOptionalLink(site)) return [];
  const head = headOf(site.node);
  if (site.kind === 'CallExpression' && !isPlainCallee(site, unwrapped(head))) return [];
  const branch = branches.find((each) => runsOncePerHit(each) && dropsQuestionMark(each));
  if (!branch) return [];
  wrap(draft, head, ` ${draft.hooks('present')}(${branch.slot}, `, ')');
  return [branch];
}

export function probeCondition(draft: Draft, site: JsSite, branches: readonly Branch[]): Branch[] {
  const [ifTrue, ifFalse] = [true, false].map((value) =>
    branches.find((branch) => branch.place === site && forces(branch, value)),
  );
  // A literal has one value, which a mutant never repeats.
  if ((!ifTrue && !ifFalse) || site.kind === 'Literal') return [];
  const hook = draft.hooks(isOnlyTested(site) ? 'truthy' : 'exactly');
  const [open, close] = site.kind === 'SequenceExpression' ? ['(', ')'] : ['', ''];
  // A comparison shows its operands instead.
  if (!isComparison(site.node))
    wrap(
      draft,
      site,
      `${draft.hooks('tested')}(${(ifTrue ?? ifFalse)!.slot}, ${isOnlyTested(site)}, ${open}`,
      `${close})`,
    );
  wrap(draft, site, `${hook}(${ifTrue?.slot ?? NO_SLOT}, ${ifFalse?.slot ?? NO_SLOT}, `, ')');
  return onlyReads(site.node) ? [ifTrue, ifFalse].filter((branch) => branch !== undefined) : [];
}

/** A function that is never called is as good as any other. */
export function probeArrow(draft: Draft, site: JsSite, branches: readonly Branch[]): Branch[] {
  const { node } = site;
  // Other kinds of parameter run code before the body does.
  if (node.type !== 'ArrowFunctionExpression' || node.params.some(({ type }) => type !== 'Identifier')) return [];
  const branch = branches.find(({ mutant, place }) => place === site && mutant.operator === arrow.id);
  if (!branch) return [];
  wrap(draft, node.body, `(${draft.hooks('called')}(${branch.slot}), `, ')');
  branch.isSameWhenHit = true;
  return [branch];
}

/** A callee that passes no `this`, and is not the `eval` that a plain call would make direct. */
function isPlainCallee(site: JsSite, callee: Node): boolean {
  return (
    callee.type === 'Identifier' && callee.name !== 'eval' && !closest(site, ({ kind }) => kind === 'WithStatement')
  );
}

function runsOncePerHit({ site, place }: Branch): boolean {
  const isLink = ({ node }: JsSite): boolean =>
    /^(?:Member|Call|Chain)Expression$/.test(node.type) || isTypeWrapper(node);
  return (
    closest(site, (outer) => outer === place || !isLink(outer)) === place &&
    (isLink(place) || place.kind === 'ExpressionStatement')
  );
}

/** Whether nothing but the truthiness of the site's value is ever used. */
function isOnlyTested({ parent, key }: JsSite): boolean {
  switch (parent?.node.type) {
    case 'UnaryExpression':
      return parent.node.operator === '!';
    case 'LogicalExpression':
      return parent.node.operator !== '??' && isOnlyTested(parent);
    default:
      return key === 'test' && parent?.kind !== 'SwitchCase';
  }
}

function onlyReads(written: Node): boolean {
  const node = unwrapped(written);
  switch (node.type) {
    case 'Identifier':
    case 'PrivateIdentifier':
    case 'Literal':
    case 'ThisExpression':
      return true;
    case 'ChainExpression':
      return onlyReads(node.expression);
    case 'MemberExpression':
      return onlyReads(node.object) && onlyReads(node.property);
    case 'UnaryExpression':
      return node.operator !== 'delete' && onlyReads(node.argument);
    case 'BinaryExpression':
    case 'LogicalExpression':
      return onlyReads(node.left) && onlyReads(node.right);
    default:
      return false;
  }
}
