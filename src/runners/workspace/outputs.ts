// Tells whether others get a package's sources, or what its build makes of them.
import fs from 'node:fs';
import path from 'node:path';
import type { Member } from '../../config/workspace.ts';

const NOT_RUN = /\.d\.[cm]?ts$|^package\.json$/;
const SOURCE = /^(src|source)\/|\.([cm]?ts|[jt]sx|vue|svelte)$/;

const OUTPUT = /^(dist|build|out|lib|esm|cjs)\//;

export function entriesOf({ manifest }: Member): string[] {
  const leaves = (value: unknown): string[] =>
    typeof value === 'string' ? [value] : Object.values(value ?? {}).flatMap(leaves);
  return leaves([manifest.main, manifest.module, manifest.exports, manifest.bin])
    .map((entry) => path.posix.normalize(entry))
    .filter((entry) => !NOT_RUN.test(entry));
}

/** The entry points that may be build output, relative to the package. One that names none can be entered anywhere. */
export function outputsOf(member: Member): string[] {
  const entries = entriesOf(member);
  return entries.length === 0 ? ['dist'] : entries.filter((entry) => !SOURCE.test(entry));
}

/** Whether the package plainly has output. With no script to make it, the root's must, as `tsc --build` does. */
export function isCompiled(member: Member): boolean {
  return entriesOf(member).some((entry) => OUTPUT.test(entry)) && fs.existsSync(path.join(member.folder, 'src'));
}

export function isUnbuilt(member: Member): boolean {
  const isMissing = (entry: string): boolean => {
    const file = path.join(member.folder, entry.replace(/[^/]*\*.*/, ''));
    return !fs.existsSync(file) && !fs.existsSync(`${file}.js`);
  };
  return entriesOf(member).some(isMissing);
}
