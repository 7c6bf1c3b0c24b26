// Parses a file, or says where its syntax goes wrong.
import { type Comment, type ParserOptions, parseSync, type Program } from 'oxc-parser';
import { UserError } from '../../errors.ts';
import { locate } from '../../mutants/location.ts';
import type { SourceText } from '../../mutants/mutant.ts';
import { checkLimits } from './limits.ts';

export interface Syntax {
  program: Program;
  comments: Comment[];
}

export function parse(source: SourceText): Syntax {
  checkLimits(source, dialectOf(source.file));
  const { file, text } = source;
  let furthest = { offset: -1, message: '' };
  for (const sourceType of sourceTypesOf(file)) {
    const result = parseSync(file, text, { lang: dialectOf(file), sourceType, preserveParens: true });
    const [error] = result.errors;
    if (!error) return { program: result.program, comments: result.comments };
    // The reading that gets furthest is the one that the author meant.
    const offset = error.labels.at(-1)?.start ?? 0;
    if (offset > furthest.offset) furthest = { offset, message: error.message.replace(/\.$/, '') };
  }
  throw new UserError(
    `${locate(source, furthest.offset)}: ${furthest.message}. Mend the syntax, or leave the file out of the run.`,
  );
}

function dialectOf(file: string): 'jsx' | 'ts' | 'tsx' {
  if (file.endsWith('.tsx')) return 'tsx';
  return /\.[cm]?ts$/.test(file) ? 'ts' : 'jsx';
}

function sourceTypesOf(file: string): ParserOptions['sourceType'][] {
  if (/\.m[jt]s$/.test(file)) return ['module'];
  return file.endsWith('.cjs') ? ['commonjs'] : ['module', 'commonjs'];
}
