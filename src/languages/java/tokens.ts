// Splits Java into tokens and comments, which takes no compiler.
import type { Comment } from '../../mutants/comments.ts';
import type { Range } from '../../mutants/mutant.ts';

export interface Token extends Range {
  /** With Unicode escapes read. Most operators come one character at a time. */
  value: string;
}

const PIECE =
  /\/\/[^\r\n]*|\/\*[^]*?\*\/|"""[^"\\]*(?:(?:\\[^]|"(?!""))[^"\\]*)*"""|"[^"\\\n]*(?:\\.[^"\\\n]*)*"|'[^'\\\n]*(?:\\.[^'\\\n]*)*'|[\p{ID_Continue}\p{Sc}]+|\+\+|--|&&|\|\||\S/gu;

export function tokenize(text: string): { tokens: Token[]; comments: Comment[] } {
  const { plain, offsetOf } = unescaped(text);
  const tokens: Token[] = [];
  const comments: Comment[] = [];
  for (const { 0: value, index } of plain.matchAll(PIECE)) {
    const [start, end] = [offsetOf(index), offsetOf(index + value.length)];
    if (value.startsWith('//')) comments.push({ start, end, value: value.slice(2) });
    else if (value.startsWith('/*')) comments.push({ start, end, value: value.slice(2, -2) });
    else tokens.push({ start, end, value });
  }
  return { tokens, comments };
}

/** Java reads `\u002b` as `+` before it does anything else. */
function unescaped(text: string): { plain: string; offsetOf(index: number): number } {
  if (!text.includes('\\u')) return { plain: text, offsetOf: (index) => index };
  const offsets: number[] = [];
  const plain = text.replaceAll(/\\\\|\\u+([\da-fA-F]{4})|[^]/g, (piece, code: string | undefined, at: number) => {
    offsets.push(at);
    if (piece === '\\\\') offsets.push(at + 1);
    return code ? String.fromCharCode(Number.parseInt(code, 16)) : piece;
  });
  return { plain, offsetOf: (index) => offsets[index] ?? text.length };
}

/** The same code without comments, and with no line break outside a text block. */
export function onOneLine(code: string): string {
  if (!/[\r\n/]/.test(code)) return code;
  const { tokens } = tokenize(code);
  return tokens
    .map(({ start, end }, at) => (at > 0 && tokens[at - 1]!.end < start ? ' ' : '') + code.slice(start, end))
    .join('');
}
