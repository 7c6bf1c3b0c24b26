// A mutated file's text, and the way from each tool's lines and columns to the report's.
import type { Location, Position } from 'mutation-testing-report-schema/api';
import { positionsIn, type Positions } from '../positions.ts';
import type { ReadFile } from './loaded.ts';
import type { Edit } from './tokens.ts';

/** How many columns a tool gives a character. */
const WIDTHS = {
  utf16: (character: string): number => character.length,
  codePoint: (): number => 1,
  byte: (character: string): number => Buffer.byteLength(character),
};

export type Unit = keyof typeof WIDTHS;

export interface Place {
  location: Location;
  caveat?: string;
}

export const MISFIT = 'The report’s position does not fit the source, so the place is approximate.';

export interface SourceFile extends Positions {
  /** Its key in the report. */
  path: string;
  text: string;
  state: ReadFile['sourceState'];
  /** Fields that the report gave the file. */
  fields?: Partial<ReadFile>;
  /** Without its line break. Empty where there is no such line. */
  lineAt(line: number): string;
  /** A line without the blanks around it. */
  wholeLine(line: number): Location;
  between(start: number, end: number): Location;
  textAt(location: Location): string;
  /** Takes lines and columns that count from 1, and keeps the result inside the source. */
  place(location: Location, unit: Unit): Place;
  /** The column that a tool with this unit would give. */
  columnIn(position: Position, unit: Unit): number;
}

export function sourceFile(path: string, known: string | undefined, partial = false): SourceFile {
  const text = known ?? '';
  const state = known === undefined ? 'missing' : partial ? 'partial' : undefined;
  const { positionAt, offsetAt } = positionsIn(text);
  const lastLine = positionAt(text.length).line;
  const between = (start: number, end: number): Location => ({ start: positionAt(start), end: positionAt(end) });

  function lineAt(line: number): string {
    if (line < 1) return '';
    let end = offsetAt({ line: line + 1, column: 1 });
    if (line < lastLine) end -= text[end - 2] === '\r' ? 2 : 1;
    return text.slice(offsetAt({ line, column: 1 }), end);
  }

  const tables = new Map<string, number[] | undefined>();
  /** For each UTF-16 column of a line, the tool's. Absent where they are the same. Both count from 0. */
  function columnsOf(line: number, unit: Unit): number[] | undefined {
    if (unit === 'utf16') return undefined;
    const key = `${line}${unit}`;
    if (!tables.has(key)) tables.set(key, columnTable(lineAt(line), unit));
    return tables.get(key);
  }

  function convert({ line, column }: Position, unit: Unit): Position {
    const table = columnsOf(line, unit);
    return { line, column: table ? indexIn(table, column - 1) + 1 : column };
  }

  function clamp({ line, column }: Position): Position {
    if (!state && line > lastLine) return positionAt(text.length);
    const longest = state ? Infinity : lineAt(Math.max(line, 1)).length + 1;
    return { line: Math.max(line, 1), column: Math.max(Math.min(column, longest), 1) };
  }

  function wholeLine(wanted: number): Location {
    const { line } = clamp({ line: wanted, column: 1 });
    const code = lineAt(line).trimEnd();
    const column = code.length - code.trimStart().length + 1;
    return { start: { line, column }, end: { line, column: code.length + 1 } };
  }

  function place(given: Location, unit: Unit): Place {
    const [from, to] = [convert(given.start, unit), convert(given.end, unit)];
    const [start, end] = [clamp(from), clamp(to)];
    if (comparePositions(start, end) > 0) return { location: wholeLine(start.line), caveat: MISFIT };
    // Some tools count the CR of a line's end.
    const endsAtCr = to.line === end.line && to.column === end.column + 1 && text[offsetAt(end)] === '\r';
    const fits = comparePositions(start, from) === 0 && (comparePositions(end, to) === 0 || endsAtCr);
    return fits ? { location: { start, end } } : { location: { start, end }, caveat: MISFIT };
  }

  return {
    path,
    text,
    state,
    positionAt,
    offsetAt,
    between,
    lineAt,
    wholeLine,
    place,
    textAt: ({ start, end }) => text.slice(offsetAt(start), offsetAt(end)),
    columnIn: ({ line, column }, unit) => (columnsOf(line, unit)?.[column - 1] ?? column - 1) + 1,
  };
}

export function edited(source: SourceFile, { start, end, replacement }: Edit): Place & { replacement: string } {
  return { location: source.between(start, end), replacement };
}

/** For tools that drop a byte-order mark before they count. */
export function countingBom({ text }: SourceFile, { start, end }: Location): Location {
  const shift = ({ line, column }: Position): Position => ({ line, column: line === 1 ? column + 1 : column });
  return text.startsWith('\uFEFF') ? { start: shift(start), end: shift(end) } : { start, end };
}

export function comparePositions(a: Position, b: Position): number {
  return a.line - b.line || a.column - b.column;
}

function columnTable(line: string, unit: Unit): number[] | undefined {
  if (Buffer.byteLength(line) === line.length) return undefined;
  const table = [0];
  for (const character of line) {
    const before = table.at(-1)!;
    if (character.length === 2) table.push(before);
    table.push(before + WIDTHS[unit](character));
  }
  return table;
}

/** The first index whose value is at least `value`. Past the table's end, values rise by one. */
function indexIn(table: number[], value: number): number {
  let [low, high] = [0, table.length - 1];
  if (value > table[high]!) return high + value - table[high]!;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (table[middle]! < value) low = middle + 1;
    else high = middle;
  }
  return low;
}
