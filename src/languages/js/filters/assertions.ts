// Recognises the mutants of an assertion that leave it throwing just when it did.
import type { Mutant } from '../../../mutants/mutant.ts';
import { bindingAt } from '../bindings.ts';
import { dottedName, isString } from '../nodes.ts';
import { type JsSite, textOf } from '../sites.ts';
import { destinationOf, onlyChangesValue } from './flow.ts';
import { onlyChangesLog } from './logging.ts';

const LIBRARY = /^(?:assert(?:\/strict)?|(?:tiny-)?invariant)$/;
const CHECKS_ONE = /^(?:assert(?:\.ok)?|ok|invariant)$/;
const CHECKS_TWO = /(?:[eE]qual|[mM]atch)$/;

/** `assert` is on in production, where it often checks input, so its condition is code like any other. */
export function onlyChangesAssertion(site: JsSite, mutant: Mutant): boolean {
  const value = destinationOf(site);
  const node = site.node.type === 'ExpressionStatement' ? site.node.expression : value.parent?.node;
  if (node?.type !== 'CallExpression') return false;
  const name = dottedName(node.callee) ?? '';
  // This one never throws.
  if (name === 'console.assert') return onlyChangesLog(site, mutant);

  if (!CHECKS_ONE.test(name) && !CHECKS_TWO.test(name)) return false;
  const isLibrary = LIBRARY.test(bindingAt(site, name.split('.')[0]!)?.module ?? '');
  const position = CHECKS_ONE.test(name) ? 1 : isLibrary ? 2 : undefined;
  if (position === undefined || node.arguments[position] !== value.node || !isMessage(value)) return false;
  // A function of the project's own may take a word there that decides what it checks.
  return (isLibrary || /\w \w/.test(textOf(value))) && onlyChangesValue(site, mutant);
}

/** An error in its place would be thrown as it is. */
function isMessage({ node }: Pick<JsSite, 'node'>): boolean {
  if (node.type === 'BinaryExpression') return node.operator === '+' && isMessage({ node: node.left });
  return node.type === 'TemplateLiteral' || isString(node);
}
