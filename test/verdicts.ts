// Reads a report's verdicts in a form that a test can spell out.
import type { Report } from '../src/index.ts';
import { mutantsIn } from './project.ts';

/** Each mutant's status under the key `original -> replacement`, with white space folded. */
export function verdictsIn(report: Report): Record<string, string> {
  const fold = (text: string) => text.replace(/\s+/g, ' ');
  return Object.fromEntries(
    mutantsIn(report).map(({ file, location: { start, end }, replacement, status }) => {
      const lines = report.files[file]!.source.split('\n').slice(start.line - 1, end.line);
      lines.push(lines.pop()!.slice(0, end.column - 1));
      return [`${fold(lines.join('\n').slice(start.column - 1))} -> ${fold(replacement!)}`, status];
    }),
  );
}

/** A Vitest file that has the usual names at hand. */
export function vitestFile(body: string): string {
  return `import { afterAll, beforeAll, beforeEach, describe, expect, it, vi } from 'vitest';\n${body}`;
}

/** Tests that make a file worth the engine's shortcuts, which it does not take in small ones. */
export const BALLAST = `
  for (let n = 0; n < 8; n++) {
    it('keeps busy ' + n, () => {
      for (const until = performance.now() + 3; performance.now() < until; );
    });
  }`;
