// Reads the files of a source set.
import { isUtf8 } from 'node:buffer';
import fs from 'node:fs';
import path from 'node:path';
import picomatch from 'picomatch';
import type { SourceText } from '../mutants/mutant.ts';
import { relativePath } from '../slashes.ts';
import { type Build, isInProject, located, relativeOf, type SourceSet } from './model.ts';

export interface JavaSource extends SourceText {
  /** Whether the build has made it, so that it is not in the project. */
  isGenerated: boolean;
}

/** The files in a folder, or the file itself as `''`, in order of name. */
export function filesUnder(root: string): string[] {
  const stats = fs.statSync(root, { throwIfNoEntry: false });
  if (!stats?.isDirectory()) return stats ? [''] : [];
  const entries = fs.readdirSync(root, { recursive: true, withFileTypes: true }).filter((each) => !each.isDirectory());
  return entries.map((each) => relativePath(root, path.join(each.parentPath, each.name))).sort();
}

/** Without the module descriptor, since everything is compiled and run on the class path. */
export function sourcesOf(build: Build, set: SourceSet): JavaSource[] {
  const isWanted = picomatch(set.includes.length > 0 ? set.includes : '**', { ignore: set.excludes, dot: true });
  const sources = set.roots.flatMap((root) => {
    const isGenerated = !!build.made && isInProject(root) && fs.existsSync(located(root, build.made));
    if (!isGenerated && build.buildFolders.some((folder) => root.startsWith(folder + path.sep))) return [];
    const folder = located(root, isGenerated ? build.made! : build.root);
    return filesUnder(folder)
      .filter((name) => name === '' || (name.endsWith('.java') && isWanted(name)))
      .map((name) => {
        const file = path.posix.join(isInProject(root) ? relativeOf(root) : root, name);
        return { file, isGenerated, text: build.unsaved?.get(file) ?? readJava(path.join(folder, name), set) };
      });
  });
  const distinct = [...new Map(sources.map((source) => [source.file, source])).values()];
  return distinct.filter(({ file }) => path.posix.basename(file) !== 'module-info.java');
}

/** Eclipse on Windows saves in its own code page, and some editors add a byte-order mark. */
export function readJava(file: string, { encoding = 'utf-8' }: Pick<SourceSet, 'encoding'>): string {
  const bytes = fs.readFileSync(file);
  const other = /^utf-?8$/i.test(encoding) ? 'windows-1252' : encoding.replace(/^iso8859[_-]/i, 'iso-8859-');
  return new TextDecoder(isUtf8(bytes) ? 'utf-8' : other).decode(bytes);
}
