// `--since REF`: which mutants and tests have changed since the merge base, as far as the text can tell.
import fs from 'node:fs';
import path from 'node:path';
import { listExistingFiles } from '../../config/project-files.ts';
import type { Settings } from '../../config/settings.ts';
import { isTestware } from '../../config/testware.ts';
import type { Mutant, Source } from '../../mutants/mutant.ts';
import { type ImportGraph, readImportGraph } from '../import-graph.ts';
import { isSettingsFile } from '../project-state.ts';
import { lostLines, touchedMutants } from './changed-lines.ts';
import { findRepository, mergeBase, suspectsSince } from './git.ts';

export interface Changes {
  /** The merge base. */
  base: string;
  /** Those on changed lines, and those that may have lost a test. */
  mutants: ReadonlySet<Mutant>;
  /** The tests, helpers and fixtures that are new or changed. Only running the tests shows what they reach. */
  testware: ReadonlySet<string>;
  /** Whether one of those seems to load this source. */
  isLoaded(file: string): boolean;
}

interface Edit {
  file: string;
  /** A file that is not there is empty. */
  before: string;
  after: string;
}

const SNAPSHOT = /__snapshots__\/([^/]+)\.snap$|([^/]+)\.snapshot$/;
const WORD = /[\p{L}\p{N}_$]+/gu;

export async function changesSince(ref: string, settings: Settings, sources: readonly Source[]): Promise<Changes> {
  const { root } = settings;
  const repository = await findRepository(root);
  const base = await mergeBase(repository, ref);

  const byFile = new Map(sources.map((source) => [source.file, source]));
  const isTest = (file: string): boolean => !byFile.has(file) && isTestware(file, settings) && !isSettingsFile(file);
  const matters = (file: string): boolean => byFile.has(file) || isTest(file);
  const present = new Set([...(await listExistingFiles(root)).filter(matters), ...byFile.keys()]);
  const suspects = await suspectsSince(repository, base, [...present], matters);

  const touched = suspects.flatMap(({ file, before }) =>
    byFile.has(file) ? touchedMutants(byFile.get(file)!, textOf(before)) : [],
  );
  const now = (file: string): string => (present.has(file) ? textOf(fs.readFileSync(path.join(root, file))) : '');
  // A test's name decides whether it runs, so one that is renamed counts as gone, and as new.
  const ofTests = suspects
    .flatMap(({ file, formerly, before }) => [
      { file: formerly ?? file, before: textOf(before) },
      ...(formerly ? [{ file, before: '' }] : []),
    ])
    .filter(({ file }) => !file.startsWith('../') && isTest(file))
    .map((edit) => ({ ...edit, after: now(edit.file) }))
    .filter(({ before, after }) => before !== after);
  const graph = ofTests.length > 0 ? await readImportGraph(settings) : undefined;
  const bereft = graph ? mutantsThatLostTests(ofTests, sources, graph) : [];
  // A runner reads a snapshot where no test is seen to.
  const testware = ofTests.map(({ file }) => file.replace(SNAPSHOT, '$1$2')).filter((file) => present.has(file));
  const loaded = graph?.closureOf(testware);
  return {
    base,
    mutants: new Set([...touched, ...bereft]),
    testware: new Set(testware),
    isLoaded: (file) => loaded?.has(file) === true,
  };
}

/**
 * A test that is gone cannot be run to see what it reached. So where a test file has lost lines, this takes the sources
 * that it imported or that only changed tests load, and in the others that it loaded, the definitions that those lines name.
 */
function mutantsThatLostTests(edits: readonly Edit[], sources: readonly Source[], graph: ImportGraph): Mutant[] {
  const changed = new Set(edits.map(({ file }) => file));
  return edits.flatMap(({ file: test, before, after }) => {
    const words = new Set(lostLines(before, after).join('\n').match(WORD));
    if (words.size === 0) return [];
    const imported = graph.importsOf(test, before);
    const loaded = graph.closureOf(imported);
    return sources
      .filter(({ file }) => loaded.has(file))
      .flatMap(({ file, mutants }) =>
        imported.includes(file) || graph.testsOf(file).every((each) => changed.has(each))
          ? mutants
          : mutants.filter(({ definition }) => definition.match(WORD)?.some((word) => words.has(word))),
      );
  });
}

function textOf(content: Buffer | undefined): string {
  return new TextDecoder().decode(content).replaceAll('\r\n', '\n');
}
