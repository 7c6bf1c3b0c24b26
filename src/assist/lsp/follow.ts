// Finds where a piece of a text stands after any edits. Only the two texts count, so an undo brings everything back.
import { diffArrays } from 'diff';

export type Span = [start: number, end: number];

interface Token {
  text: string;
  start: number;
}

/** A diff's time grows with the square of this. Past it, the stretch counts as rewritten. */
const MOST_EDITS = 1000;

/** The function gives nothing for a span whose own code was edited. White space and line ends make no difference. */
export function followEdits(before: string, after: string): (span: Span) => Span | undefined {
  if (before === after) return (span) => span;
  const [oldLines, newLines] = [linesOf(before), linesOf(after)];
  const [oldTokens, newTokens] = [oldLines.flat(), newLines.flat()];
  const twins = new Map<Token, Token>();
  const pair = (one: Token, other: Token): unknown => twins.set(one, other);
  // Whole lines go first, or a new line that starts like the one below it would take some of that one's tokens.
  align(oldLines, newLines, {
    keyOf: (line) => line.map(({ text }) => text).join(' '),
    same: (one, other) => one.forEach((token, at) => pair(token, other[at]!)),
    differing: (one, other) => align(one.flat(), other.flat(), { keyOf: ({ text }) => text, same: pair }),
  });
  const places = new Map(newTokens.map((token, at) => [token, at]));

  return ([start, end]) => {
    const first = firstEndingAfter(oldTokens, start);
    // A span with no code in it goes with the token that follows.
    const own = oldTokens.slice(first, Math.max(first, firstEndingAfter(oldTokens, end - 1)) + 1);
    const head = own[0] && twins.get(own[0]);
    if (!head || own.some((token, at) => twins.get(token) !== newTokens[places.get(head)! + at])) return undefined;
    const tail = twins.get(own.at(-1)!);
    return tail && [start + head.start - own[0]!.start, end + tail.start - own.at(-1)!.start];
  };
}

/** Blank lines are left out. */
function linesOf(text: string): Token[][] {
  return Array.from(text.matchAll(/\S.*/g), (line) =>
    Array.from(line[0].matchAll(/[\p{L}\p{N}_$]+|[<>=!&|+*-]+|\S/gu), (word) => ({
      text: word[0],
      start: line.index + word.index,
    })),
  );
}

interface Alignment<Item> {
  keyOf(item: Item): string;
  same(one: Item, other: Item): void;
  /** Gets what lies between two stretches that are the same. */
  differing?(one: Item[], other: Item[]): void;
}

function align<Item>(before: Item[], after: Item[], { keyOf, same, differing }: Alignment<Item>): void {
  const parts = diffArrays(before.map(keyOf), after.map(keyOf), { maxEditLength: MOST_EDITS }) ?? [];
  let [left, right, doneLeft, doneRight] = [0, 0, 0, 0];
  for (const { added, removed, count } of parts) {
    if (removed) left += count;
    else if (added) right += count;
    else {
      differing?.(before.slice(doneLeft, left), after.slice(doneRight, right));
      for (let step = 0; step < count; step++) same(before[left++]!, after[right++]!);
      [doneLeft, doneRight] = [left, right];
    }
  }
  differing?.(before.slice(doneLeft), after.slice(doneRight));
}

function firstEndingAfter(tokens: readonly Token[], offset: number): number {
  let [low, high] = [0, tokens.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (tokens[middle]!.start + tokens[middle]!.text.length > offset) high = middle;
    else low = middle + 1;
  }
  return low;
}
