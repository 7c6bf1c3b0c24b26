// The project's files as they were when the run began, as hashes that are the same on any machine.
import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import picomatch from 'picomatch';
import { isEditorsFile } from '../config/editors-files.ts';
import { listFiles } from '../config/project-files.ts';
import { digest } from '../digest.ts';
import { languageOf, languages } from '../languages/index.ts';
import type { SourceText } from '../mutants/mutant.ts';
import type { Outline } from '../mutants/outline.ts';
import { Outlines } from './outlines.ts';

const NOT_INPUT = /(^|\/)(\.allele|\.git|node_modules)(\/|$)|^reports\/mutation\/|\.sarif$/;
const stemOf = (file: string): string => file.replace(/(\/index)?\.[^./]+$/, '');
export const isSettingsFile = picomatch(
  languages.flatMap(({ settingsFiles }) => settingsFiles),
  { dot: true, ignore: ['**/{eslint,prettier,stylelint,commitlint,stryker}.*'] },
);

export class ProjectState {
  readonly root: string;
  /** What git does not ignore, and the variables' files, which it often does. */
  readonly files: readonly string[];
  readonly outlines: Outlines;
  readonly #began: number;
  readonly #listed: ReadonlySet<string>;
  readonly #sources: ReadonlyMap<string, string>;
  readonly #namesakes = new Map<string, string>();
  readonly #hashes = new Map<string, string>();
  readonly #outlined = new Map<string, Outline | undefined>();

  private constructor(
    root: string,
    began: number,
    files: string[],
    sources: readonly SourceText[],
    outlines: Outlines,
  ) {
    [this.root, this.#began, this.files, this.outlines] = [root, began, files, outlines];
    this.#listed = new Set(files);
    this.#sources = new Map(sources.map(({ file, text }) => [file, text]));
    for (const file of files) this.#namesakes.set(stemOf(file), (this.#namesakes.get(stemOf(file)) ?? '') + file);
  }

  /** `own` are Allele's files rather than the tests': those that this run will write, and its plugins. */
  static async of(root: string, sources: readonly SourceText[], own: readonly string[]): Promise<ProjectState> {
    const began = Date.now();
    const [listed, outlines] = await Promise.all([listFiles(root), Outlines.load(root)]);
    const dotFiles = fs.readdirSync(root).filter((name) => name.startsWith('.') && isSettingsFile(name));
    const isInput = (file: string): boolean =>
      !NOT_INPUT.test(file) && !isEditorsFile(path.basename(file)) && !own.includes(path.join(root, file));
    return new ProjectState(
      root,
      began,
      [...new Set([...listed, ...dotFiles])].filter(isInput).toSorted(),
      sources,
      outlines,
    );
  }

  has(file: string): boolean {
    return this.#listed.has(file);
  }

  isSource(file: string): boolean {
    return this.#sources.has(file);
  }

  /** Changes with any byte but a carriage return before a line feed, or a byte-order mark. */
  hashOfText(file: string): string {
    return this.#remember(file, () => {
      const text = this.#sources.get(file);
      const bytes = text === undefined ? this.#read(file) : Buffer.from(text);
      if (typeof bytes === 'string') return bytes;
      return digest(
        bytes
          .toString('latin1')
          .replace(/^\xEF\xBB\xBF/, '')
          .replaceAll('\r\n', '\n'),
      );
    });
  }

  hashOfListing(folder: string): string {
    return this.#remember(`${folder}/`, () => {
      const absolute = path.join(this.root, folder);
      if (!fs.statSync(absolute, { throwIfNoEntry: false })?.isDirectory()) return 'missing';
      return digest(
        fs
          .readdirSync(absolute)
          .filter((name) => !NOT_INPUT.test(name))
          .toSorted()
          .join('/'),
      );
    });
  }

  /** A module's frame with the named parts or with all its `code`; or `all` of it by the quickest means. */
  hashOfModule(file: string, parts: ReadonlySet<string> | 'code' | 'all'): string {
    const source = parts === 'all' ? this.#sourceAt(file) : undefined;
    const gist = source && this.outlines.get('gist', source);
    return gist ? gist.hash + this.#rivalsOf(file, gist) : this.#hashOfOutline(file, parts);
  }

  outlineOf(file: string): Outline | undefined {
    if (!this.#outlined.has(file)) {
      const source = this.#sourceAt(file);
      this.#outlined.set(file, source && this.outlines.get('outline', source));
    }
    return this.#outlined.get(file);
  }

  /** For tests that cannot be watched: changes with any file of the project, but for the layout of its sources. */
  hashOfEverything(): string {
    const hashOf = (file: string): string =>
      this.isSource(file) ? this.hashOfModule(file, 'code') : this.hashOfText(file);
    return this.#remember('/', () => digest(this.files.map((file) => file + hashOf(file)).join('\n')));
  }

  #hashOfOutline(file: string, parts: ReadonlySet<string> | 'code' | 'all'): string {
    const outline = this.outlineOf(file);
    if (!outline) return this.hashOfText(file) + this.#rivalsOf(file, {});
    const chosen = outline.parts.filter(({ name }) => typeof parts === 'string' || parts.has(name));
    const hashes = chosen.map(({ name, hash }) => name + hash).toSorted();
    return outline.frame + hashes.join('') + this.#rivalsOf(file, outline);
  }

  /** The files that an import of this one could mean, or that its own imports could. */
  #rivalsOf(file: string, { importsByPattern }: Pick<Outline, 'importsByPattern'>): string {
    return importsByPattern ? this.files.join() : (this.#namesakes.get(stemOf(file)) ?? '');
  }

  #sourceAt(file: string): SourceText | undefined {
    if (this.#sources.has(file)) return { file, text: this.#sources.get(file)! };
    const bytes = languageOf(file) && !NOT_INPUT.test(file) ? this.#read(file) : undefined;
    return Buffer.isBuffer(bytes) ? { file, text: new TextDecoder().decode(bytes) } : undefined;
  }

  /** Gives a word where there are no bytes. Nothing equals the word for a file that has changed since the start. */
  #read(file: string): Buffer | string {
    const absolute = path.join(this.root, file);
    try {
      const stats = fs.statSync(absolute);
      if (!stats.isFile()) return 'folder';
      const bytes = fs.readFileSync(absolute);
      return fs.statSync(absolute).ctimeMs > this.#began + 1 ? randomUUID() : bytes;
    } catch {
      const folder = fs.statSync(path.dirname(absolute), { throwIfNoEntry: false });
      return this.has(file) && folder && folder.ctimeMs > this.#began + 1 ? randomUUID() : 'missing';
    }
  }

  #remember(key: string, compute: () => string): string {
    if (!this.#hashes.has(key)) this.#hashes.set(key, compute());
    return this.#hashes.get(key)!;
  }
}
