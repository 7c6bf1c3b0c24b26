// The operators that decide a condition in advance.
import type { Change, Words } from '../../../mutants/operator.ts';
import type { Mutant } from '../../../mutants/mutant.ts';
import { type NodeOf, unparenthesized } from '../nodes.ts';
import { caseBodyStart, onlyPart, primary, spliced } from '../rewriting.ts';
import { type JsSite, textOf } from '../sites.ts';
import { nextToken } from '../tokens.ts';
import { defineOperator } from './define.ts';
import { isComparison } from './infix.ts';

const TRUE: Change = { label: 'true', ...primary('true') };
const FALSE: Change = { label: 'false', ...primary('false') };
const NONE: readonly Change[] = [];

export const boolean = defineOperator({
  id: 'js/boolean',
  strykerName: 'BooleanLiteral',
  explanation: 'Swaps true with false, or drops a !. Tests miss it when nothing that they check depends on it.',
  example: { before: '!a', after: 'a' },
  kinds: ['Literal', 'UnaryExpression'],
  changes(site) {
    const { node } = site;
    if (node.type === 'Literal') return typeof node.value === 'boolean' ? [node.value ? FALSE : TRUE] : NONE;
    return node.operator === '!' ? [{ label: '! removed', ...onlyPart(site, node.argument) }] : NONE;
  },
  words: ({ definition }) => ({
    changed: 'the opposite truth value',
    headline: `no test depends on this truth value in ${definition}`,
    help: 'assert on something that it decides',
  }),
});

export const condition = defineOperator({
  id: 'js/condition',
  strykerName: 'ConditionalExpression',
  explanation: 'Makes a condition always true or always false, or empties a case. Tests miss it if they go one way.',
  example: { before: 'if (a) b();', after: 'if (false) b();' },
  changes(site) {
    const { node, parent, key } = site;
    if (node.type === 'SwitchCase') return emptiedCase({ ...site, node });
    if (node.type === 'ForStatement') return node.test ? NONE : neverEntered({ ...site, node });
    if (key === 'test' && parent?.kind === 'IfStatement') return [TRUE, FALSE];
    // A loop whose test is always true mostly just hangs, which says nothing about the tests.
    if (key === 'test' && parent?.kind.endsWith('Statement')) return [FALSE];
    if (!isBoolean(node)) return NONE;
    // The other value would decide the whole of the parent, which has that mutant already.
    const joiner = parent?.node.type === 'LogicalExpression' && parent.node.operator;
    if (joiner === '&&') return [TRUE];
    return joiner === '||' ? [FALSE] : [TRUE, FALSE];
  },
  words: conditionWords,
});

export const ternary = defineOperator({
  id: 'js/ternary',
  strykerName: 'ConditionalExpression',
  explanation: 'Makes the test of a ?: always true or always false. Tests miss it when they check only one branch.',
  example: { before: 'a ? b : c', after: 'true ? b : c' },
  changes: ({ node, parent, key }) =>
    key === 'test' && parent?.kind === 'ConditionalExpression' && !isBoolean(node) ? [TRUE, FALSE] : NONE,
  words: conditionWords,
});

function isBoolean(written: JsSite['node']): boolean {
  const node = unparenthesized(written);
  return node.type === 'LogicalExpression' ? node.operator !== '??' : isComparison(node);
}

function emptiedCase(site: JsSite<NodeOf<'SwitchCase'>>): readonly Change[] {
  if (site.node.consequent.length === 0) return NONE;
  return [{ label: 'case emptied', replacement: textOf(site, { start: site.start, end: caseBodyStart(site) }) }];
}

function neverEntered(site: JsSite<NodeOf<'ForStatement'>>): readonly Change[] {
  const { text } = site.source;
  const afterInit = site.node.init?.end ?? nextToken(text, site.start + 'for'.length) + 1;
  const start = nextToken(text, afterInit) + 1;
  return [{ label: 'false', ...spliced(site, { start, end: start }, ' false') }];
}

function conditionWords({ label, definition }: Mutant): Words {
  if (label === 'case emptied') {
    return {
      changed: 'the case does nothing, and falls through',
      headline: `no test needs this case in ${definition}`,
      help: 'add a test that takes this case, and assert what sets it apart from the next',
    };
  }
  const opposite = label === 'true' ? 'false' : 'true';
  return {
    changed: `always ${label}`,
    headline: `no test needs this condition in ${definition} to be ${opposite}`,
    help: `add a case where it is ${opposite}, and assert what happens then`,
  };
}
