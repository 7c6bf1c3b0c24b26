// What a user means by a path: a file, some of its lines, a folder or a glob.
import fs from 'node:fs';
import path from 'node:path';
import { UserError } from '../errors.ts';
import { readLineRange, readSpan, type LineRange, type Span } from './values.ts';

/** Lines hold the mutants that start on them, and a span those that lie wholly inside it. */
export type Part = LineRange | Span;

/** `file` and `folder` are relative to the project, whose own folder is `.`. */
export type Target = { file: string; part?: Part } | { folder: string; glob: string };

export function isExclusion(entry: string): boolean {
  return entry.startsWith('!');
}

/** Turns a path that is absolute or relative to `from` into one relative to `root`, with forward slashes. */
export function rebasePath(entry: string, from: string, root: string): string {
  if (isExclusion(entry)) return `!${rebasePath(entry.slice(1), from, root)}`;
  const absolute = path.resolve(from, entry);
  const inside = relativeInside(root, absolute) ?? relativeInside(root, withLinksResolved(absolute));
  if (inside === undefined) throw new UserError(`"${entry}" is outside the project, ${root}. Run Allele from there.`);
  return inside;
}

/** Whatever exists on disk is taken literally, so `app/[id]/*.ts` needs no escapes. The rest is a glob. */
export function targetOf(entry: string, root: string): Target {
  const isFile = (file: string): boolean => statOf(root, file)?.isFile() ?? false;
  if (isFile(entry)) return { file: entry };

  const [, file, range] = /^(.+?):([\d:-]+)$/.exec(entry) ?? [];
  if (file && range && isFile(file)) {
    const part = readLineRange(range) ?? readSpan(range);
    if (!part) throw new UserError(`"${entry}" has no valid lines. Write them as ${file}:7 or ${file}:10-20.`);
    return { file, part };
  }

  let folder = entry;
  while (!statOf(root, folder)?.isDirectory()) folder = path.posix.dirname(folder);
  return { folder, glob: folder === entry ? '**' : entry.slice(folder === '.' ? 0 : folder.length + 1) };
}

function statOf(root: string, entry: string): fs.Stats | undefined {
  const absolute = path.join(root, entry);
  return fs.existsSync(absolute) ? fs.statSync(absolute) : undefined;
}

export function relativeInside(root: string, absolute: string): string | undefined {
  const relative = path.relative(root, absolute);
  const segments = relative.split(path.sep);
  return segments[0] === '..' || path.isAbsolute(relative) ? undefined : segments.join('/') || '.';
}

function withLinksResolved(absolute: string): string {
  if (fs.existsSync(absolute)) return fs.realpathSync(absolute);
  const parent = path.dirname(absolute);
  return parent === absolute ? absolute : path.join(withLinksResolved(parent), path.basename(absolute));
}
