// Finds the mutants of a snippet, for tests.
import { findMutants } from '../../../src/languages/index.ts';
import { mutatedText } from '../../../src/mutants/mutant.ts';

export async function sourceOf(text, operators = 'defaults', file = 'a.ts') {
  const { sources } = await findMutants([{ file, text }], { operators: operators.split(',') });
  return sources[0];
}

/** The text of the snippet with each mutant pasted in. */
export async function mutate(text, operators?, file?) {
  const { mutants } = await sourceOf(text, operators, file);
  return mutants.map((mutant) => mutatedText(text, mutant));
}
