// Finds the mutants of Java files.
import path from 'node:path';
import { isPicked } from '../../builds/pit.ts';
import { collectMutants, type Mutagen } from '../../mutants/collect.ts';
import { readInstructions } from '../../mutants/comments.ts';
import { selectFilters } from '../../mutants/filter-selection.ts';
import type { Choice, Finder, Findings } from '../../mutants/language.ts';
import { checkLength } from '../../mutants/limits.ts';
import type { Mutant, SourceText } from '../../mutants/mutant.ts';
import { selectOperators } from '../../mutants/selection.ts';
import { ANALYSIS, type AnalysedSource, type Analysis, keyOf } from './analysis.ts';
import { surelyCompiles } from './doubts.ts';
import { fit } from './fit.ts';
import { catalogueWith } from './operators/catalogue.ts';
import { gistOf, outlineOf } from './outline.ts';
import type { Analysed } from './project.ts';
import { callsConstructor, isLoopCondition } from './roles.ts';
import { describe } from './scene.ts';
import { childOf, closest, type JavaSite } from './sites.ts';

export const finder: Finder = {
  catalogue: catalogueWith,
  outline: outlineOf,
  gist: gistOf,
  find,
};

async function find(texts: readonly SourceText[], choice: Choice): Promise<Findings> {
  // Every run loads this file for its outlines, whatever its language.
  const [{ analyse, inFolderOfTheirOwn }, { setAsideUnviable }] = await Promise.all([
    import('./project.ts'),
    import('./viability.ts'),
  ]);
  const { root } = choice;
  if (root === undefined) return inFolderOfTheirOwn(texts, (folder) => find(texts, { ...choice, root: folder }));

  texts.forEach(checkLength);
  const notices: string[] = [];
  const sources = (await analyse(texts, { ...choice, root }, notices)).map((each) => mutate(each, choice, notices));
  const open = sources.flatMap((source) =>
    source.mutants.filter(({ setAside }) => !setAside).map((mutant) => ({ mutant, analysis: source[ANALYSIS] })),
  );
  await setAsideUnviable(open.filter(({ mutant, analysis }) => !surelyCompiles(analysis.origins.get(keyOf(mutant))!)));
  return { sources, notices };
}

function mutate(analysed: Analysed, choice: Choice, notices: string[]): AnalysedSource {
  const { analysis, comments } = analysed;
  const { file, text, origins } = analysis;
  const catalogue = catalogueWith(choice.plugins ?? []);
  const selection = selectOperators(catalogue, choice.operators);
  const mutagen: Mutagen<JavaSite> = {
    selection,
    filters: selectFilters(catalogue, selection, choice.filters),
    fit(site, change) {
      const replacement = fit(site, change);
      const key = keyOf({ ...site, replacement });
      if (!origins.has(key)) origins.set(key, { site, change });
      return replacement;
    },
    describe: (site, mutant) => describe(site, origins.get(keyOf(mutant))!.change),
  };
  const read = readInstructions(analysis, comments, catalogue);
  notices.push(...read.notices);
  const sites = analysis.sites.filter(pitTargets(analysed));
  const mutants = collectMutants({ file, text, sites, instructions: read.instructions }, mutagen);
  if (choice.operators.some((word) => word.toLowerCase() === 'course')) {
    for (const mutant of mutants)
      if (isInLoopCondition(origins.get(keyOf(mutant))!.site)) mutant.optional = "it is in a loop's condition";
  }
  return { file, text, mutants, markers: markersOf(analysis), [ANALYSIS]: analysis };
}

const isInLoopCondition = (site: JavaSite): boolean => !!closest(site, isLoopCondition);

/** What a build file tells PIT to mutate. */
function pitTargets({ pit = {}, analysis, tokens }: Analysed): (site: JavaSite) => boolean {
  const from = tokens.findIndex(({ value }) => value === 'package');
  const words =
    from < 0
      ? []
      : tokens.slice(
          from + 1,
          tokens.findIndex(({ value }, at) => at > from && value === ';'),
        );
  const prefix = words.map(({ value }) => value).join('') + (from < 0 ? '' : '.');
  const others = analysis.members.filter(({ owners, name, kind }) => {
    // A class goes with the one that holds it. That of a compact source file has the file's name.
    const classes = owners.length > 0 ? owners : [path.posix.basename(analysis.file, '.java')];
    const names = classes.map((_, at) => prefix + classes.slice(0, at + 1).join('$'));
    const isWanted =
      names.some((each) => isPicked(each, pit.targetClasses)) &&
      names.every((each) => isPicked(each, [], pit.excludedClasses));
    return (
      !isWanted || (kind !== 'field' && !isPicked(kind === 'constructor' ? '<init>' : name, [], pit.excludedMethods))
    );
  });
  const unwanted = new Set<unknown>(others);
  return ({ member }) => !unwanted.has(member);
}

/** One for each method in which a statement can come first. */
function markersOf({ file, sites }: Analysis): Mutant[] {
  return sites
    .filter(({ kind, start, member }) => kind === 'Block' && member?.body?.start === start)
    .filter((body) => !childOf(body, 'statements') || !callsConstructor(body.children[0]!))
    .map(({ start, end, definition }) => ({
      id: '',
      file,
      start,
      end,
      definition,
      replacement: '',
      operator: '',
      mutatorName: '',
      label: '',
    }));
}
