// Parses a report's JSON, once it is known to be whole and of a sane depth.
import { UserError } from '../../errors.ts';

const DEEPEST = 100;
const [QUOTE, BACKSLASH, OPEN_ARRAY, CLOSE_ARRAY, OPEN_OBJECT, CLOSE_OBJECT] = Buffer.from('"\\[]{}');

export const CUT_OFF = 'It is cut off before its end. Let its tool finish, or copy it again.';

export function parseJson(text: string): unknown {
  endOfValue(text, 0);
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new UserError(`It is not valid JSON: ${(error as Error).message}.`);
  }
}

/** The report that a page of mutation-testing-elements assigns to its viewer. */
export function jsonInPage(html: string): unknown {
  const assignment = /\.report\s*=\s*(?=\{\s*")/.exec(html);
  if (!assignment) {
    if (html.includes('mutation-test-report-app') && !/<\/html>/i.test(html.slice(-200))) throw new UserError(CUT_OFF);
    return undefined;
  }
  const start = assignment.index + assignment[0].length;
  // StrykerJS splits strings after each `<`, so that none can end the script.
  return parseJson(html.slice(start, endOfValue(html, start)).replaceAll('<"+"', '<'));
}

/** Where the first array or object from `start` on ends. */
function endOfValue(text: string, start: number): number {
  for (let at = start, depth = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code === QUOTE) at = endOfString(text, at);
    else if (code === OPEN_ARRAY || code === OPEN_OBJECT) {
      if (++depth > DEEPEST) throw new UserError(`It is nested more than ${DEEPEST} levels deep.`);
    } else if ((code === CLOSE_ARRAY || code === CLOSE_OBJECT) && --depth === 0) return at + 1;
  }
  throw new UserError(CUT_OFF);
}

function endOfString(text: string, start: number): number {
  for (let at = text.indexOf('"', start + 1); at >= 0; at = text.indexOf('"', at + 1)) {
    let backslashes = 0;
    while (text.charCodeAt(at - backslashes - 1) === BACKSLASH) backslashes++;
    if (backslashes % 2 === 0) return at;
  }
  return text.length;
}
