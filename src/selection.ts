// Finds the mutants that the settings ask for.
import type { Settings } from './config/settings.ts';
import { findSources, type ChosenSource } from './config/sources.ts';
import type { LineRange } from './config/values.ts';
import type { Progress } from './engine/progress.ts';
import { recoverInPlace } from './engine/scratch/in-place.ts';
import { UserError } from './errors.ts';
import { findMutants } from './languages/index.ts';
import type { Mutant, Source } from './mutants/mutant.ts';
import { didYouMean } from './mutants/spelling.ts';
import { positionsIn } from './reports/positions.ts';

export async function selectMutants(settings: Settings, onProgress?: (progress: Progress) => void): Promise<Source[]> {
  await recoverInPlace(settings.root, (text) => onProgress?.({ kind: 'notice', text }));
  const chosen = await findSources(settings.root, settings.paths);
  const texts = chosen.map(({ file, text }) => ({ file, text }));
  const { sources, notices } = await findMutants(texts, { operators: settings.operators });
  for (const text of notices) onProgress?.({ kind: 'notice', text });

  const hasWantedId = idFilter(settings.mutation, sources);
  const lineFilters = new Map(chosen.map((source) => [source.file, lineFilter(source, settings.lines)]));
  return sources.map((source) => ({
    ...source,
    mutants: source.mutants.filter((mutant) => hasWantedId(mutant) && lineFilters.get(source.file)?.(mutant)),
  }));
}

function idFilter(wanted: readonly string[], sources: readonly Source[]): (mutant: Mutant) => boolean {
  if (wanted.length === 0) return () => true;
  const known = new Set(sources.flatMap(({ mutants }) => mutants.map(({ id }) => id)));
  const unknown = wanted.find((id) => !known.has(id));
  if (unknown !== undefined) {
    const advice = ' An id changes with its code, and is found only among the paths and operators of this run.';
    throw new UserError(`No mutant has the id "${unknown}".${didYouMean(unknown, [...known]) || advice}`);
  }
  return ({ id }) => wanted.includes(id);
}

function lineFilter(source: ChosenSource, only: readonly LineRange[]): (mutant: Mutant) => boolean {
  const { positionAt } = positionsIn(source.text);
  return (mutant) => {
    const { line } = positionAt(mutant.start);
    const isIn = (ranges: readonly LineRange[]): boolean =>
      ranges.some(([first, last]) => first <= line && line <= last);
    return isIn(source.lines) && !isIn(source.excludedLines) && (only.length === 0 || isIn(only));
  };
}
