// How large and how deep a source may be, in any language.
import { UserError } from '../errors.ts';
import { locate } from './location.ts';
import type { SourceText } from './mutant.ts';

const MAX_LENGTH = 2_000_000;
export const MAX_DEPTH = 1000;

const ADVICE = 'Split it up, or leave the file out of the run.';

export function checkLength({ file, text }: SourceText): void {
  if (text.length > MAX_LENGTH)
    throw new UserError(`${file} has ${text.length} characters, and the limit is ${MAX_LENGTH}. ${ADVICE}`);
}

export function tooDeep(source: SourceText, offset: number): UserError {
  return new UserError(`${locate(source, offset)}: the code nests more than ${MAX_DEPTH} levels deep. ${ADVICE}`);
}
