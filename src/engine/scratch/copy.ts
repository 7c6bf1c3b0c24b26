// One copy of the project, laid out so that everything resolves in it as it does in the original.
import fs from 'node:fs';
import path from 'node:path';
import { ensureFolder, ensureLink, entriesOf, PACKAGES, remove, syncFolder } from './sync.ts';

export const NOT_COPIED = new Set(['.git', '.hg', '.svn', '.allele', '.stryker-tmp']);
/** A copy has its own, so that switched code never gets into the user's. */
const CACHES = new Set([
  '.cache',
  '.vite',
  '.vite-temp',
  '.vitest',
  '.experimental-vitest-cache',
  '.vitest-cache',
  '.allele',
]);
/** Folders above the project that hold one of these may hold packages or settings that the tests need. */
const SURROUNDINGS = [PACKAGES, 'package.json', '.git'];

export function isInside(folder: string, file: string): boolean {
  return `${file}${path.sep}`.startsWith(path.join(folder, path.sep));
}

/** Where the tests run. */
export interface Workplace {
  /** The project's folder there. */
  readonly root: string;
  readonly isCopy: boolean;
  /** Makes the sources equal to the project's, but for `texts`, whose keys are relative to it. */
  sync(texts: ReadonlyMap<string, string>): void;
  /** Saves the files as they now are, with whatever a build or a global set-up has written, and gives the way back. */
  save(): () => void;
}

export class Copy implements Workplace {
  readonly isCopy = true;
  readonly root: string;
  readonly #original: string;
  readonly #home: string;
  readonly #folder: string;
  /** From the outermost folder that matters down to the project's parent. */
  readonly #ancestors: string[];

  /** `home` holds all scratch folders, and is never copied. */
  constructor(original: string, folder: string, home: string) {
    const above: string[] = [];
    for (let at = original; at !== path.dirname(at); at = path.dirname(at)) above.unshift(path.dirname(at));
    const outermost = above.findIndex((at) => SURROUNDINGS.some((name) => fs.existsSync(path.join(at, name))));
    this.#ancestors = above.slice(outermost);
    [this.#original, this.#folder, this.#home] = [original, folder, home];
    this.root = this.#twinOf(original);
  }

  sync(texts: ReadonlyMap<string, string>): void {
    this.#ancestors.forEach((folder, depth) =>
      this.#linkSiblings(folder, this.#ancestors[depth + 1] ?? this.#original),
    );
    syncFolder(this.#original, this.root, {
      texts: new Map([...texts].map(([file, text]) => [path.join(this.#original, file), text])),
      skips: (original, name) => NOT_COPIED.has(name) || original === this.#home,
      linkPackages: (original, twin) => this.#linkPackages(original, twin),
      linkTarget: (link) => this.#intoCopy(path.resolve(path.dirname(link), fs.readlinkSync(link))),
    });
  }

  save(): () => void {
    const saved = `${this.#folder}.saved`;
    syncFolder(this.root, saved, {});
    return () => syncFolder(saved, this.root, {});
  }

  #twinOf(file: string): string {
    return path.join(this.#folder, path.relative(this.#ancestors[0] ?? this.#original, file));
  }

  #intoCopy(target: string): string {
    return isInside(this.#original, target) ? this.#twinOf(target) : target;
  }

  #linkSiblings(folder: string, inner: string): void {
    const twin = this.#twinOf(folder);
    ensureFolder(twin);
    const present = entriesOf(twin);
    for (const name of readable(folder)) {
      const original = path.join(folder, name);
      if (original === inner || NOT_COPIED.has(name) || isInside(original, this.#home)) continue;
      if (name === PACKAGES) this.#linkPackages(original, path.join(twin, name));
      else ensureLink(path.join(twin, name), original, present.get(name));
    }
  }

  /** A real folder of links, in which a package of the project's own leads to its twin. */
  #linkPackages(folder: string, twin: string): void {
    ensureFolder(twin);
    const present = entriesOf(twin);
    for (const [name, entry] of entriesOf(folder)) {
      if (CACHES.has(name)) continue;
      const original = path.join(folder, name);
      const isGroup = entry.isDirectory() && (name.startsWith('@') || name === '.bin');
      if (isGroup) this.#linkPackages(original, path.join(twin, name));
      else
        ensureLink(
          path.join(twin, name),
          entry.isSymbolicLink() ? this.#packageAt(original) : original,
          present.get(name),
        );
      present.delete(name);
    }
    for (const name of present.keys()) if (!CACHES.has(name)) remove(path.join(twin, name));
  }

  #packageAt(link: string): string {
    const target = fs.existsSync(link) ? fs.realpathSync.native(link) : link;
    return path.relative(this.#original, target).split(path.sep).includes(PACKAGES) ? link : this.#intoCopy(target);
  }
}

function readable(folder: string): string[] {
  try {
    return fs.readdirSync(folder);
  } catch {
    return [];
  }
}
