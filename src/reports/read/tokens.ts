// Compares code by its tokens, for tools that reprint it in a layout of their own. It knows no language well.

export interface Token {
  text: string;
  start: number;
  end: number;
}

export interface Edit {
  start: number;
  end: number;
  replacement: string;
}

const TOKEN =
  /"(?:\\.|[^"\\\n]){0,2000}"|'(?:\\.|[^'\\\n]){0,2000}'|[\p{L}\p{N}_$]+|[=!]==|<=>|(?:>>>|>>|<<|\*\*|&&|\|\||[-+*/%&|^<>=!:])=|>>>|>>|<<|\*\*|&&|\|\||\+\+|--|->|::|\S/u;

const INTEGER = /^(0x[\da-f]{1,16}|0b[01]{1,64}|\d{1,22})(l?)$/i;

/** The group is a comment. */
const PATTERNS = {
  kept: new RegExp(TOKEN.source, 'gu'),
  slashes: new RegExp(`(//.*|/\\*[^]*?(?:\\*/|$))|${TOKEN.source}`, 'gu'),
  hashes: new RegExp(`(#.*)|${TOKEN.source}`, 'gu'),
};

export type Comments = keyof typeof PATTERNS;

/** Unless all is `kept`, it leaves out comments of the given kind, and spells each literal in one way. */
export function tokensOf(code: string, comments: Comments): Token[] {
  const tokens: Token[] = [];
  for (const { 0: text, 1: comment, index: start } of code.matchAll(PATTERNS[comments])) {
    if (comment !== undefined) continue;
    tokens.push({ text: comments === 'kept' ? text : respelt(text, comments), start, end: start + text.length });
  }
  return tokens;
}

function respelt(text: string, comments: Comments): string {
  const [, digits, suffix] = (/^\d/.test(text) && INTEGER.exec(text.replaceAll('_', ''))) || [];
  if (digits) return BigInt(digits.replace(/^0([0-7]+)$/, '0o$1')) + suffix!.toUpperCase();
  if (!/^["']./.test(text)) return text;
  const content = text
    .slice(1, -1)
    .replace(/\\(?:u([\da-f]{4})|(.))/gi, (escape, code?: string, character?: string) => {
      if (code) return String.fromCharCode(Number.parseInt(code, 16));
      return character === '"' || character === "'" ? character : escape;
    });
  // In Ruby either kind of quotes makes a string.
  return (comments === 'hashes' ? '"' : text[0]) + content;
}

/** How many tokens two lists share at their start, and how many others at their end. */
export function sharedEnds(a: Token[], b: Token[]): [head: number, tail: number] {
  const shortest = Math.min(a.length, b.length);
  let [head, tail] = [0, 0];
  while (head < shortest && a[head]!.text === b[head]!.text) head++;
  while (head + tail < shortest && a.at(-1 - tail)!.text === b.at(-1 - tail)!.text) tail++;
  return [head, tail];
}

/** The edit that turns one text into the other, but for their layout. */
export function editBetween(before: string, after: string): Edit {
  const [old, changed] = [tokensOf(before, 'kept'), tokensOf(after, 'kept')];
  const [head, tail] = sharedEnds(old, changed);
  let [start, end] = [old[head - 1]?.end ?? 0, old[old.length - tail]?.start ?? before.length];
  let [from, to] = [changed[head - 1]?.end ?? 0, changed[changed.length - tail]?.start ?? after.length];
  const isSharedBlank = (a: number, b: number): boolean =>
    start < end && from < to && before[a] === after[b] && /\s/.test(before[a]!);
  while (isSharedBlank(start, from)) [start, from] = [start + 1, from + 1];
  while (isSharedBlank(end - 1, to - 1)) [end, to] = [end - 1, to - 1];
  return { start, end, replacement: after.slice(from, to) };
}

/** The indexes at which `wanted` occurs. */
export function occurrences(tokens: Token[], wanted: Token[]): number[] {
  const found: number[] = [];
  for (let at = 0; at + wanted.length <= tokens.length; at++) {
    if (wanted.every(({ text }, index) => tokens[at + index]!.text === text)) found.push(at);
  }
  return found;
}

/** The tokens that lie between two offsets. */
export function tokensBetween(tokens: Token[], start: number, end: number): Token[] {
  return tokens.slice(firstFrom(tokens, start), firstFrom(tokens, end));
}

function firstFrom(tokens: Token[], offset: number): number {
  let [low, high] = [0, tokens.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (tokens[middle]!.start < offset) low = middle + 1;
    else high = middle;
  }
  return low;
}
