// Reads the comments that switch operators off and on: `allele disable next-line js/string: reason`.
import { locate } from './location.ts';
import type { Range, SourceText } from './mutant.ts';
import type { Operator, Site } from './operator.ts';
import { type Catalogue, operatorsNamed, operatorWords } from './selection.ts';
import { didYouMean } from './spelling.ts';

export interface Comment extends Range {
  /** Without the marks that open and close it. */
  value: string;
}

/** Applies to the mutants that start in its range. */
export interface Instruction<S extends Site> extends Range {
  operators: ReadonlySet<Operator<S>>;
  /** Present for `disable`, absent for `restore`. */
  reason: string | undefined;
}

const INSTRUCTION = /^[\s*]*(?:stryker|allele) +(disable|restore)(?![\w-])( +next-line\b)?([^:\r\n]*)(?::(.*))?/i;

export function readInstructions<S extends Site>(
  source: SourceText,
  comments: readonly Comment[],
  catalogue: Catalogue<S>,
): { instructions: Instruction<S>[]; notices: string[] } {
  const instructions: Instruction<S>[] = [];
  const notices: string[] = [];
  for (const [index, comment] of comments.entries()) {
    const [, verb, nextLine, list = '', reason = ''] = INSTRUCTION.exec(comment.value) ?? [];
    if (verb === undefined) continue;
    const operators = (list.trim() || 'all').split(',').flatMap((item) => {
      const name = item.trim();
      const named = operatorsNamed(catalogue, name);
      if (named.length === 0 && name !== '') {
        const hint = didYouMean(name, operatorWords(catalogue));
        notices.push(`${locate(source, comment.start)}: this comment names no operator with "${name}".${hint}`);
      }
      return named;
    });
    instructions.push({
      ...(nextLine ? nextLineOfCode(source.text, comments, index) : { start: comment.end, end: Infinity }),
      operators: new Set(operators),
      reason: verb.toLowerCase() === 'disable' ? reason.trim() || 'disabled by a comment' : undefined,
    });
  }
  return { instructions, notices };
}

/** The reason for which the operator is off at this offset. The last comment that applies decides. */
export function disabledBecause<S extends Site>(
  instructions: readonly Instruction<S>[],
  operator: Operator<S>,
  offset: number,
): string | undefined {
  return instructions.findLast(
    ({ start, end, operators }) => start <= offset && offset < end && operators.has(operator),
  )?.reason;
}

function nextLineOfCode(text: string, comments: readonly Comment[], index: number): Range {
  // A brace right after the comment is the one that holds it, as in JSX.
  const gap = /\}?\s*/y;
  let start = comments[index]?.start ?? 0;
  for (let next = index; comments[next]?.start === start; next++) {
    gap.lastIndex = comments[next]?.end ?? start;
    gap.test(text);
    start = gap.lastIndex;
  }
  const restOfLine = /.*/y;
  restOfLine.lastIndex = start;
  restOfLine.test(text);
  return { start, end: restOfLine.lastIndex };
}
