// Pairs the classes that PIT's `+EXPORT` wrote with unmutated ones.
import fs from 'node:fs';
import path from 'node:path';
import { globSync } from 'tinyglobby';
import { memoize } from '../../../../memoize.ts';
import { readText } from '../../content.ts';
import { withOnlyMethod } from './class-file.ts';
import { keyOf, type Mutation } from './xml.ts';

const DETAILS = /clazz=(.*?), method=(.*?), methodDesc=(.*?)\], indexes=\[(.*?)\], mutator=(.*?)\]/;
const CLASS_FOLDERS = ['../classes', '../../classes', '../../classes/java/main', '../../classes/kotlin/main'];

export interface ClassPair {
  mutation: Mutation;
  before: Buffer;
  after: Buffer;
}

/** Each pair holds only the mutated method. The folders are listed, and no path is taken from the report. */
export function* exportedClasses(
  mutations: Mutation[],
  report: string,
  section: Record<string, string>,
): Generator<ClassPair> {
  const exported = mutantFiles(section['mut-class-path'] ?? path.join(report, '../export'));
  const found = mutations.filter((mutation) => exported.has(keyOf(mutation)));
  const byClass = memoize((): Mutation[] => []);
  for (const mutation of found) byClass(mutation.mutatedClass).push(mutation);
  const configured = section['src-class-path'];
  const folders = configured ? [configured] : CLASS_FOLDERS.map((folder) => path.join(report, '..', folder));
  const compiled = memoize((folder: string) => new Set(list(folder, '**/*.class')));

  /** A mutant of another method has this one as it was in the run, whatever has been compiled since. */
  function originalOf(mutation: Mutation): string | undefined {
    const other = byClass(mutation.mutatedClass).find((each) => signatureOf(each) !== signatureOf(mutation));
    if (other) return exported.get(keyOf(other));
    const name = `${mutation.mutatedClass.replaceAll('.', '/')}.class`;
    const folder = folders.find((each) => compiled(each).has(name));
    return folder && path.join(folder, name);
  }

  for (const mutation of found) {
    const cut = (file: string | undefined): Buffer | undefined =>
      file ? withOnlyMethod(fs.readFileSync(file), signatureOf(mutation)) : undefined;
    const [before, after] = [cut(originalOf(mutation)), cut(exported.get(keyOf(mutation)))];
    if (before && after) yield { mutation, before, after };
  }
}

function signatureOf({ mutatedMethod, methodDescription }: Mutation): string {
  return mutatedMethod + methodDescription;
}

function mutantFiles(folder: string): Map<string, string> {
  const files = new Map<string, string>();
  const names = new Set(list(folder, '**/mutants/*/{*.class,details.txt}'));
  for (const name of names) {
    const details = `${path.posix.dirname(name)}/details.txt`;
    const match = name !== details && names.has(details) && DETAILS.exec(readText(path.join(folder, details)));
    if (!match) continue;
    const [, mutatedClass = '', mutatedMethod = '', methodDescription = '', list = '', mutator = ''] = match;
    const indexes = list.split(',').map(Number);
    files.set(keyOf({ mutatedClass, mutatedMethod, methodDescription, mutator, indexes }), path.join(folder, name));
  }
  return files;
}

function list(cwd: string, pattern: string): string[] {
  return globSync(pattern, { cwd, followSymbolicLinks: false, expandDirectories: false });
}
