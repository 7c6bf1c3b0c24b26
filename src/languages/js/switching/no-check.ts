// Turns TypeScript's checks off for a switched file, whose edited copies need not be well typed.
import type MagicString from 'magic-string';
import type { Program } from 'oxc-parser';
import { nextToken } from '../tokens.ts';

const PRAGMA = '// @ts-nocheck';

/** The pragma goes after the file's own leading comments, since the last one counts, and moves few lines or none. */
export function addNoCheck(code: MagicString, program: Program): void {
  const text = code.original;
  const firstToken = nextToken(text, program.hashbang?.end ?? 0);
  const [, lineBreak] = /(?:^|\*\/|\n)[ \t]*(\r?\n[ \t]*)$/.exec(text.slice(0, firstToken)) ?? [];
  const lineEnd = firstToken - (lineBreak?.length ?? 0);
  const isInLineComment = /\/\/.*$/.test(text.slice(text.lastIndexOf('\n', lineEnd - 1) + 1, lineEnd));
  if (lineBreak !== undefined && !isInLineComment) {
    code.appendLeft(lineEnd, PRAGMA);
    return;
  }
  code.appendLeft(firstToken, `${PRAGMA}\n`);

  // Joining the first two statements wins that line back.
  const end = program.body[0]?.end ?? text.length;
  const [nextBreak] = /^\r?\n/.exec(text.slice(end, end + 2)) ?? [];
  if (nextBreak) code.update(end, end + nextBreak.length, text[end - 1] === ';' ? ' ' : ';');
}
