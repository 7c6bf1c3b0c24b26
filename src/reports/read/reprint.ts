// Carries a change between two reprints of some code over to the source as its author wrote it.
import { diffArrays } from 'diff';
import type { Finding } from './reader.ts';
import { edited, type SourceFile } from './source-file.ts';
import { occurrences, sharedEnds, tokensBetween, tokensOf, type Comments, type Token } from './tokens.ts';

/** Beyond this, comparing lines takes too long to be worth it. */
const MOST_CHANGED_LINES = 200;
const MOST_CONTEXT = 20;

export type Shown = Pick<Finding['mutant'], 'location' | 'original' | 'replacement' | 'caveat'>;

export interface Reprint {
  before: string;
  after: string;
  comments: Comments;
  /** The first and the last line on which to look. */
  lines: [number, number];
  /** Whether the rest of the changed lines must match too. Otherwise one token beside the change will do. */
  strict?: boolean;
}

const sourceTokens = new WeakMap<SourceFile, Token[]>();

export function tokensOnLines(source: SourceFile, [first, last]: [number, number], comments: Comments): Token[] {
  if (!sourceTokens.has(source)) sourceTokens.set(source, tokensOf(source.text, comments));
  const startOf = (line: number): number => source.offsetAt({ line: Math.max(line, 1), column: 1 });
  return tokensBetween(sourceTokens.get(source)!, startOf(first), startOf(last + 1));
}

/** Nothing, unless one place in the source fits better than all others. */
export function carryOver(source: SourceFile, { before, after, comments, lines, strict }: Reprint): Shown | undefined {
  const [old, changed] = [tokensOf(before, comments), tokensOf(after, comments)];
  const [head, tail] = sharedEnds(old, changed);
  const [removed, added] = [old.slice(head, old.length - tail), changed.slice(head, changed.length - tail)];
  if (removed.length + added.length === 0) return undefined;

  const tokens = tokensOnLines(source, lines, comments);
  const matching = (here: number, there: number, step: number): number => {
    let count = 0;
    const isSame = (): boolean => (tokens[here + count * step]?.text ?? '') === old[there + count * step]?.text;
    while (count < MOST_CONTEXT && isSame()) count++;
    return count;
  };
  const least = strict ? restOfLines(before, old, head, tail) : removed.length === 0 ? [1, 1] : [0, 0];
  const fits = occurrences(tokens, removed).flatMap((at) => {
    const sides = [matching(at - 1, head - 1, -1), matching(at + removed.length, head + removed.length, 1)];
    const isEnough = sides.some(Boolean) && sides.every((count, side) => count >= least[side]!);
    return isEnough ? { at, score: sides[0]! + sides[1]! } : [];
  });
  const [best, second] = fits.sort((a, b) => b.score - a.score);
  if (!best || best.score === second?.score) return undefined;

  const start = tokens[best.at]!.start;
  const end = removed.length > 0 ? tokens[best.at + removed.length - 1]!.end : start;
  if (added.length === 0) return edited(source, { start, end, replacement: '' });
  // An insertion brings along the blanks that follow it.
  const [from, to] = [added[0]!.start, removed.length > 0 ? added.at(-1)!.end : changed[head + added.length]!.start];
  const gap = (here: number, there: number): string =>
    /\S/.test(source.text[here] ?? '') && /\s/.test(after[there] ?? '') ? ' ' : '';
  const margin = /^[ \t]*/.exec(after.slice(after.lastIndexOf('\n', from) + 1))![0];
  const code = indented(after.slice(from, to).replaceAll(`\n${margin}`, '\n'), source, start);
  return edited(source, { start, end, replacement: gap(start - 1, from - 1) + code + gap(end, to) });
}

/** How many tokens come before a change on its first line, and after it on its last, but for a brace. */
function restOfLines(code: string, tokens: Token[], head: number, tail: number): number[] {
  const lineStart = code.lastIndexOf('\n', tokens[head]?.start) + 1;
  const lineEnd = `${code}\n`.indexOf('\n', tokens.at(-1 - tail)?.end);
  const leading = tokens.slice(0, head).filter(({ start }) => start >= lineStart);
  const trailing = tokens.slice(tokens.length - tail).filter(({ start, text }) => start < lineEnd && text !== '{');
  return [leading, trailing].map(({ length }) => Math.min(Math.max(length, 1), MOST_CONTEXT));
}

/** Gives the later lines of some code the indentation and the line breaks of the place where it goes. */
export function indented(code: string, source: SourceFile, offset: number): string {
  if (!code.includes('\n')) return code;
  const margin = /^[ \t]*/.exec(source.lineAt(source.positionAt(offset).line))![0];
  return code.replace(/\r?\n/g, (source.text.includes('\r\n') ? '\r\n' : '\n') + margin);
}

/** Only the lines that differ in more than their indentation. */
export function changedLines(before: string, after: string): { original: string; replacement: string } {
  const [old, changed] = [before.split(/\r?\n/), after.split(/\r?\n/)];
  const comparator = (a: string, b: string): boolean => a.trim() === b.trim();
  const parts = diffArrays(old, changed, { comparator, maxEditLength: MOST_CHANGED_LINES });
  const side = (which: 'removed' | 'added', all: string[]): string =>
    withoutMargin(parts?.flatMap((part) => (part[which] ? part.value : [])) ?? all);
  return { original: side('removed', old), replacement: side('added', changed) };
}

function withoutMargin(all: string[]): string {
  const lines = all.filter((line) => line.trim() !== '');
  const margin = lines.reduce((least, line) => Math.min(least, line.search(/\S/)), Infinity);
  return lines.map((line) => line.slice(margin)).join('\n');
}
