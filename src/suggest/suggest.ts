// Finds and proves tests that kill undetected mutants. The project's own files are changed only by `writeTests`.
import fs from 'node:fs';
import path from 'node:path';
import { type Card, deckOf } from '../cards/deck.ts';
import { changeOf } from '../cards/look-up.ts';
import type { Settings } from '../config/settings.ts';
import { currentText } from '../config/sources.ts';
import { openScratch } from '../engine/scratch/scratch.ts';
import { switchSources } from '../engine/switched.ts';
import { UserError } from '../errors.ts';
import { languageOf, loadSwitcher } from '../languages/index.ts';
import type { Source } from '../mutants/mutant.ts';
import { asLastRun } from '../recheck.ts';
import type { Change } from '../reports/change.ts';
import type { Report } from '../reports/report.ts';
import { loadReport } from '../reports/store.ts';
import { type Controls, runProject } from '../run.ts';
import { planTests } from '../runners/index.ts';
import { selectMutants } from '../selection.ts';
import { authors } from './authors.ts';
import { findTests, type Proven } from './find-tests.ts';
import type { Amended } from './homes.ts';

export const DEFAULT_SECONDS = 60;
/** Switching all sources shows the search more of what a call does, at the price of a slower start. */
const MOST_SWITCHED = 3000;

export interface SuggestOptions extends Controls {
  /** The default is every undetected mutant. */
  ids?: readonly string[];
  /** How long the search may take, for each language. */
  seconds?: number;
  onStep?(step: { activity: string; done: number; total: number }): void;
}

/** A proven test. */
export interface Suggestion {
  /** The test file that it goes into. */
  file: string;
  name: string;
  code: string;
  kills: Card[];
}

export interface Suggestions {
  tests: Suggestion[];
  /** The test files as they would be with all of the tests. */
  files: Map<string, Amended>;
  /** The undetected mutants for which no test was proven. */
  missed: Card[];
  /** Those that were asked for and need no test. */
  settled: Change[];
}

export async function suggestTests(settings: Settings, options: SuggestOptions = {}): Promise<Suggestions> {
  const { ids = [] } = options;
  const report = await currentReport(settings, options);
  const { survivors, untested, byId } = deckOf(report);
  const asked = ids.map((id) => changeOf(report, id));
  const all = [...survivors, ...untested].flatMap((card) => [card, ...card.folded]);
  const cards = ids.length > 0 ? all.filter(({ id }) => asked.some(({ mutant }) => mutant.id === id)) : all;

  const result: Suggestions = {
    tests: [],
    files: new Map(),
    missed: [],
    settled: asked.filter(({ mutant }) => !byId.has(mutant.id)),
  };
  for (const language of new Set(cards.map(({ change }) => languageOf(change.file)!))) {
    const own = cards.filter(({ change }) => languageOf(change.file) === language);
    const { drafts, files } = await provenFor(own, settings, report, options);
    for (const [file, amended] of files) {
      result.files.set(file, amended);
      for (const [at, { mutants }] of drafts.filter(({ home }) => home === file).entries()) {
        const { name, code } = amended.tests[at]!;
        result.tests.push({ file, name, code, kills: mutants.map(({ id }) => byId.get(id)!) });
      }
    }
  }
  const killed = new Set(result.tests.flatMap(({ kills }) => kills));
  return { ...result, missed: cards.filter((card) => !killed.has(card)) };
}

/** Adds the tests to the project. Refuses, and changes nothing, if a test file is not as it was when they were proven. */
export function writeTests(root: string, { files }: Pick<Suggestions, 'files'>): void {
  for (const [file, { before }] of files) {
    const now = fs.existsSync(path.join(root, file)) ? fs.readFileSync(path.join(root, file), 'utf8') : undefined;
    if (now !== before)
      throw new UserError(
        `${file} has changed since its new tests were proven, so none was written. Run allele suggest again.`,
      );
  }
  for (const [file, { text }] of files) {
    try {
      fs.mkdirSync(path.dirname(path.join(root, file)), { recursive: true });
      fs.writeFileSync(path.join(root, file), text);
    } catch (error) {
      throw new UserError(`Cannot write ${file}: ${(error as Error).message}`);
    }
  }
}

/** The code or the tests may have changed since the last run. What has not costs nothing. */
function currentReport(settings: Settings, { ids = [], signal, onProgress }: SuggestOptions): Promise<Report> {
  const last = loadReport(settings.root);
  if (!last) return runProject(settings, { signal, onProgress });
  const named = ids.length > 0 ? ids.map((id) => changeOf(last, id).file) : Object.keys(last.files);
  const files = named.filter((file) => currentText(settings.root, file) !== undefined);
  return runProject({ ...asLastRun(settings, last, files), mutateAll: false }, { signal, onProgress });
}

async function provenFor(
  cards: readonly Card[],
  settings: Settings,
  report: Report,
  options: SuggestOptions,
): Promise<Proven> {
  const { root, maxWorkers, timeoutFactor } = settings;
  const { signal, seconds = DEFAULT_SECONDS } = options;
  signal?.throwIfAborted();
  const files = [...new Set(cards.map(({ change }) => change.file))];
  const language = languageOf(files[0]!)!;
  const author = await authors[language.name]?.(root);
  if (!author) throw new UserError(`allele suggest cannot write tests in ${language.name}.`);
  const plan = await planTests(settings, { mutated: files });
  if (plan.runners.length === 0)
    throw new UserError('The project has no test runner that Allele knows, so no test can be proven.');

  const testFiles = Object.keys(report.testFiles ?? {})
    .filter((file) => languageOf(file) === language)
    .toSorted();
  const all = await selectMutants(
    asLastRun(settings, report, [...(settings.paths.length > 0 ? settings.paths : ['.']), ...files]),
  );
  const sources = narrowed(
    all.filter(({ file }) => languageOf(file) === language && !testFiles.includes(file)),
    files,
  );
  const mutants = new Map(sources.flatMap((source) => source.mutants.map((mutant) => [mutant.id, mutant] as const)));
  const switcher = await loadSwitcher(sources, root);
  const job = {
    root,
    sources,
    switcher,
    plan,
    coverage: 'per-test' as const,
    inPlace: false,
    maxWorkers,
    timeoutFactor,
    signal,
  };
  const scratch = await openScratch(root);
  try {
    return await findTests({
      ground: { job, scratch, switched: await switchSources(sources, switcher) },
      author,
      mutants: cards.flatMap(({ id }) => mutants.get(id) ?? []),
      testFiles,
      reaching: new Set(cards.flatMap(({ tests }) => tests.map(({ file }) => file))),
      untested: new Set(
        files.filter((file) =>
          report.files[file]!.mutants.every(({ status }) => !/Killed|Timeout|Survived/.test(status)),
        ),
      ),
      limitMs: seconds * 1000,
      onStep: (activity, done) =>
        options.onStep?.({ activity, done: done ?? 0, total: done === undefined ? 0 : cards.length }),
    });
  } finally {
    scratch.close();
  }
}

function narrowed(sources: readonly Source[], wanted: readonly string[]): readonly Source[] {
  if (sources.flatMap(({ mutants }) => mutants).length <= MOST_SWITCHED) return sources;
  return sources.map((source) => (wanted.includes(source.file) ? source : { ...source, mutants: [] }));
}
