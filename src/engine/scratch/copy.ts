// One copy of the project, laid out so that everything resolves in it as it does in the original.
import fs from 'node:fs';
import path from 'node:path';
import { findWorkspace, type Member } from '../../config/workspace.ts';
import { withSlashes } from '../../slashes.ts';
import { movedMaps } from './plug-n-play.ts';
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
/** What tells a build or a task that its work is done. Each sync undoes that work, so none of this may last. */
const BUILD_STATE = /(^|\/)(\.turbo|\.wireit|\.nx\/(cache|workspace-data)|node_modules\/\.tmp)$|\.tsbuildinfo$/;
/** Yarn's installed packages, which stay where they are. */
const YARN_PACKAGES = /\/\.yarn\/(cache|unplugged)$/;
/** The folders in `node_modules` that can hold a link to one of the project's own packages. */
const GROUP = /^(@.*|\.bin|\.pnpm|node_modules)$/;
/** Where pnpm keeps its own copy of an injected package, and that package's name. */
const INJECTED = /\/\.pnpm\/[^/]*file\+[^/]*\/node_modules\/((?:@[^/]+\/)?[^/]+)$/;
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
  readonly #project: string;
  /** What is copied: the project, or the whole workspace that it is a member of. */
  readonly #original: string;
  readonly #members: readonly Member[];
  readonly #home: string;
  readonly #folder: string;
  /** From the outermost folder that matters down to the project's parent. */
  readonly #ancestors: string[];

  /** `home` holds all scratch folders, and is never copied. */
  constructor(project: string, folder: string, home: string) {
    const { root: original = project, members = [] } = findWorkspace(project) ?? {};
    [this.#project, this.#members] = [project, members];
    const above: string[] = [];
    for (let at = original; at !== path.dirname(at); at = path.dirname(at)) above.unshift(path.dirname(at));
    const outermost = above.findIndex((at) => SURROUNDINGS.some((name) => fs.existsSync(path.join(at, name))));
    this.#ancestors = above.slice(outermost);
    [this.#original, this.#folder, this.#home] = [original, folder, home];
    this.root = this.#twinOf(project);
  }

  sync(texts: ReadonlyMap<string, string>): void {
    this.#ancestors.forEach((folder, depth) =>
      this.#linkSiblings(folder, this.#ancestors[depth + 1] ?? this.#original),
    );
    const top = this.#twinOf(this.#original);
    const given = [...texts].map(([file, text]) => [path.join(this.#project, file), text] as const);
    syncFolder(this.#original, top, {
      texts: new Map([...given, ...movedMaps(this.#original, top)]),
      skips: (original, name) =>
        NOT_COPIED.has(name) || original === this.#home || BUILD_STATE.test(withSlashes(original)),
      links: (original) => YARN_PACKAGES.test(withSlashes(original)),
      linkPackages: (original, twin) => this.#linkPackages(original, twin),
      linkTarget: (link) => this.#intoCopy(path.resolve(path.dirname(link), fs.readlinkSync(link))),
    });
    for (const [file, text] of given.filter(([original]) => !fs.existsSync(original))) {
      ensureFolder(path.dirname(this.#twinOf(file)));
      fs.writeFileSync(this.#twinOf(file), text);
    }
  }

  save(): () => void {
    const saved = `${this.#folder}.saved`;
    const top = this.#twinOf(this.#original);
    syncFolder(top, saved, {});
    return () => syncFolder(saved, top, {});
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
      if (BUILD_STATE.test(withSlashes(original))) continue;
      if (entry.isDirectory() && GROUP.test(name)) this.#linkPackages(original, path.join(twin, name));
      else if (entry.isFile() && path.basename(folder) === '.bin') this.#moveLauncher(original, path.join(twin, name));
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

  /** pnpm's launchers, and npm's on Windows, are scripts that find their program from where they really lie. */
  #moveLauncher(original: string, twin: string): void {
    const text = fs.readFileSync(original, 'latin1');
    const asBytes = (folder: string): string => Buffer.from(folder + path.sep).toString('latin1');
    const moved = text.includes('\0')
      ? text
      : text.split(asBytes(this.#original)).join(asBytes(this.#twinOf(this.#original)));
    if (fs.lstatSync(twin, { throwIfNoEntry: false })?.isFile() && fs.readFileSync(twin, 'latin1') === moved) return;
    remove(twin);
    fs.writeFileSync(twin, moved, { encoding: 'latin1', mode: fs.statSync(original).mode });
  }

  #packageAt(link: string): string {
    const target = fs.existsSync(link) ? fs.realpathSync.native(link) : link;
    const injected = INJECTED.exec(withSlashes(target))?.[1];
    const member = injected && this.#members.find(({ manifest }) => manifest.name === injected);
    if (member) return this.#twinOf(member.folder);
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
