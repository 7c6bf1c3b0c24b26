// The operators that change a value written out in the source.
import { dottedName, isString } from '../nodes.ts';
import { Precedence } from '../precedence.ts';
import { primary } from '../rewriting.ts';
import { type JsSite, textOf } from '../sites.ts';
import { defineOperator } from './define.ts';

/** A verdict can depend on the filler, so it is Stryker's: results then carry over between the tools. */
const FILLER = 'Stryker was here';

export const string = defineOperator({
  id: 'js/string',
  strykerName: 'StringLiteral',
  explanation: 'Empties a string, or fills an empty one. Tests miss it when they never look at the text.',
  example: { before: 'f("text")', after: 'f("")' },
  kinds: ['Literal', 'TemplateLiteral'],
  changes(site) {
    const { node } = site;
    const isTemplate = node.type === 'TemplateLiteral';
    if (!isTemplate && (!isString(node) || isName(site))) return [];
    const quote = isTemplate ? '`' : '"';
    const isEmpty = isTemplate ? node.end - node.start === 2 : node.value === '';
    return [{ label: isEmpty ? 'filled' : 'emptied', ...primary(quote + (isEmpty ? `${FILLER}!` : '') + quote) }];
  },
  words: ({ label, definition }) => ({
    changed: `string ${label}`,
    headline: `no test checks this text in ${definition}`,
    help: 'assert on the text, or on what it selects',
  }),
});

export const array = defineOperator({
  id: 'js/array',
  strykerName: 'ArrayDeclaration',
  explanation: 'Empties an array, or fills an empty one. Tests miss it when they never look at the items.',
  example: { before: '[a, b]', after: '[]' },
  kinds: ['ArrayExpression', 'CallExpression', 'NewExpression'],
  changes(site) {
    const { node } = site;
    if (node.type === 'ArrayExpression') {
      const isEmpty = node.elements.length === 0;
      return [{ label: isEmpty ? 'filled' : 'emptied', ...primary(isEmpty ? `["${FILLER}"]` : '[]') }];
    }
    if (node.callee.type !== 'Identifier' || node.callee.name !== 'Array') return [];
    const isEmpty = node.arguments.length === 0;
    const callee = textOf(site, { start: node.start, end: (node.typeArguments ?? node.callee).end });
    const replacement = `${callee}(${isEmpty ? '[]' : ''})`;
    return [{ label: isEmpty ? 'filled' : 'emptied', replacement, precedence: Precedence.call }];
  },
  words: ({ label, definition }) => ({
    changed: `array ${label}`,
    headline: `no test checks the items of this array in ${definition}`,
    help: 'assert on all of its items, or on what they cause',
  }),
});

export const object = defineOperator({
  id: 'js/object',
  strykerName: 'ObjectLiteral',
  explanation: 'Empties an object. Tests miss it when they never look at its properties.',
  example: { before: 'f({ a: b })', after: 'f({})' },
  kinds: ['ObjectExpression'],
  changes: ({ node }) => (node.properties.length > 0 ? [{ label: 'emptied', ...primary('{}') }] : []),
  words: ({ definition }) => ({
    changed: 'object emptied',
    headline: `no test needs any property of this object in ${definition}`,
    help: 'assert on its properties, or on what they cause',
  }),
});

export const number = defineOperator({
  id: 'js/number',
  tier: 'stronger',
  explanation: 'Adds one to a number. Tests miss it when they accept a range of results.',
  example: { before: 'f(10)', after: 'f(11)' },
  kinds: ['Literal'],
  changes(site) {
    const { value } = site.node;
    if (typeof value !== 'number' || value + 1 === value || isName(site)) return [];
    return [{ label: 'plus one', replacement: String(value + 1), precedence: Precedence.undotted }];
  },
  words: ({ definition }) => ({
    changed: 'one more',
    headline: `no test tells this number in ${definition} from the next`,
    help: 'assert an exact result that depends on it',
  }),
});

/** Whether the literal names something, or stands where it does nothing. */
function isName({ parent, key }: JsSite): boolean {
  const node = parent?.node;
  if (key === 'key') return !(node && 'computed' in node && node.computed);
  if (node?.type === 'CallExpression') return dottedName(node.callee) === 'Symbol';
  return node?.type === 'JSXAttribute' || node?.type === 'ExpressionStatement';
}
