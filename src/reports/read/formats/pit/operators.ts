// What each of PIT's operators would do to a piece of Java source.
import type { SyntaxNode } from '@lezer/common';
import type { Edit } from '../../tokens.ts';
import { partsOf, type Site } from './java-sites.ts';
import type { Mutation } from './xml.ts';

/** Gives nothing only where the operator surely does not apply. */
type Operator = (site: Site, code: Code, mutation: Mutation) => Edit | undefined;
type Code = (node: Pick<SyntaxNode, 'from' | 'to'> | null | undefined) => string;

const BOUNDARIES: Record<string, string> = { '<': '<=', '<=': '<', '>': '>=', '>=': '>' };
const OPPOSITES: Record<string, string> = { '<': '>=', '<=': '>', '>': '<=', '>=': '<', '==': '!=', '!=': '==' };
const REVERSES: Record<string, string> = { '++': '--', '--': '++', '+=': '-=', '-=': '+=' };
const ARITHMETIC: [description: RegExp, from: string, to: string][] = [
  [/addition with/, '+', '-'],
  [/subtraction with/, '-', '+'],
  [/multiplication with/, '*', '/'],
  [/division with/, '/', '*'],
  [/modulus with/, '%', '*'],
  [/bitwise AND with/, '&', '|'],
  [/bitwise OR with/, '|', '&'],
  [/XOR with/, '^', '&'],
  [/Unsigned Shift Right with/, '>>>', '<<'],
  [/Shift Right with/, '>>', '<<'],
  [/Shift Left with/, '<<', '>>'],
];
const TIGHT = /^(Identifier|MethodInvocation|FieldAccess|ArrayAccess)$/;

const replace = ({ from, to }: SyntaxNode, replacement: string): Edit => ({ start: from, end: to, replacement });
const signOf = (node: SyntaxNode): SyntaxNode | undefined => partsOf(node).find(({ name }) => name.endsWith('Op'));

function swapSign(node: SyntaxNode, code: Code, table: Record<string, string>): Edit | undefined {
  const sign = signOf(node);
  const other = table[code(sign)];
  if (!sign || !other) return undefined;
  // `a+-b` must not become `a--b`.
  return replace(sign, code({ from: sign.to, to: sign.to + 1 }) === other ? `${other} ` : other);
}

const negation: Operator = ({ kind, node }, code) => {
  if (kind !== 'jump') return undefined;
  const swapped = swapSign(node, code, OPPOSITES);
  if (swapped) return swapped;
  const outer = node.parent?.name === 'ParenthesizedExpression' ? node.parent.parent : node.parent;
  const isPlain = TIGHT.test(node.name) || node.name === 'InstanceofExpression';
  if (outer?.name === 'UnaryExpression' && isPlain) return replace(outer, code(node));
  return replace(node, TIGHT.test(node.name) ? `!${code(node)}` : `!(${code(node)})`);
};

/** PIT's "true" is a jump never taken, which for the left of `||` is a condition that is false. */
const removal: Operator = ({ kind, node, takenOn = false }, code, { mutator }) => {
  const isOrder = code(signOf(node)) in BOUNDARIES;
  if (kind !== 'jump' || isOrder !== mutator.includes('_ORDER_')) return undefined;
  return replace(node, String(mutator.endsWith('_ELSE') === takenOn));
};

const arithmetic: Operator = ({ kind, node }, code, { description }) => {
  const [, from = '', to = ''] = ARITHMETIC.find(([words]) => words.test(description)) ?? [];
  if (!from || kind !== 'operator' || node.name === 'UnaryExpression' || isText(node) || isIncrement(node, code))
    return undefined;
  const edit = swapSign(node, code, {
    [from]: to,
    [`${from}=`]: `${to}=`,
    [from + from]: /[+-]/.test(from) ? to + to : '',
  });
  const [left, , right] = partsOf(node);
  const isBinary = (each: SyntaxNode | null | undefined): boolean => each?.name === 'BinaryExpression';
  // The bitwise operators differ in precedence.
  if (!edit || !isBinary(node) || !'&|^'.includes(from) || ![node.parent, left, right].some(isBinary)) return edit;
  const operand = (each: SyntaxNode | undefined): string => (isBinary(each) ? `(${code(each)})` : code(each));
  const whole = `${operand(left)} ${to} ${operand(right)}`;
  return replace(node, isBinary(node.parent) ? `(${whole})` : whole);
};

