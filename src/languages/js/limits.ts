// Refuses a file that is too large or too deeply nested to mutate.
import { spawnSync } from 'node:child_process';
import { createRequire } from 'node:module';
import type { ParserOptions } from 'oxc-parser';
import { UserError } from '../../errors.ts';
import { locate } from '../../mutants/location.ts';
import type { SourceText } from '../../mutants/mutant.ts';

const MAX_LENGTH = 2_000_000;
export const MAX_DEPTH = 1000;

const ADVICE = 'Split it up, or leave the file out of the run.';

/** Comments and one-line strings, which hide what they hold, and then each token that can add or end a level. */
const NESTING_TOKENS =
  /\/\/.*|\/\*[^]*?(?:\*\/|$)|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|([([{])|([)\]}])|(,|;(?!\s*else\b))|([-+*/%&|^<=!~?:.`]|\b(?:if|do|new|void|typeof|delete|await|yield|in|instanceof|as)\b)/g;

const TRIAL_PARSE = `const [parser, lang] = process.argv.slice(1);
require(parser).parseSync('', require('node:fs').readFileSync(0, 'utf8'), { lang });`;

/** The parser is native code that recurses, so code that nests too deeply for it would end the process. */
export function checkLimits(source: SourceText, lang: NonNullable<ParserOptions['lang']>): void {
  const { file, text } = source;
  if (text.length > MAX_LENGTH) {
    throw new UserError(`${file} has ${text.length} characters, and the limit is ${MAX_LENGTH}. ${ADVICE}`);
  }
  const suspect = firstSuspectOffset(text);
  if (suspect === undefined) return;
  const parser = createRequire(import.meta.url).resolve('oxc-parser');
  const trial = spawnSync(process.execPath, ['-e', TRIAL_PARSE, parser, lang], { input: text });
  if (trial.status !== 0) throw tooDeep(source, suspect);
}

export function tooDeep(source: SourceText, offset: number): UserError {
  return new UserError(`${locate(source, offset)}: the code nests more than ${MAX_DEPTH} levels deep. ${ADVICE}`);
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
