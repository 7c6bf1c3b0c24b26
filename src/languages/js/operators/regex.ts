// The operator that changes one element of a regular expression.
import { type AST, RegExpParser, visitRegExpAST } from '@eslint-community/regexpp';
import { type Edit, editedRange } from '../../../mutants/edits.ts';
import type { Change } from '../../../mutants/operator.ts';
import { dottedName, isString, unparenthesized } from '../nodes.ts';
import { Precedence } from '../precedence.ts';
import { primary } from '../rewriting.ts';
import { defineOperator } from './define.ts';

const parser = new RegExpParser();

export const regex = defineOperator({
  id: 'js/regex',
  strykerName: 'Regex',
  explanation:
    'Drops an anchor or a quantifier, or negates a class or a lookaround. Tests miss it without near misses.',
  example: { before: '/^a/', after: '/a/' },
  kinds: ['Literal'],
  changes({ node, parent }): Change[] {
    if ('regex' in node) {
      const { pattern, flags } = node.regex;
      return variantsOf(pattern, flags).map(({ label, variant }) => ({
        label,
        replacement: `/${variant || '(?:)'}/${flags}`,
        precedence: Precedence.primary,
      }));
    }
    if (!isString(node) || parent?.node.type !== 'NewExpression' || dottedName(parent.node.callee) !== 'RegExp') {
      return [];
    }
    const [first, second] = parent.node.arguments.map(unparenthesized);
    if (first !== node) return [];
    return variantsOf(node.value, second && isString(second) ? second.value : '').map(({ label, variant }) => ({
      label,
      ...primary(JSON.stringify(variant)),
    }));
  },
  words: ({ label, definition }) => ({
    changed: label,
    headline: `no test needs this part of the pattern in ${definition}`,
    help: 'add a text that only one of the two patterns matches',
  }),
});

function variantsOf(pattern: string, flags: string): { label: string; variant: string }[] {
  const tree = parsePattern(pattern, flags);
  const whole = { start: 0, end: pattern.length };
  return (tree ? editsOf(tree) : [])
    .map((edit) => ({ label: edit.label, variant: editedRange(pattern, whole, edit) }))
    .filter(({ variant }) => parsePattern(variant, flags));
}

function editsOf(tree: AST.Pattern): (Edit & { label: string })[] {
  const edits: (Edit & { label: string })[] = [];
  const edit = (start: number, length: number, replacement: string, label: string): void => {
    edits.push({ start, end: start + length, replacement, label });
  };
  const negateClass = ({ start, negate, raw }: AST.CharacterClass | AST.ExpressionCharacterClass): void =>
    edit(start + 1, negate ? 1 : 0, negate ? '' : '^', `${raw} negated`);

  visitRegExpAST(tree, {
    onAssertionEnter(node) {
      if (node.kind === 'start' || node.kind === 'end') edit(node.start, 1, '', `${node.raw} removed`);
      if (node.kind !== 'lookahead' && node.kind !== 'lookbehind') return;
      const opening = node.kind === 'lookahead' ? '(?' : '(?<';
      edit(node.start + opening.length, 1, node.negate ? '=' : '!', `${node.kind} negated`);
    },
    onCharacterClassEnter: negateClass,
    onExpressionCharacterClassEnter: negateClass,
    onCharacterSetEnter({ kind, start, raw }) {
      if (kind === 'any') return;
      const letter = raw.charAt(1);
      edit(
        start + 1,
        1,
        letter === letter.toLowerCase() ? letter.toUpperCase() : letter.toLowerCase(),
        `${raw} negated`,
      );
    },
    onQuantifierEnter({ element, end, raw }) {
      edit(element.end, end - element.end, '', `${raw.slice(element.raw.length)} removed`);
    },
  });
  return edits;
}

function parsePattern(pattern: string, flags: string): AST.Pattern | undefined {
  try {
    return parser.parsePattern(pattern, 0, pattern.length, {
      unicode: flags.includes('u'),
      unicodeSets: flags.includes('v'),
    });
  } catch {
    return undefined;
  }
}
