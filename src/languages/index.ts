// The languages that Allele knows, and the two jobs that it hands to them.
import path from 'node:path';
import { UserError } from '../errors.ts';
import { separateIds } from '../mutants/identity.ts';
import type { Choice, Findings, Language } from '../mutants/language.ts';
import type { SourceText } from '../mutants/mutant.ts';
import { withoutSign } from '../mutants/selection.ts';
import { didYouMean } from '../mutants/spelling.ts';
import type { Switcher } from '../mutants/switching.ts';
import { javascript } from './js/language.ts';

export const languages: readonly Language[] = [javascript];

export function languageOf(file: string): Language | undefined {
  const extension = path.extname(file);
  return languages.find(({ extensions }) => extensions.includes(extension));
}

/** The sources come back in the order given, less those that a notice says were skipped. */
export async function findMutants(texts: readonly SourceText[], choice: Choice): Promise<Findings> {
  await checkOperatorWords(choice.operators);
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
  return (source, slots) => {
    const switcher = switchers.get(languageOf(source.file));
    if (!switcher) throw new Error(`No switcher was loaded for ${source.file}.`);
    return switcher(source, slots);
  };
}

async function checkOperatorWords(words: readonly string[]): Promise<void> {
  const known: string[] = [];
  let unknown = words.map(withoutSign);
  for (const language of languages) {
    if (unknown.length === 0) return;
    known.push(...(await language.loadFinder()).operatorWords);
    unknown = unknown.filter((word) => !known.some((real) => real.toLowerCase() === word.toLowerCase()));
  }
  const [word] = unknown;
  if (word === undefined) return;
  const withNamespace = known.filter((real) => real.endsWith(`/${word.toLowerCase()}`));
  const hint = didYouMean(withNamespace[0] ?? word, known) || ' Try "defaults", or see docs/operators.md.';
  throw new UserError(`There is no operator, namespace or set called "${word}".${hint}`);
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
