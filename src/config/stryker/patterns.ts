// Stryker's file patterns. They follow other rules than Allele's paths, so they are resolved to plain files here.
import fs from 'node:fs';
import path from 'node:path';
import { Minimatch } from 'minimatch';
import { UserError } from '../../errors.ts';
import { languageOf } from '../../languages/index.ts';
import { isExclusion, rebasePath } from '../paths.ts';
import { listFiles } from '../project-files.ts';
import { type Reader, strings } from './reader.ts';

const USUAL_SOURCES = [
  '{src,lib}/**/!(*.+(s|S)pec|*.+(t|T)est).+(cjs|mjs|js|ts|mts|cts|jsx|tsx|html|vue|svelte)',
  '!{src,lib}/**/__tests__/**',
];
const RANGE = /^(.*?):(\d+)(?::(\d+))?-(\d+)(?::(\d+))?$/;

/** `mutate` as Allele's paths. They are empty where the option is left out and Stryker's default finds nothing. */
export async function pathsToMutate(reader: Reader): Promise<string[]> {
  const patterns = reader.take('mutate', strings);
  const chosen = await choose(reader, patterns ?? USUAL_SOURCES, patterns && 'mutate');
  const paths = [...chosen].flatMap(([file, spans]) => (languageOf(file) ? spans.map((span) => file + span) : []));
  if (patterns && paths.length === 0) throw new UserError(`${reader.nameOf('mutate')} matches no source file.`);
  return paths;
}

/** The files that the option `key` chooses, or that `usual` does in its absence. */
export async function testFilesOf(reader: Reader, key: string, usual: readonly string[] = []): Promise<string[]> {
  const given = reader.take(key, strings);
  const patterns = given?.length ? given : usual;
  if (patterns.length === 0) return [];
  const files = [...(await choose(reader, patterns)).keys()].toSorted();
  if (files.length === 0) throw new UserError(`${reader.nameOf(key)} matches no file.`);
  return files;
}

/** Patterns apply in order, so a later one can bring back what a `!` took. Gives each file's spans, '' for all of it. */
async function choose(reader: Reader, patterns: readonly string[], key?: string): Promise<Map<string, string[]>> {
  const { root } = reader;
  const isFile = (file: string): boolean =>
    fs.lstatSync(path.join(root, file), { throwIfNoEntry: false })?.isFile() ?? false;
  const isIgnored = ignorer(reader.take('ignorePatterns', strings) ?? []);
  const known = await listFiles(root);
  const chosen = new Map<string, string[]>();
  for (const pattern of patterns) {
    const { glob, span } = splitRange(pattern.replace(/^!/, ''), reader);
    const relative = rebasePath(glob, root, root);
    const matcher = new Minimatch(relative, { nocomment: true, nonegate: true });
    const files = isFile(relative)
      ? [relative]
      : known.filter((file) => matcher.match(file) && !isIgnored(file) && isFile(file));
    if (isExclusion(pattern)) for (const file of files) chosen.delete(file);
    else for (const file of files) chosen.set(file, [...(chosen.get(file) ?? []), span]);
    if (key && files.length === 0 && !isExclusion(pattern))
      reader.notice(`${reader.nameOf(key)} has a pattern that matches no file: ${pattern}`);
  }
  return chosen;
}

/** Stryker counts columns from 0, and takes the mutants that lie wholly inside a range, as Allele does in a span. */
function splitRange(pattern: string, reader: Reader): { glob: string; span: string } {
  const [, glob, first, from = 0, last, to] = RANGE.exec(pattern) ?? [];
  if (glob === undefined) return { glob: pattern, span: '' };
  if (Number(first) < 1 || Number(first) > Number(last))
    throw new UserError(`${reader.nameOf('mutate')} has no valid lines in "${pattern}". Write them as ${glob}:10-20.`);
  const end = to === undefined ? `${Number(last) + 1}:1` : `${last}:${Number(to) + 1}`;
  return { glob, span: `:${first}:${Number(from) + 1}-${end}` };
}

/** The last pattern that matches decides. One matches at any depth, unless it starts with a slash. */
function ignorer(patterns: readonly string[]): (file: string) => boolean {
  const rules = patterns.map((pattern) => {
    const glob = pattern.replace(/^!|\/$/g, '');
    const anchored = glob.startsWith('/') ? glob.slice(1) : `**/${glob}`;
    return { ignores: !isExclusion(pattern), matcher: new Minimatch(`${anchored}{,/**}`, { dot: true, nocase: true }) };
  });
  return (file) => rules.findLast(({ matcher }) => matcher.match(file))?.ignores ?? false;
}
