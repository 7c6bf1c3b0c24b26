// Guesses from the project's text which files load which. It starts no runner, so it is the same on every machine.
import path from 'node:path';
import { listExistingFiles } from '../config/project-files.ts';
import type { Settings } from '../config/settings.ts';
import { readSource } from '../config/sources.ts';
import { isTestware } from '../config/testware.ts';
import { languageOf } from '../languages/index.ts';
import { isSettingsFile } from './project-state.ts';

const IMPORT_BY_NAME = /\b(?:from|import|require)[\s(]*['"]([^.'"\n][^'"\n]*)['"]/g;
const TEST_SUFFIX = /(?:[._-](?:test|spec)|Tests?|IT)$/;
const INDEX = /(?:\/(?:src|lib))?\/index$/;

export interface ImportGraph {
  /** The files that `file` imports when it holds `text`. For a test that imports none, those that it is named after. */
  importsOf(file: string, text: string): string[];
  /** These files, and all that they load at any remove. */
  closureOf(files: readonly string[]): Set<string>;
  /** The test files that load this one, in order of name. */
  testsOf(file: string): readonly string[];
}

export async function readImportGraph(settings: Settings): Promise<ImportGraph> {
  const files = (await listExistingFiles(settings.root)).filter((file) => languageOf(file) && !isSettingsFile(file));
  const known = new Set(files);
  const testware = new Set(files.filter((file) => isTestware(file, settings)));
  const byName = new Map<string, string[]>();
  for (const file of files.filter((each) => !testware.has(each))) add(byName, moduleName(file), file);
  const named = (name: string, from: string): string[] => nearest(byName.get(name) ?? [], from);

  const importsOf = (file: string, text: string): string[] => {
    const byPath = (languageOf(file)?.localImports(text) ?? []).flatMap(
      (names) => names.map((name) => path.posix.join(file, '..', name)).find((each) => known.has(each)) ?? [],
    );
    // An alias or a package's name usually ends as its file does. One word alone can only be a package.
    const byAlias = [...text.matchAll(IMPORT_BY_NAME)].flatMap(({ 1: name }) =>
      named(moduleName(name!), file).filter((each) => name!.includes('/') || INDEX.test(stemOf(each))),
    );
    const found = [...byPath, ...byAlias];
    const isBlind = isTestware(file, settings) && found.every((each) => testware.has(each));
    return isBlind ? [...found, ...named(moduleName(file).replace(TEST_SUFFIX, ''), file)] : found;
  };
  const imports = new Map(files.map((file) => [file, importsOf(file, readSource(settings.root, file))]));
  const closureOf = (some: readonly string[]): Set<string> => {
    const loaded = new Set(some);
    for (const file of loaded) for (const next of imports.get(file) ?? []) loaded.add(next);
    return loaded;
  };

  const helpers = new Set([...testware].flatMap((file) => imports.get(file)!));
  const tests = new Map<string, string[]>();
  for (const test of testware) if (!helpers.has(test)) for (const file of closureOf([test])) add(tests, file, test);
  return { importsOf, closureOf, testsOf: (file) => tests.get(file) ?? [] };
}

function add(lists: Map<string, string[]>, key: string, item: string): void {
  if (!lists.get(key)?.push(item)) lists.set(key, [item]);
}

function stemOf(file: string): string {
  return languageOf(file) ? file.slice(0, file.lastIndexOf('.')) : file;
}

function moduleName(file: string): string {
  return path.posix.basename(stemOf(file).replace(INDEX, ''));
}

/** Those that share the most folders with `file`. */
function nearest(candidates: readonly string[], file: string): string[] {
  const folders = file.split('/');
  const shared = candidates.map((other) => other.split('/').findIndex((name, depth) => name !== folders[depth]));
  const most = Math.max(...shared);
  return candidates.filter((_, index) => shared[index] === most);
}
