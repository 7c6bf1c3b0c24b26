// Finds the files that a report names. Nothing outside the source roots is ever read.
import { isUtf8 } from 'node:buffer';
import fs from 'node:fs';
import path from 'node:path';
import { globSync } from 'tinyglobby';
import { relativeInside } from '../../config/paths.ts';
import { memoize } from '../../memoize.ts';
import { sourceFile, type SourceFile } from './source-file.ts';

const LARGEST_SOURCE = 20e6;
const DEEPEST_PATH = 64;
/** The last is where Major copies mutated sources to. */
const NOT_SOURCES = ['**/node_modules', 'vendor', '**/target/{classes,debug,release,pit-reports}', '**/mutants/[0-9]*'];

export interface Sources {
  /** The file as it is on disk. `folder` is where the tool ran, if the report says. */
  open(reported: string, folder?: string): SourceFile;
  /** The file whose path ends like this, for tools that leave out the folders above. */
  search(ending: string, accepts?: (text: string) => boolean): SourceFile | undefined;
  /** The file as the report quotes it. */
  quoted(reported: string, text: string, folder?: string): SourceFile;
}

export interface SourceRoots {
  /** Keys are relative to this folder, for files inside it. */
  project: string;
  /** Real paths, the likeliest first. */
  roots: string[];
  extensions?: string[];
}

export function sourcesIn({ project, roots, extensions }: SourceRoots): Sources {
  /** Hidden files hold secrets more often than code. */
  const mayRead = (name: string): boolean =>
    !/(^|\/)\./.test(name) && (extensions?.includes(path.extname(name).slice(1).toLowerCase()) ?? true);

  function readUnder(root: string, name: string): SourceFile | undefined {
    const file = path.join(root, name);
    if (!mayRead(name) || !fs.existsSync(file)) return undefined;
    // A link may lead anywhere.
    const real = fs.realpathSync(file);
    if (!roots.map((each) => relativeInside(each, real)).some((inside) => inside && mayRead(inside))) return undefined;
    const text = readSource(real);
    return text === undefined ? undefined : sourceFile(relativeInside(project, file) ?? name, text);
  }

  function find(name: string): SourceFile | undefined {
    // An absolute path may be another machine's, so ever shorter ends of it are tried.
    const parts = name.split('/').slice(-DEEPEST_PATH);
    const ends = isAbsolute(name) ? parts.map((_, index) => parts.slice(index).join('/')).slice(1) : [name];
    for (const end of ends) {
      for (const root of roots) {
        const found = readUnder(root, end);
        if (found) return found;
      }
    }
    return undefined;
  }

  const byName = memoize((root: string) => {
    const names = new Map<string, string[]>();
    const options = { cwd: root, ignore: NOT_SOURCES, followSymbolicLinks: false, expandDirectories: false };
    const patterns = (extensions ?? []).map((extension) => `**/*.${extension}`);
    for (const file of globSync(patterns, options).sort((a, b) => a.length - b.length || (a < b ? -1 : 1))) {
      const name = path.posix.basename(file);
      if (!names.has(name)) names.set(name, []);
      names.get(name)!.push(file);
    }
    return names;
  });

  function search(ending: string, accepts?: (text: string) => boolean): SourceFile | undefined {
    for (const root of roots) {
      for (const name of byName(root).get(path.posix.basename(ending)) ?? []) {
        const found = `/${name}`.endsWith(`/${ending}`) ? readUnder(root, name) : undefined;
        if (found && (accepts?.(found.text) ?? true)) return found;
      }
    }
    return undefined;
  }

  const keyOf = (reported: string, folder?: string): string => withoutFolder(tidy(reported), [project, folder ?? '']);
  const opened = memoize((name: string) => find(name) ?? sourceFile(name, undefined));
  const versions = memoize((name: string) => memoize((text: string) => sourceFile(quotedKey(name, text), text)));

  function quotedKey(name: string, text: string): string {
    const found = isAbsolute(name) ? find(name) : undefined;
    return found && isSameCode(found.text, text) ? found.path : name;
  }

  return {
    open: (reported, folder) => opened(keyOf(reported, folder)),
    quoted: (reported, text, folder) => versions(keyOf(reported, folder))(text),
    search,
  };
}

export function isSameCode(a: string, b: string): boolean {
  const plain = (text: string): string => text.replace(/^\uFEFF/, '').replaceAll('\r\n', '\n');
  return plain(a) === plain(b);
}

/** With forward slashes, and no needless parts. */
export function tidy(reported: string): string {
  return path.posix.normalize(reported.replace(/^\\\\\?\\/, '').replaceAll('\\', '/'));
}

/** Makes an absolute path relative to the first of the folders that holds it. */
export function withoutFolder(name: string, folders: string[]): string {
  if (!isAbsolute(name)) return name;
  // Windows ignores case.
  const fold = (text: string): string => (name.startsWith('/') ? text : text.toLowerCase());
  const prefixes = folders.map((folder) => tidy(`${folder || '.'}/`));
  return name.slice(prefixes.find((prefix) => fold(name).startsWith(fold(prefix)))?.length);
}

function isAbsolute(name: string): boolean {
  return /^([a-z]:)?\//i.test(name);
}

function readSource(file: string): string | undefined {
  try {
    const stats = fs.statSync(file);
    if (!stats.isFile() || stats.size > LARGEST_SOURCE) return undefined;
    const bytes = fs.readFileSync(file);
    return bytes.toString(isUtf8(bytes) ? 'utf8' : 'latin1');
  } catch {
    return undefined;
  }
}