const increment: Operator = ({ kind, node }, code) =>
  kind === 'operator' && isStep(node) ? swapSign(node, code, REVERSES) : undefined;

const unnegation: Operator = ({ kind, node }, code) => {
  const [sign, operand] = partsOf(node);
  const applies = kind === 'operator' && code(sign) === '-' && !operand?.name.endsWith('Literal');
  return applies ? replace(node, code(operand)) : undefined;
};

const result: Operator = ({ kind, node }, code, { description }) => {
  const value = /^replaced .*?return (?:value )?with (.+) for /.exec(description)?.[1];
  const written = value?.replace(/^(True|False)$/, (word) => word.toLowerCase()).replace(/^\w+\.empty\w*$/, '$&()');
  // PIT drops a mutant that returns what the code does.
  return kind === 'result' && written && written !== code(node) ? replace(node, written) : undefined;
};

const callRemoval: Operator = ({ kind, node }, code, { description }) => {
  if (kind !== 'call' || !description.endsWith(`::${code(node.getChild('MethodName'))}`)) return undefined;
  const owner = node.parent!;
  if (owner.name === 'LambdaExpression') return replace(node, '{}');
  if (owner.name !== 'ExpressionStatement') return undefined;
  return replace(owner, /(Block|Body)$/.test(owner.parent!.name) ? '' : '{}');
};

const OPERATORS: [name: RegExp, Operator][] = [
  [
    /\.ConditionalsBoundaryMutator$/,
    ({ kind, node }, code) => (kind === 'jump' ? swapSign(node, code, BOUNDARIES) : undefined),
  ],
  [/\.NegateConditionalsMutator$/, negation],
  [/\.RemoveConditionalMutator_(EQUAL|ORDER)_(IF|ELSE)$/, removal],
  [/\.MathMutator$/, arithmetic],
  [/\.IncrementsMutator$/, increment],
  [/\.InvertNegsMutator$/, unnegation],
  [/\.(\w+ReturnVals|PrimitiveReturns)Mutator$/, result],
  [/\.VoidMethodCallMutator$/, callRemoval],
];

/** The edits that the mutation's operator can make at these sites. */
export function editsAt(sites: Site[], text: string, mutation: Mutation): Edit[] {
  const operator = OPERATORS.find(([name]) => name.test(mutation.mutator))?.[1];
  const code: Code = (node) => (node ? text.slice(node.from, node.to) : '');
  return sites.flatMap((site) => operator?.(site, code, mutation) ?? []);
}

/** Whether it surely joins strings. */
function isText(node: SyntaxNode): boolean {
  if (node.name === 'StringLiteral' || node.name === 'TextBlock') return true;
  return node.name === 'BinaryExpression' && partsOf(node).some(isText);
}

/** Whether it changes a variable by what may be a constant. */
function isStep(node: SyntaxNode): boolean {
  const parts = partsOf(node);
  if (node.name === 'UpdateExpression') return parts.some(({ name }) => name === 'Identifier');
  return node.name === 'AssignmentExpression' && parts[0]?.name === 'Identifier';
}

/** Whether it is the `i++` of a loop over an `int`, for which the JVM has an instruction that is no addition. */
function isIncrement(node: SyntaxNode, code: Code): boolean {
  const declaration = node.name === 'UpdateExpression' && node.parent?.getChild('LocalVariableDeclaration');
  if (!declaration || node.parent?.name !== 'ForSpec') return false;
  return /^int\s+(\S+?)\s*=/.exec(code(declaration))?.[1] === code(node.getChild('Identifier'));
}
