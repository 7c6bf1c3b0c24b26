// Names an offset in a source the way that messages do.
import type { SourceText } from './mutant.ts';

/** `file:line:column`, both counted from 1. */
export function locate({ file, text }: SourceText, offset: number): string {
  const lines = text.slice(0, offset).split(/\r\n?|\n/);
  return `${file}:${lines.length}:${(lines.at(-1)?.length ?? 0) + 1}`;
}
