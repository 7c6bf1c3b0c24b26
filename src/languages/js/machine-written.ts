// Recognises files that a tool wrote, whose mutants nobody would write a test for.
import { saysGenerated } from '../../mutants/built-in-filters.ts';
import type { SourceText } from '../../mutants/mutant.ts';
import { leadingComments } from './tokens.ts';

const LONG_LINE = 1000;

const answers = new WeakMap<SourceText, boolean>();

export function isGenerated(source: SourceText): boolean {
  if (!answers.has(source)) answers.set(source, saysGenerated(leadingComments(source.text)));
  return answers.get(source)!;
}

/** Most of the text is in very long lines of code. A long string, such as an embedded image, is not code. */
export function isMinified(text: string): boolean {
  let packed = 0;
  for (const line of text.split(/[\r\n]/)) {
    if (line.length > LONG_LINE && line.split(/[;{(](?=\S)/).length > line.length / 100) packed += line.length;
  }
  return packed > text.length / 2;
}

/** Allele's HTML report, which may be written anywhere in the project. */
export function isOwnReport(text: string): boolean {
  return text.slice(0, 1000).includes('<meta name="generator" content="Allele">');
}
