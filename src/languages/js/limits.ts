// Refuses a file that is too large or too deeply nested to mutate.
import { spawnSync } from 'node:child_process';
import { createRequire } from 'node:module';
import type { ParserOptions } from 'oxc-parser';
import { checkLength, MAX_DEPTH, tooDeep } from '../../mutants/limits.ts';
import type { SourceText } from '../../mutants/mutant.ts';

/** Comments and one-line strings, which hide what they hold, and then each token that can add or end a level. */
const NESTING_TOKENS =
  /\/\/.*|\/\*[^]*?(?:\*\/|$)|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|([([{])|([)\]}])|(,|;(?!\s*else\b))|([-+*/%&|^<=!~?:.`]|\b(?:if|do|new|void|typeof|delete|await|yield|in|instanceof|as)\b)/g;

const TRIAL_PARSE = `const [parser, lang] = process.argv.slice(1);
require(parser).parseSync('', require('node:fs').readFileSync(0, 'utf8'), { lang });`;

/** The parser is native code that recurses, so code that nests too deeply for it would end the process. */
export function checkLimits(source: SourceText, lang: NonNullable<ParserOptions['lang']>): void {
  checkLength(source);
  const { text } = source;
  const suspect = firstSuspectOffset(text);
  if (suspect === undefined) return;
  const parser = createRequire(import.meta.url).resolve('oxc-parser');
  const trial = spawnSync(process.execPath, ['-e', TRIAL_PARSE, parser, lang], { input: text });
  if (trial.status !== 0) throw tooDeep(source, suspect);
}

/** Where a generous estimate of the depth, the open brackets plus the operators still in play, gets out of hand. */
function firstSuspectOffset(text: string): number | undefined {
  const bases: number[] = [];
  let depth = 0;
  for (const { 1: opens, 2: closes, 3: separates, 4: joins, index } of text.matchAll(NESTING_TOKENS)) {
    if (opens) bases.push(++depth);
    else if (closes) depth = bases.pop() ?? depth;
    else if (separates) depth = bases.at(-1) ?? 0;
    else if (joins) depth++;
    if (depth > 2 * MAX_DEPTH) return index;
  }
  return undefined;
}
