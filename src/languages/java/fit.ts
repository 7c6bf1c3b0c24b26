// Writes replacements so that they mean what they say among their neighbours.
import type { Range } from '../../mutants/mutant.ts';
import type { Change } from '../../mutants/operator.ts';
import type { JavaChange } from './change.ts';
import { type JavaSite, textOf } from './sites.ts';
import { tokenize } from './tokens.ts';

/** From the loosest binding to the tightest. */
const LEVELS = ['=', '?', '||', '&&', '|', '^', '&', '== !=', '< <= > >=', '<< >> >>>', '+ -', '* / %'].map((level) =>
  level.split(' '),
);
const levelOf = (operator: string): number =>
  Math.max(
    0,
    LEVELS.findIndex((level) => level.includes(operator)),
  );

export const Precedence = { of: levelOf, unary: LEVELS.length, primary: LEVELS.length + 1 };

export function precedenceOf(site: JavaSite): number {
  const { kind, operator, variant } = site;
  if (kind === 'Binary') return levelOf(operator!);
  if (kind === 'InstanceOf') return levelOf('<');
  if (kind === 'ConditionalExpression') return levelOf('?');
  if (kind.endsWith('Assignment') || kind === 'LambdaExpression') return 0;
  const isPrefixed =
    (kind === 'Unary' && !variant.startsWith('POSTFIX')) || (kind === 'Literal' && textOf(site)[0] === '-');
  return isPrefixed || kind === 'TypeCast' || kind === 'SwitchExpression' ? Precedence.unary : Precedence.primary;
}

/** For code that came with no precedence. */
export function precedenceOfText(code: string): number {
  let outside = tokenize(code)
    .tokens.map(({ value }) => (/^["']/.test(value) ? 'a' : value))
    .join(' ');
  while (/[([{][^()[\]{}]*[)\]}]/.test(outside)) outside = outside.replaceAll(/[([{][^()[\]{}]*[)\]}]/g, '#');
  return /[^\w\s.$#]|\binstanceof\b|^# [\w#]/.test(outside) ? 0 : Precedence.primary;
}

function neededAt({ parent, key }: JavaSite): number {
  switch (parent?.kind) {
    case 'Binary':
      return levelOf(parent.operator!) + (key === 'rightOperand' ? 1 : 0);
    case 'InstanceOf':
      return key === 'expression' ? levelOf('<') : 0;
    case 'ConditionalExpression':
      return key === 'condition' ? levelOf('||') : key === 'falseExpression' ? levelOf('?') : 0;
    case 'Unary':
    case 'TypeCast':
      return key === 'expression' ? Precedence.unary : 0;
    case 'MemberSelect':
    case 'ArrayAccess':
    case 'MemberReference':
      return /^(expression|qualifierExpression)$/.test(key) ? Precedence.primary : 0;
    default:
      return 0;
  }
}

export function fit(site: JavaSite, { replacement, precedence = 0 }: Change): string {
  const before = site.source.text[site.start - 1] ?? '';
  if (site.outer.start < site.start) return replacement;
  // `a - -b` must not become `a--b`, and `(T) -b` is a subtraction.
  const fuses = /^[+-]/.test(replacement) && (replacement[0] === before || site.parent?.kind === 'TypeCast');
  if (fuses || precedence < neededAt(site)) return `(${replacement})`;
  const after = site.source.text[site.end] ?? '';
  const gap = (pair: string): string => (/^[\p{ID_Continue}$\\]{2}$/u.test(pair) ? ' ' : '');
  return gap(before + replacement.slice(0, 1)) + replacement + gap(replacement.slice(-1) + after);
}

/** A site's text, to stand where nothing that binds more loosely than `needed` may. */
export function operand(site: JavaSite, needed: number): string {
  return precedenceOf(site) < needed ? `(${textOf(site)})` : textOf(site);
}

/** Where the operator of an operation or an assignment is. */
export function operatorRange(site: JavaSite): Range {
  const [first, second] = site.children as [JavaSite, JavaSite?];
  const isPrefix = !second && site.start < first.outer.start;
  const gap = isPrefix
    ? { start: site.start, end: first.outer.start }
    : { start: first.outer.end, end: second?.outer.start ?? site.end };
  const { tokens } = tokenize(textOf(site, gap));
  return { start: gap.start + tokens[0]!.start, end: gap.start + tokens.at(-1)!.end };
}

/** The site with another operator, and all else as it was. */
export function withOperator(site: JavaSite, to: string): JavaChange {
  const { start, end } = operatorRange(site);
  const isBinary = site.kind === 'Binary';
  const side = (range: Range, child: JavaSite | undefined, needed: number): string => {
    if (!isBinary || child!.outer.start < child!.start || precedenceOf(child!) >= needed) return textOf(site, range);
    return `${textOf(site, { ...range, end: child!.start })}(${textOf(child!)})${textOf(site, { ...range, start: child!.end })}`;
  };
  const left = side({ start: site.start, end: start }, site.children[0], levelOf(to));
  const right = side({ start: end, end: site.end }, site.children[1], levelOf(to) + 1);
  const gap = (pair: string): string => (/^(\+\+|--|\/[/*])$/.test(pair) ? ' ' : '');
  return {
    label: `${site.operator} -> ${to}`,
    replacement: left + gap(left.slice(-1) + to[0]) + to + gap(to.slice(-1) + right[0]) + right,
    precedence: isBinary ? levelOf(to) : precedenceOf(site),
    keeps: site.children,
    swapsTo: to,
  };
}
