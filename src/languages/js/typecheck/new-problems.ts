// Tells the errors that edits bring from those that the project has anyway.
import type { Edit } from '../../../mutants/edits.ts';
import type { TypeProblem, View } from './compiler.ts';

/** `edits` are those made in the file, in order of position. The offsets that come back are in the original text. */
export function newProblems(original: View, edited: View, file: string, edits: readonly Edit[] = []): TypeProblem[] {
  const problems = edited
    .problems(file)
    .map((problem) => ({ ...problem, offset: originalOffset(problem.offset, edits) }));
  if (problems.length === 0) return [];

  // An old error stays the same one when its message names other types, or when it moves within an edit.
  const keyOf = ({ code, offset }: TypeProblem): string =>
    `${code} ${edits.find(({ start, end }) => start <= offset && offset < end)?.start ?? offset}`;
  const known = original.problems(file).map(keyOf);
  return problems.filter((problem) => {
    const index = known.indexOf(keyOf(problem));
    if (index >= 0) known.splice(index, 1);
    return index < 0;
  });
}

function originalOffset(offset: number, edits: readonly Edit[]): number {
  let shifted = offset;
  for (const { start, end, replacement } of edits) {
    if (shifted < start) break;
    if (shifted < start + replacement.length) return start;
    shifted -= replacement.length - (end - start);
  }
  return shifted;
}
