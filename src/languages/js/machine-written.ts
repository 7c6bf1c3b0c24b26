// Recognises files that a tool wrote, whose mutants nobody would write a test for.
import { leadingComments } from './tokens.ts';

const GENERATED =
  /@generated\b|generated\b[^]{0,200}\bdo not (?:edit|modify)|\bdo not (?:edit|modify)\b[^]{0,200}generated/i;
const LONG_LINE = 1000;

export function machineWritten(text: string): 'generated' | 'minified' | undefined {
  if (GENERATED.test(leadingComments(text))) return 'generated';
  return isMinified(text) ? 'minified' : undefined;
}

/** Most of the text is in very long lines of code. A long string, such as an embedded image, is not code. */
function isMinified(text: string): boolean {
  let packed = 0;
  for (const line of text.split(/[\r\n]/)) {
    if (line.length > LONG_LINE && line.split(/[;{(](?=\S)/).length > line.length / 100) packed += line.length;
  }
  return packed > text.length / 2;
}
