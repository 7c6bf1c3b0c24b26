// Reads unified diffs, and learns from them what the source was when the tool ran.
import { sourceFile, type SourceFile } from './source-file.ts';

/** A partial source may have this many lines for each that is known. */
const SPARSEST = 500;

export interface Hunk {
  /** Of the first old line, from 1. */
  line: number;
  before: string[];
  after: string[];
}

export function hunksOf(diff: string): Hunk[] {
  const hunks: Hunk[] = [];
  for (const text of diff.split(/\r?\n/)) {
    const [header, hunk] = [/^@@ -(\d{1,9})/.exec(text), hunks.at(-1)];
    if (header) hunks.push({ line: Math.max(Number(header[1]), 1), before: [], after: [] });
    if (/^[ -]/.test(text)) hunk?.before.push(text.slice(1));
    if (/^[ +]/.test(text)) hunk?.after.push(text.slice(1));
  }
  return hunks;
}

/** The file on disk if the hunks agree with it, and else as much of it as they quote. */
function sourceBehind(onDisk: SourceFile, hunks: Hunk[]): SourceFile {
  const known = new Map<number, string>();
  for (const { line, before } of hunks) before.forEach((text, index) => known.set(line + index, text));
  const agrees = ([line, text]: [number, string]): boolean => onDisk.lineAt(line).trim() === text.trim();
  if (!onDisk.state && [...known].every(agrees)) return onDisk;

  const length = [...known.keys()].reduce((a, b) => Math.max(a, b), 0);
  const isUsable = length > 0 && length <= SPARSEST * known.size;
  const lines = isUsable ? Array.from({ length }, (_, index) => known.get(index + 1) ?? '') : undefined;
  return sourceFile(onDisk.path, lines?.join('\n'), true);
}

/** Pairs each item with the source behind all the hunks of its file. */
export function withSources<T extends { onDisk: SourceFile; hunks: Hunk[] }>(
  items: T[],
): (T & { source: SourceFile })[] {
  const quotes = new Map<SourceFile, Hunk[][]>(items.map(({ onDisk }) => [onDisk, []]));
  for (const { onDisk, hunks } of items) quotes.get(onDisk)!.push(hunks);
  const sources = new Map(Array.from(quotes, ([onDisk, hunks]) => [onDisk, sourceBehind(onDisk, hunks.flat())]));
  return items.map((item) => ({ ...item, source: sources.get(item.onDisk)! }));
}
