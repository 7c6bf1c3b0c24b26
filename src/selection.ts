// Finds the mutants that the settings ask for.
import path from 'node:path';
import type { Part } from './config/paths.ts';
import type { Settings } from './config/settings.ts';
import { findSources, type ChosenSource } from './config/sources.ts';
import type { LineRange, Span } from './config/values.ts';
import type { Progress } from './engine/progress.ts';
import { recoverInPlace } from './engine/scratch/in-place.ts';
import { UserError } from './errors.ts';
import { findMutants } from './languages/index.ts';
import type { Mutant, Source } from './mutants/mutant.ts';
import { didYouMean } from './mutants/spelling.ts';
import { loadPlugins } from './plugins/load.ts';
import { positionsIn } from './reports/positions.ts';
import { loadReport } from './reports/store.ts';

export interface SelectedSource extends Source {
  /** Whether none of the file's mutants is left out. */
  isWhole: boolean;
}

export async function selectMutants(
  settings: Settings,
  onProgress?: (progress: Progress) => void,
  signal?: AbortSignal,
): Promise<SelectedSource[]> {
  const notify = (text: string): void => onProgress?.({ kind: 'notice', text });
  for (const text of settings.notices) notify(text);
  await recoverInPlace(settings.root, notify);
  const plugins = await loadPlugins(settings);
  const isPlugin = ({ file }: ChosenSource): boolean =>
    plugins.some((each) => each.file === path.join(settings.root, file));
  const all = (await findSources(settings.root, settings.paths)).filter((source) => !isPlugin(source));
  const chosen = holdersOf(settings, all) ?? all;
  const texts = chosen.map(({ file, text }) => ({ file, text }));
  onProgress?.({ kind: 'found', sources: texts });
  const { sources, notices } = await findMutants(texts, { ...settings, plugins, signal, notify });
  for (const text of notices) notify(text);
  setAsideExcluded(sources, settings.excludedMutations ?? []);

  const hasWantedId = idFilter(settings.mutation, sources);
  const lineFilters = new Map(chosen.map((source) => [source.file, lineFilter(source, settings.lines)]));
  return sources.map((source) => {
    const mutants = source.mutants.filter((mutant) => hasWantedId(mutant) && lineFilters.get(source.file)?.(mutant));
    return { ...source, mutants, isWhole: mutants.length === source.mutants.length };
  });
}

/** The files in which the last report has the mutants of `--mutation`, so that no other has to be parsed. */
function holdersOf({ root, mutation }: Settings, sources: readonly ChosenSource[]): ChosenSource[] | undefined {
  const last = mutation.length > 0 ? loadReport(root) : undefined;
  const holders = mutation.map((wanted) =>
    sources.find(({ file }) => last?.files[file]?.mutants.some(({ id }) => id === wanted)),
  );
  return last && !holders.includes(undefined) ? sources.filter((source) => holders.includes(source)) : undefined;
}

function idFilter(wanted: readonly string[], sources: readonly Source[]): (mutant: Mutant) => boolean {
  if (wanted.length === 0) return () => true;
  const all = sources.flatMap(({ mutants }) => mutants);
  const named = new Set(wanted.flatMap((name) => mutantsNamed(name, all)));
  // Asking for a mutant is asking to try it, whatever another tool has found.
  for (const mutant of named) delete mutant.inherited;
  return (mutant) => named.has(mutant);
}

function mutantsNamed(name: string, all: readonly Mutant[]): Mutant[] {
  const isAlias = (alias: string): boolean => (alias.endsWith('/') ? name.startsWith(alias) : name === alias);
  const named = all.filter(({ id, shortId, aliases }) => id === name || shortId === name || aliases?.some(isAlias));
  if (named.length === 0) {
    const advice = ' An id changes with its code, and is found only among the paths and operators of this run.';
    throw new UserError(
      `No mutant has the id "${name}".${
        didYouMean(
          name,
          all.map(({ id }) => id),
        ) || advice
      }`,
    );
  }
  const [one, other] = new Set(named.map(({ file }) => file));
  if (other) throw new UserError(`"${name}" is in both ${one} and ${other}. Name the file, or give the whole id.`);
  return named;
}

function lineFilter(source: ChosenSource, only: readonly LineRange[]): (mutant: Mutant) => boolean {
  const { positionAt, offsetAt } = positionsIn(source.text);
  const offsetOf = ([line, column]: Span['start']): number =>
    Math.min(offsetAt({ line, column }), offsetAt({ line: line + 1, column: 1 }));
  return (mutant) => {
    const { line } = positionAt(mutant.start);
    const isIn = (parts: readonly Part[]): boolean =>
      parts.some((part) =>
        'start' in part
          ? offsetOf(part.start) <= mutant.start && mutant.end <= offsetOf(part.end)
          : part[0] <= line && line <= part[1],
      );
    return isIn(source.parts) && !isIn(source.excludedParts) && (only.length === 0 || isIn(only));
  };
}

function setAsideExcluded(sources: readonly Source[], excluded: readonly string[]): void {
  for (const mutant of sources.flatMap(({ mutants }) => mutants)) {
    if (excluded.includes(mutant.mutatorName))
      mutant.setAside = { status: 'Ignored', reason: `excludedMutations: ${mutant.mutatorName}` };
  }
}
