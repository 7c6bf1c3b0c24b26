// Lays out a table whose first column names a file and whose others hold numbers.
import type { Style } from './style.ts';
import { clipStart } from './words.ts';

export interface Cell {
  text: string;
  paint?: (text: string) => string;
}

const GAP = '  ';
const NARROWEST_NAME = 20;

export function table(
  headings: string[],
  body: Cell[][],
  total: Cell[],
  { interactive, columns, colors }: Style,
): string[] {
  const head = headings.map((text) => ({ text, paint: colors.dim }));
  const rows: Cell[][] = [head, ...body, total];
  const [longestName = 0, ...widths] = headings.map((_, column) =>
    rows.reduce((width, row) => Math.max(width, row[column]?.text.length ?? 0), 0),
  );
  const numbersWidth = widths.reduce((sum, width) => sum + GAP.length + width, 0);
  const nameWidth = interactive ? Math.min(longestName, Math.max(columns - numbersWidth, NARROWEST_NAME)) : longestName;

  const draw = (row: Cell[]): string =>
    row
      .map(({ text, paint = String }, column) =>
        paint(column === 0 ? clipStart(text, nameWidth).padEnd(nameWidth) : text.padStart(widths[column - 1] ?? 0)),
      )
      .join(GAP);
  const rule = interactive ? [colors.dim('─'.repeat(nameWidth + numbersWidth))] : [];
  const footer = body.length > 1 ? [...rule, colors.bold(draw(total))] : [];
  return [draw(head), ...rule, ...body.map(draw), ...footer];
}
