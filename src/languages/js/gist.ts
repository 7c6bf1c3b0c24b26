// Hashes a file's text without its comments, which takes no syntax tree.
import { digest } from '../../digest.ts';
import type { SourceText } from '../../mutants/mutant.ts';
import type { Gist } from '../../mutants/outline.ts';
import { isComponent, isPage } from './markup.ts';
import { parse } from './parse.ts';

/** Comments that tell a compiler or a runner what to do. */
export const PRAGMA = /@(?:jsx|ts-|(?:no)?flow|vite|jest|swc|babel|module-tag)/;
/** A bundler turns these into a list of the files that match. */
export const IMPORT_BY_PATTERN = /import\.meta\.glob|require\.context|\bimport\s*\(\s*`\.[^`]*\$\{/;

export function gistOf({ file, text: saved }: SourceText): Gist | undefined {
  if (isPage(file) || isComponent(file)) return undefined;
  const text = saved.replaceAll('\r\n', '\n');
  let [code, from] = ['', 0];
  for (const { start, end, value } of parse({ file, text }).comments.filter((each) => !PRAGMA.test(each.value))) {
    let stop = start;
    while (stop > from && ' \t'.includes(text[stop - 1]!)) stop--;
    const [startsLine, endsLine] = [stop === 0 || text[stop - 1] === '\n', text[end] === '\n'];
    // In the middle of a line, a comment parts two tokens, and may end a statement.
    code += text.slice(from, stop) + (endsLine ? '' : value.includes('\n') ? '\n' : ' ');
    from = startsLine && endsLine ? end + 1 : end;
  }
  return { hash: digest(code + text.slice(from)), importsByPattern: IMPORT_BY_PATTERN.test(text) };
}
