// Turns the paths of a run into the source files to mutate.
import fs from 'node:fs';
import path from 'node:path';
import picomatch from 'picomatch';
import { UserError } from '../errors.ts';
import { languageOf, languages } from '../languages/index.ts';
import type { SourceText } from '../mutants/mutant.ts';
import { didYouMean } from '../mutants/spelling.ts';
import { relativePath, withSlashes } from '../slashes.ts';
import { isProduct } from './layout.ts';
import { isExclusion, targetOf, type Part, type Target } from './paths.ts';
import { listFiles } from './project-files.ts';
import type { LineRange } from './values.ts';
import { findWorkspace, memberAt } from './workspace.ts';

export interface ChosenSource extends SourceText {
  /** The parts that the paths ask for, less those in `excludedParts`. */
  parts: Part[];
  excludedParts: Part[];
}

const EVERY_LINE: LineRange = [1, Infinity];

const notSourcesOf = new Map(
  languages.map((language) => [language, picomatch([...language.notSources], { dot: true })]),
);

/** A file in a language goes by that language's habits: `spec` is an ordinary name for a Java package. */
export function isNotSource(file: string): boolean {
  const language = languageOf(file);
  return language ? notSourcesOf.get(language)!(file) : [...notSourcesOf.values()].some((matches) => matches(file));
}

/** In order of name. An exclusion wins, wherever it stands among the paths. */
export async function findSources(root: string, paths: readonly string[]): Promise<ChosenSource[]> {
  const inclusions = paths.filter((entry) => !isExclusion(entry));
  const exclusions = paths.filter(isExclusion).map((entry) => exclusionOf(targetOf(entry.slice(1), root)));

  const chosen = new Map<string, Part[]>();
  for (const entry of inclusions.length > 0 ? inclusions : ['.']) {
    const target = targetOf(entry, root);
    const files = 'file' in target ? [namedFile(root, target.file)] : await sourcesIn(root, target.folder, target.glob);
    if (files.length === 0) throw await nothingMatches(root, entry);
    for (const file of files) chosen.set(file, [...(chosen.get(file) ?? []), partOf(target)]);
  }

  const sources = [...chosen]
    .map(([file, parts]) => ({ file, parts, excludedParts: exclusions.flatMap((exclusion) => exclusion(file)) }))
    .filter(({ excludedParts }) => !excludedParts.includes(EVERY_LINE))
    .toSorted((a, b) => (a.file < b.file ? -1 : 1));
  if (sources.length === 0) throw new UserError(`No source file is left after ${paths.filter(isExclusion).join(' ')}.`);
  return sources.map((source) => ({ ...source, text: readSource(root, source.file) }));
}

/** A file's text without its byte-order mark. */
export function readSource(root: string, file: string): string {
  try {
    return fs.readFileSync(path.join(root, file), 'utf8').replace(/^\uFEFF/, '');
  } catch (error) {
    throw new UserError(`Cannot read ${file} (${(error as NodeJS.ErrnoException).code}).`);
  }
}

/** For a name that comes from a report. Gives nothing unless it is a file in the project. */
export function currentText(root: string, file: string): string | undefined {
  const isInside = !path.isAbsolute(file) && !file.split(/[\\/]/).includes('..');
  const absolute = path.join(root, file);
  return isInside && fs.existsSync(absolute) && fs.statSync(absolute).isFile() ? readSource(root, file) : undefined;
}

async function sourcesIn(root: string, folder: string, glob: string): Promise<string[]> {
  const matches = matcherOf(glob);
  const files = await listFiles(path.join(root, folder));
  return files
    .filter((file) => languageOf(file) && matches(file))
    .map((file) => path.posix.join(folder, file))
    .filter(sourceFilter(root, folder))
    .filter((file) => fs.lstatSync(path.join(root, file), { throwIfNoEntry: false })?.isFile())
    .map((file) => (folder === '.' ? file : realName(root, file)));
}

/** In a workspace, each member is judged as a project of its own. A tree such as `examples` holds no product. */
function sourceFilter(root: string, named: string): (file: string) => boolean {
  const workspace = findWorkspace(root);
  return (file) => {
    const member = workspace && memberAt(workspace, path.join(root, file));
    const folder = relativePath(root, member?.folder ?? root);
    if (folder === '') return isProjectSource(file, named);
    const above = folder.includes('/') ? path.posix.dirname(folder) : folder;
    if (named === '.' && !isProjectSource(`${above}/index.js`, '.')) return false;
    const namedWithin = named.startsWith(`${folder}/`) ? named.slice(folder.length + 1) : '.';
    return isProjectSource(file.slice(folder.length + 1), namedWithin);
  };
}

function isProjectSource(file: string, named: string): boolean {
  return isProduct(file, named) && !isNotSource(file);
}

function namedFile(root: string, file: string): string {
  if (languageOf(file)) return realName(root, file);
  const extensions = languages.flatMap((language) => language.extensions).join(' ');
  throw new UserError(`Allele cannot mutate ${file}. It reads these kinds of file: ${extensions}`);
}

/** A file goes by the name it has with no link in the way, so that editing its copy can never edit the original. */
function realName(root: string, file: string): string {
  const real = path.relative(root, fs.realpathSync.native(path.join(root, file)));
  if (real.startsWith(`..${path.sep}`) || path.isAbsolute(real)) {
    throw new UserError(`${file} leads outside the project through a link. Run Allele in the project that holds it.`);
  }
  return withSlashes(real);
}

/** A glob that matches a folder takes all that is in it. */
function matcherOf(glob: string): (file: string) => boolean {
  return picomatch(glob.endsWith('*') ? glob : [glob, `${glob}/**`], { dot: true });
}

/** Gives the parts of a file that a `!path` rules out. */
function exclusionOf(target: Target): (file: string) => Part[] {
  if ('file' in target) return (file) => (file === target.file ? [partOf(target)] : []);
  const prefix = target.folder === '.' ? '' : `${target.folder}/`;
  const matches = matcherOf(target.glob);
  return (file) => (file.startsWith(prefix) && matches(file.slice(prefix.length)) ? [EVERY_LINE] : []);
}

function partOf(target: Target): Part {
  return ('part' in target && target.part) || EVERY_LINE;
}

async function nothingMatches(root: string, entry: string): Promise<UserError> {
  if (entry === '.') return new UserError(`Found no source file in ${root}. Name the files or folders to mutate.`);
  const files = await sourcesIn(root, '.', '**');
  const known = new Set(files.flatMap((file) => [file, path.posix.dirname(file)]));
  const misspelt = fs.existsSync(path.join(root, entry)) ? '' : didYouMean(entry.replace(/:[\d-]+$/, ''), [...known]);
  const advice = ' Folders and globs leave out tests, configs and build output; a file named outright is always taken.';
  return new UserError(`No source file matches "${entry}".${misspelt || advice}`);
}
