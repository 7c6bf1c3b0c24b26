// Compiles a source set: once as it is written, and then some files at a time, changed, against those classes.
import fs from 'node:fs';
import path from 'node:path';
import { digest } from '../digest.ts';
import { UserError } from '../errors.ts';
import { type CompileAnswer, type CompileRequest, javac } from '../jvm/javac.ts';
import { locate } from '../mutants/location.ts';
import type { SourceText } from '../mutants/mutant.ts';
import { version } from '../version.ts';
import { type Build, isInProject, located, type SourceSet } from './model.ts';
import { compilerOptions, processorPathIn } from './options.ts';
import { type JavaSource, sourcesOf } from './sources.ts';
import { readJson, stampOf, stored } from './store.ts';

const MOST_ERRORS_SHOWN = 10;

export interface Compiled extends CompileAnswer {
  /** Holds the classes, and whatever processors have written. */
  output: string;
}

export interface Original extends Compiled {
  sources: JavaSource[];
  /** The file of facts about a source of the product, by its number. */
  factsOf(source: number): string;
}

const originals = new WeakMap<SourceSet, Promise<Original>>();

/** Throws if the set does not compile. */
export function originalOf(build: Build, set: SourceSet): Promise<Original> {
  if (!originals.has(set)) originals.set(set, compileOriginal(build, set));
  return originals.get(set)!;
}

async function compileOriginal(build: Build, set: SourceSet): Promise<Original> {
  const sources = sourcesOf(build, set);
  const compiled = await compile(build, set, sources, { kind: 'original', first: [] });
  if (compiled.errors.length === 0)
    return { ...compiled, sources, factsOf: (source) => path.join(compiled.output, `../${source}.json`) };
  const lines = compiled.errors
    .slice(0, MOST_ERRORS_SHOWN)
    .map(({ source, at, message }) => `${source === undefined ? 'javac' : locate(sources[source]!, at)}: ${message}`);
  throw new UserError(`The project does not compile:\n${lines.join('\n')}`);
}

export async function compileChanged(build: Build, set: SourceSet, changed: readonly SourceText[]): Promise<Compiled> {
  const sorted = changed.toSorted((one, other) => (one.file < other.file ? -1 : 1));
  const compiled = await compile(build, set, sorted, {
    kind: 'changed',
    first: [(await originalOf(build, set)).output],
  });
  const given = sorted.map((source) => changed.indexOf(source));
  return { ...compiled, errors: compiled.errors.map((error) => ({ ...error, source: given[error.source!] })) };
}

/** Like `compileChanged`, for its errors alone. */
export async function checkChanged(
  build: Build,
  set: SourceSet,
  changed: readonly SourceText[],
): Promise<CompileAnswer> {
  return compile(build, set, changed, { kind: 'checked', first: [(await originalOf(build, set)).output] });
}

async function compile(
  build: Build,
  set: SourceSet,
  sources: readonly SourceText[],
  { kind, first }: { kind: 'original' | 'changed' | 'checked'; first: string[] },
): Promise<Compiled> {
  const { root, jdk, made } = build;
  const classPath = [...first, ...(await foldersOf(build, set, set.classPath))];
  const named = set.processorPath && (await foldersOf(build, set, set.processorPath));
  const options = compilerOptions(
    set.options.map((option) => located(option, root)),
    jdk,
  );
  const texts = sources.map(({ file, text }) => file + digest(text));
  const key = [
    version,
    jdk.version,
    made,
    options,
    set.processors,
    [...classPath, ...(named ?? [])].map(stampOf),
    texts,
  ];

  const folder = await stored(root, `${kind} ${set.output}`, key, async (draft) => {
    const processorPath = named ?? (set.processors.length > 0 ? classPath : processorPathIn(classPath, options, jdk));
    const request: CompileRequest = {
      sources: sources.map(({ file, text }) => ({ file: path.resolve(root, file), text })),
      options:
        processorPath.length > 0 ? options : [...options.filter((each) => !each.startsWith('-proc:')), '-proc:none'],
      classPath,
      processorPath,
      processors: set.processors,
      output: path.join(draft, 'classes'),
      facts: kind === 'original' && !set.isTest ? draft : undefined,
      onlyChecks: kind === 'checked',
    };
    fs.mkdirSync(request.output);
    const answer = sources.length > 0 ? await javac(jdk, request) : { errors: [], isParsed: true, classes: {} };
    fs.writeFileSync(path.join(draft, 'answer.json'), JSON.stringify(answer));
  });
  return { ...readJson<CompileAnswer>(folder, 'answer.json'), output: path.join(folder, 'classes') };
}

/** Where the entries of a class path really are, with the other sets compiled. */
async function foldersOf(build: Build, own: SourceSet, entries: readonly string[]): Promise<string[]> {
  const found = entries.map(async (entry) => {
    if (!isInProject(entry)) return [entry];
    const set = build.sets.find(({ output }) => output === entry);
    const made = build.made && located(entry, build.made);
    const isOutput = set || build.buildFolders.some((folder) => entry.startsWith(folder + path.sep));
    const rest = made && fs.existsSync(made) ? [made] : isOutput ? [] : [located(entry, build.root)];
    return set && set !== own ? [(await originalOf(build, set)).output, ...rest] : rest;
  });
  return (await Promise.all(found)).flat();
}
