// The languages that Allele knows, and the two jobs that it hands to them.
import path from 'node:path';
import { UserError } from '../errors.ts';
import { filterWords } from '../mutants/filter-selection.ts';
import { separateIds } from '../mutants/identity.ts';
import type { Choice, Findings, Language } from '../mutants/language.ts';
import type { SourceText } from '../mutants/mutant.ts';
import type { Site } from '../mutants/operator.ts';
import type { Plugin } from '../mutants/plugins.ts';
import { type Catalogue, operatorWords, withoutSign } from '../mutants/selection.ts';
import { didYouMean } from '../mutants/spelling.ts';
import type { Switcher } from '../mutants/switching.ts';
import { clojure } from './clojure/language.ts';
import { java } from './java/language.ts';
import { javascript } from './js/language.ts';

export const languages: readonly Language[] = [javascript, java, clojure];

/** As plugins write them. */
export const languageNames = languages.map(({ name }) => name.toLowerCase());

export function languageOf(file: string): Language | undefined {
  const extension = path.extname(file);
  return languages.find(({ extensions }) => extensions.includes(extension));
}

/** The sources come back in the order given, less those that a notice says were skipped. */
export async function findMutants(texts: readonly SourceText[], choice: Choice): Promise<Findings> {
  await checkWords(choice);
  const findings = await Promise.all(
    [...byLanguage(texts)].map(async ([language, own]) => (await language.loadFinder()).find(own, choice)),
  );
  const found = new Map(findings.flatMap(({ sources }) => sources).map((source) => [source.file, source]));
  const sources = texts.flatMap(({ file }) => found.get(file) ?? []);
  separateIds(sources.flatMap(({ mutants }) => mutants));
  return { sources, notices: findings.flatMap(({ notices }) => notices) };
}

/** One switcher for all of these sources, whatever their languages. */
export async function loadSwitcher(sources: readonly SourceText[], root: string): Promise<Switcher> {
  const switchers = new Map<Language | undefined, Switcher>();
  for (const language of byLanguage(sources).keys()) switchers.set(language, await language.loadSwitcher(root));
  const forAll: Switcher = (source, slots) => {
    const switcher = switchers.get(languageOf(source.file));
    if (!switcher) throw new Error(`No switcher was loaded for ${source.file}.`);
    return switcher(source, slots);
  };
  forAll.prepare = async (given, slots) => {
    for (const [language, switcher] of switchers)
      await switcher.prepare?.(
        given.filter(({ file }) => languageOf(file) === language),
        slots,
      );
  };
  return forAll;
}

/** Every language's operators and filters, with those of the plugins. */
export async function loadCatalogues(plugins: readonly Plugin[]): Promise<Map<Language, Catalogue<Site>>> {
  const catalogues = new Map<Language, Catalogue<Site>>();
  for (const language of languages) catalogues.set(language, (await language.loadFinder()).catalogue(plugins));
  return catalogues;
}

export function unknownOperator(word: string, known: readonly string[]): UserError {
  const withNamespace = known.filter((real) => real.endsWith(`/${word.toLowerCase()}`));
  const hint = didYouMean(withNamespace[0] ?? word, known) || ' Try "defaults", or list them with allele explain.';
  return new UserError(`There is no operator, namespace or set called "${word}".${hint}`);
}

/** Loads no more languages than it takes to know every word. */
async function checkWords({ operators, filters = [], plugins = [] }: Choice): Promise<void> {
  const known = { operators: ['defaults'], filters: ['defaults'] };
  const unknownIn = (words: readonly string[], real: readonly string[]): string | undefined =>
    words.map(withoutSign).find((word) => !real.some((each) => each.toLowerCase() === word.toLowerCase()));
  for (const language of languages) {
    if ((unknownIn(operators, known.operators) ?? unknownIn(filters, known.filters)) === undefined) return;
    const catalogue = (await language.loadFinder()).catalogue(plugins);
    known.operators.push(...operatorWords(catalogue));
    known.filters.push(...filterWords(catalogue));
  }
  const [operator, filter] = [unknownIn(operators, known.operators), unknownIn(filters, known.filters)];
  if (operator !== undefined) throw unknownOperator(operator, known.operators);
  if (filter === undefined) return;
  const hint = didYouMean(filter, known.filters) || ` The filters are ${[...new Set(known.filters)].join(', ')}.`;
  throw new UserError(`There is no filter called "${filter}".${hint}`);
}

function byLanguage(texts: readonly SourceText[]): Map<Language, SourceText[]> {
  const groups = new Map<Language, SourceText[]>();
  for (const text of texts) {
    const language = languageOf(text.file);
    if (!language) {
      const extensions = languages.flatMap((known) => known.extensions).join(' ');
      throw new UserError(`${text.file} is in no language that Allele can mutate. It reads ${extensions}.`);
    }
    const group = groups.get(language) ?? [];
    group.push(text);
    groups.set(language, group);
  }
  return groups;
}
