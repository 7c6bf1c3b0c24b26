// Converts between offsets into a text and a report's lines and columns.
import type { Position } from 'mutation-testing-report-schema/api';

export interface Positions {
  positionAt(offset: number): Position;
  offsetAt(position: Position): number;
}

/** Only `\n` ends a line. Lines and columns count from 1, and columns are UTF-16 code units. */
export function positionsIn(text: string): Positions {
  const starts = [0];
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) starts.push(at + 1);
  const startOf = (line: number): number => starts[line - 1] ?? text.length;
  return {
    positionAt(offset) {
      let [line, last] = [1, starts.length];
      while (line < last) {
        const middle = Math.ceil((line + last) / 2);
        if (startOf(middle) <= offset) line = middle;
        else last = middle - 1;
      }
      return { line, column: offset - startOf(line) + 1 };
    },
    offsetAt: ({ line, column }) => startOf(line) + column - 1,
  };
}
