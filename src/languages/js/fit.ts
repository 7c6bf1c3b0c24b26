// Adds the parentheses, spaces and semicolons that make a replacement mean the same where it is pasted.
import type { Change } from '../../mutants/operator.ts';
import { forEachChild } from './nodes.ts';
import { isLooseAt, Precedence } from './precedence.ts';
import { closest, type JsSite } from './sites.ts';
import { nextToken, separator } from './tokens.ts';

const STARTS_A_STATEMENT = /^(?:\{|(?:function|class|async\s+function)(?![\w$])|let(?![\w$]))/;
/** Tokens that carry on the line before them if that has no semicolon. */
const CARRIES_ON = /^(?:[([`/<*]|\+(?!\+)|-(?!-))/;
const STATEMENT_LISTS = new Set(['Program', 'BlockStatement', 'StaticBlock', 'SwitchCase', 'TSModuleBlock']);

export function fit(site: JsSite, { replacement, precedence = Precedence.sequence }: Omit<Change, 'label'>): string {
  const { text } = site.source;
  const wrapped = isExpression(site) && needsParentheses(site, replacement, precedence);
  const code = wrapped ? `(${replacement})` : replacement;
  const before = CARRIES_ON.test(code) && followsOpenLine(site) ? ';' : separator(text[site.start - 1], code[0]);
  const after = isExpression(site) && precedesRunOn(site) ? ';' : separator(code.at(-1), text[site.end]);
  return before + code + after;
}

/** The statement, arrow function or default export whose expression starts with the site's first token. */
export function constructStartedBy(site: JsSite): JsSite | undefined {
  for (let current = site; current.parent && !current.parenthesized; current = current.parent) {
    const { parent, key } = current;
    if (parent.kind === 'ExpressionStatement' || parent.kind === 'ExportDefaultDeclaration') return parent;
    if (parent.kind === 'ArrowFunctionExpression' && key === 'body') return parent;
    if (parent.start !== site.start) return undefined;
  }
  return undefined;
}

/** Whether the site ends a statement with no semicolon, before a line that could carry on a different expression. */
export function precedesRunOn(site: JsSite): boolean {
  const { text } = site.source;
  const next = nextToken(text, site.end);
  if (next === site.end || !CARRIES_ON.test(text.slice(next, next + 2))) return false;
  return closest(site.parent, ({ kind }) => /(?:Statement|Declaration|Definition)$/.test(kind))?.end === site.end;
}

function isExpression({ kind, key, parent }: JsSite): boolean {
  if (kind === 'TemplateLiteral') return key !== 'quasi';
  if (kind === 'JSXElement' || kind === 'JSXFragment') return key !== 'children' && parent?.kind !== 'JSXAttribute';
  return kind.endsWith('Expression') || kind === 'Literal' || kind === 'Identifier';
}

function needsParentheses(site: JsSite, code: string, precedence: number): boolean {
  if (site.parenthesized) return false;
  if (isLooseAt(site, precedence)) return true;
  if (STARTS_A_STATEMENT.test(code)) {
    const construct = constructStartedBy(site);
    if (construct && (construct.kind !== 'ArrowFunctionExpression' || code.startsWith('{'))) return true;
  }
  const wouldBeDirective = site.parent?.kind === 'ExpressionStatement' && /^["']/.test(code);
  return wouldBeDirective || wouldStartForIn(site, code, precedence) || wouldBeTypeArguments(site, code, precedence);
}

function wouldStartForIn(site: JsSite, code: string, precedence: number): boolean {
  if (precedence > Precedence.relational) return false;
  return !!closest(site, ({ key, parent }) => key === 'init' && parent?.kind === 'ForStatement') && /\bin\b/.test(code);
}

/** TypeScript reads `f(a < b, c > (d))` as a call of `a` with two type arguments. */
function wouldBeTypeArguments(site: JsSite, code: string, precedence: number): boolean {
  if (precedence !== Precedence.relational && precedence !== Precedence.shift) return false;
  const { file, text } = site.source;
  const { parent } = site;
  if (
    !parent ||
    !/\.(?:[cm]?tsx?|vue|svelte)$/.test(file) ||
    !/^(?:Call|New|Array|Sequence|Binary)Expression$/.test(parent.kind)
  ) {
    return false;
  }
  const closing = />\s*[(`]/;
  const opensHere = code.includes('<') && closing.test(text.slice(site.end, parent.end));
  return opensHere || (closing.test(code) && text.slice(parent.start, site.start).includes('<'));
}

/** Whether the site starts a statement that comes after one with no semicolon. */
function followsOpenLine(site: JsSite): boolean {
  const statement = constructStartedBy(site);
  if (statement?.kind !== 'ExpressionStatement' || !statement.parent) return false;
  if (!STATEMENT_LISTS.has(statement.parent.kind)) return false;
  let previousEnd: number | undefined;
  forEachChild(statement.parent.node, (sibling, key) => {
    if (key === statement.key && sibling.end <= statement.start) previousEnd = sibling.end;
  });
  return previousEnd !== undefined && site.source.text[previousEnd - 1] !== ';';
}
