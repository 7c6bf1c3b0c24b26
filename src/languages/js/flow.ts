// Hides Flow's types behind spaces, so that the code around them can be read as JavaScript at the same offsets.
import { createRequire } from 'node:module';
import type { Program } from 'oxc-parser';
import { walk } from './nodes.ts';
import { leadingComments } from './tokens.ts';

type RemoveTypes = (text: string, options: { all: boolean }) => { toString(): string };

const ARROW = ' =>';

export function hasFlowPragma(text: string): boolean {
  return /@flow\b/.test(leadingComments(text));
}

/** Gives nothing if the text is not valid Flow. */
export function withoutFlowTypes(text: string): string | undefined {
  const removeTypes: RemoveTypes = createRequire(import.meta.url)('flow-remove-types');
  try {
    const blanked = realigned(removeTypes(text, { all: true }).toString(), text);
    return blanked.length === text.length ? blanked : undefined;
  } catch (error) {
    if (error instanceof SyntaxError) return undefined;
    throw error;
  }
}

/** Moves the start of each generic arrow function back over its `<T>`, which the parser saw as spaces. */
export function restoreTypeParameters(program: Program, blanked: string, text: string): void {
  walk(program, (node) => {
    if (node.type !== 'ArrowFunctionExpression') return true;
    for (let at = node.start - 1; blanked[at]?.trim() === ''; at--) if (text[at] === '<') node.start = at;
    return true;
  });
}

/** The library inserts an arrow before a return type of several lines. That type's spaces make up for it. */
function realigned(blanked: string, text: string): string {
  let result = blanked;
  for (let at = 0; result.length > text.length && (at = result.indexOf(`)${ARROW}`, at) + 1) > 0;) {
    if (!text.startsWith(ARROW, at)) result = result.slice(0, at + ARROW.length) + result.slice(at + 2 * ARROW.length);
  }
  return result;
}
