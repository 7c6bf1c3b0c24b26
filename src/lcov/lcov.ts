// Reads from an LCOV file which lines ran and which did not.
import path from 'node:path';
import { relativePath } from '../slashes.ts';

/** By file, then by line. A line that the tool did not measure has no entry. */
export type LineCoverage = Map<string, Map<number, boolean>>;

/** Files are named relative to `root`, the folder in which the tool ran. Gives nothing for a text that is cut short. */
export function parseLcov(text: string, root: string): LineCoverage | undefined {
  const coverage: LineCoverage = new Map();
  let lines: Map<number, boolean> | undefined;
  const functionStarts: [Map<number, boolean>, number][] = [];
  for (const record of text.split('\n').map((line) => line.trim())) {
    if (record.startsWith('SF:')) {
      const file = relativePath(root, path.resolve(root, record.slice(3)));
      coverage.set(file, (lines = coverage.get(file) ?? new Map()));
    } else if (record === 'end_of_record') lines = undefined;
    else if (lines && record.startsWith('FN:')) functionStarts.push([lines, Number.parseInt(record.slice(3))]);
    else if (record.startsWith('DA:')) {
      const [, line, count] = /^DA:(\d+),(-?[\d.e+]+)(?:,|$)/.exec(record) ?? [];
      if (!lines || !line) return undefined;
      lines.set(Number(line), lines.get(Number(line)) || Number(count) !== 0);
    } else {
      // A line whose statements never ran can still hold a branch that did.
      const [, line] = /^BRDA:(\d+),.*,[1-9]\d*$/.exec(record) ?? [];
      if (line) lines?.set(Number(line), true);
    }
  }
  // The count of such a line may be that of the function alone, and not of the code around it.
  for (const [ofFile, line] of functionStarts) if (!ofFile.get(line)) ofFile.delete(line);
  return coverage.size > 0 && !lines ? coverage : undefined;
}

/** Whether the first of these lines is shown as not run, and none of the others as run. */
export function neverRan(lines: ReadonlyMap<number, boolean>, first: number, last: number): boolean {
  for (let line = first + 1; line <= last; line++) if (lines.get(line)) return false;
  return lines.get(first) === false;
}
