// Finds and joins tokens in source text.

const TRIVIA = /(?:\s+|\/\/.*|\/\*[^]*?\*\/)*/y;
const LEADING_COMMENTS = /^(?:#!.*)?(?:\s*(?:\/\/.*|\/\*[^]*?\*\/))*/;
const HEAD_LENGTH = 4000;
const WORD = /[\p{ID_Continue}$\\#\ud800-\udfff]/u;
const LONGER_TOKENS = new Set(['++', '--', '//', '/*', '<!', '!=', '>=', '>>', '<<']);

/** The offset of the first token at or after `offset`. */
export function nextToken(text: string, offset: number): number {
  TRIVIA.lastIndex = offset;
  TRIVIA.test(text);
  return TRIVIA.lastIndex;
}

/** The comments at the top of a file, where tools look for their marks. */
export function leadingComments(text: string): string {
  return LEADING_COMMENTS.exec(text.slice(0, HEAD_LENGTH))?.[0] ?? '';
}

/** A space if the two characters, side by side, could be read as one token; otherwise ''. */
export function separator(left = ' ', right = ' '): string {
  if (left === ' ' || right === ' ') return '';
  const fuses = LONGER_TOKENS.has(left + right) || (WORD.test(right) && WORD.test(left));
  return fuses ? ' ' : '';
}

export function joinTokens(left: string, right: string): string {
  return left + separator(left.at(-1), right[0]) + right;
}
