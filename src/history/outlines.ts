// Outlines of the project's code, kept on this machine so that an unchanged file is not parsed again.
import fs from 'node:fs';
import path from 'node:path';
import { digest } from '../digest.ts';
import { UserError } from '../errors.ts';
import { languageOf, languages } from '../languages/index.ts';
import type { Finder, Language } from '../mutants/language.ts';
import type { SourceText } from '../mutants/mutant.ts';
import type { Gist, Outline } from '../mutants/outline.ts';
import { writeAtomically } from '../reports/store.ts';
import { version } from '../version.ts';

const FILE = '.allele/out/outlines.json';

interface Digests {
  outline: Outline;
  gist: Gist;
}

type Kept = Record<string, { of: string; value?: Outline | Gist }>;

export class Outlines {
  readonly #root: string;
  readonly #finders: ReadonlyMap<Language | undefined, Finder>;
  readonly #kept: Kept;
  #hasNews = false;

  private constructor(root: string, finders: ReadonlyMap<Language, Finder>, kept: Kept) {
    [this.#root, this.#finders, this.#kept] = [root, finders, kept];
  }

  static async load(root: string): Promise<Outlines> {
    const finders = await Promise.all(languages.map(async (each) => [each, await each.loadFinder()] as const));
    return new Outlines(root, new Map(finders), readKept(path.join(root, FILE)));
  }

  /** Gives nothing for a file that is in no language, or does not parse. */
  get<Kind extends keyof Digests>(kind: Kind, source: SourceText): Digests[Kind] | undefined {
    const finder = this.#finders.get(languageOf(source.file));
    if (!finder?.[kind]) return undefined;
    const [key, of] = [`${kind} ${source.file}`, digest(version + source.text)];
    if (this.#kept[key]?.of !== of) {
      this.#kept[key] = { of, value: unlessRefused(() => finder[kind]!(source)) };
      this.#hasNews = true;
    }
    return this.#kept[key]!.value as Digests[Kind] | undefined;
  }

  save(): void {
    if (this.#hasNews) writeAtomically(this.#root, FILE, JSON.stringify(this.#kept));
    this.#hasNews = false;
  }
}

function unlessRefused<Value>(read: () => Value): Value | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof UserError) return undefined;
    throw error;
  }
}

function readKept(file: string): Kept {
  try {
    return { ...(JSON.parse(fs.readFileSync(file, 'utf8')) as Kept) };
  } catch {
    return {};
  }
}
