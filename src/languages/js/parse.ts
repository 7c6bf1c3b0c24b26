// Parses a script, or says where its syntax goes wrong.
import path from 'node:path';
import { type Comment, type ParserOptions, parseSync, type Program } from 'oxc-parser';
import { UserError } from '../../errors.ts';
import { locate } from '../../mutants/location.ts';
import type { SourceText } from '../../mutants/mutant.ts';
import { hasFlowPragma, restoreTypeParameters, withoutFlowTypes } from './flow.ts';
import { checkLimits } from './limits.ts';

export interface Syntax {
  program: Program;
  comments: Comment[];
  /** The text that the tree stands for: the source's own, with spaces in place of any Flow types. */
  parsed: string;
}

interface Mistake {
  offset: number;
  message: string;
}

/** `extension` says which dialect the text is in. */
export function parse(source: SourceText, extension = path.extname(source.file)): Syntax {
  const { text } = source;
  checkLimits(source, dialectOf(extension));
  const mayBeFlow = !isTypeScript(extension);
  // With the pragma, `f<T>(a)` is a call, though it would also pass for two comparisons.
  const isFlow = mayBeFlow && hasFlowPragma(text);
  let result = read((isFlow && withoutFlowTypes(text)) || text, extension);
  if ('offset' in result && mayBeFlow && !isFlow) result = read(withoutFlowTypes(text) ?? text, extension);
  if ('offset' in result) {
    throw new UserError(
      `${locate(source, result.offset)}: ${result.message}. Mend the syntax, or leave the file out of the run.`,
    );
  }
  if (result.parsed !== text) restoreTypeParameters(result.program, result.parsed, text);
  return result;
}

export function isTypeScript(name: string): boolean {
  return /\.[cm]?tsx?$/.test(name);
}

function read(text: string, extension: string): Syntax | Mistake {
  let furthest = { offset: -1, message: '' };
  for (const sourceType of sourceTypesOf(extension)) {
    const result = parseSync(`script${extension}`, text, {
      lang: dialectOf(extension),
      sourceType,
      preserveParens: true,
    });
    const [error] = result.errors;
    if (!error) {
      return {
        // Building the tree is most of the cost, and not everyone needs it.
        get program() {
          return result.program;
        },
        comments: result.comments,
        parsed: text,
      };
    }
    // The reading that gets furthest is the one that the author meant.
    const offset = error.labels.at(-1)?.start ?? 0;
    if (offset > furthest.offset) furthest = { offset, message: error.message.replace(/\.$/, '') };
  }
  return furthest;
}

export function dialectOf(extension: string): 'jsx' | 'ts' | 'tsx' {
  if (extension === '.tsx') return 'tsx';
  return isTypeScript(extension) ? 'ts' : 'jsx';
}

function sourceTypesOf(extension: string): ParserOptions['sourceType'][] {
  if (extension.startsWith('.m')) return ['module'];
  return extension === '.cjs' ? ['commonjs'] : ['module', 'commonjs'];
}
