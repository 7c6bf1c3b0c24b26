// The files in `.allele/snapshots/`, or in another folder of the same form.
import fs from 'node:fs';
import path from 'node:path';
import { digest } from '../digest.ts';
import { UserError } from '../errors.ts';
import { writeAtomically } from '../reports/store.ts';
import type { Ground, InputList } from './grounds.ts';
import { checked, decode, encode, type Snapshot, sorted, type StoredSnapshot } from './snapshot.ts';

export const SNAPSHOTS = '.allele/snapshots';
export const FINE_GROUNDS = '.allele/out/grounds';
const LISTS = '.inputs';
const SUITE = '.suite.json';
const VERSION = 1;

/** The tests as the latest run found them. */
export interface Suite {
  /** Changes when files come or go, and there may be new tests. */
  layout: string;
  /** The state of the project and the mutants whose types were last checked. */
  typed?: string;
  /** What the runner itself depends on. */
  settings: Ground;
  units: Record<string, Ground>;
  /** Tests that lie among the sources. */
  testFiles: readonly string[];
}

export class Store {
  readonly #root: string;
  readonly #folder: string;
  readonly #notify: (text: string) => void;

  constructor(root: string, notify: (text: string) => void, folder = SNAPSHOTS) {
    [this.#root, this.#notify, this.#folder] = [root, notify, folder];
  }

  readSnapshot(file: string): Snapshot {
    return this.#read(`${file}.json`, (stored) => decode(stored as StoredSnapshot)) ?? new Map();
  }

  writeSnapshot(file: string, snapshot: Snapshot): void {
    if (snapshot.size === 0) fs.rmSync(this.#at(`${file}.json`), { force: true });
    else this.#write(`${file}.json`, encode(snapshot), { definitions: 3, sets: 1, grounds: 1 });
  }

  readSuite(): Suite | undefined {
    return this.#read(SUITE, (stored) => {
      const suite = stored as Suite;
      for (const ground of [suite.settings, ...Object.values(suite.units)]) checked(ground);
      return { ...suite, testFiles: [...suite.testFiles] };
    });
  }

  writeSuite(suite: Suite): void {
    this.#write(SUITE, { ...suite, units: sorted(Object.entries(suite.units)) }, { units: 1 });
  }

  readList(id: string): InputList | undefined {
    if (!/^[\da-f]+$/.test(id)) return undefined;
    return this.#read(`${LISTS}/${id}.json`, (stored) => {
      const { files } = stored as { files: InputList };
      if (digest(JSON.stringify(files)) !== id) throw new Error('it does not match its name');
      return files;
    });
  }

  writeList(id: string, files: InputList): void {
    this.#write(`${LISTS}/${id}.json`, { files }, { files: 1 });
  }

  /** Every file and folder that a list names. */
  inputs(): string[] {
    const ids = fs.globSync('*.json', { cwd: this.#at(LISTS) }).map((name) => path.basename(name, '.json'));
    return ids.flatMap((id) => Object.keys(this.readList(id) ?? {}));
  }

  /** Removes the snapshots of files that are gone, and the lists that nothing names. */
  sweep(): void {
    if (!fs.existsSync(this.#at(''))) return;
    const stored = fs
      .readdirSync(this.#at(''), { recursive: true, encoding: 'utf8' })
      .filter((name) => name.endsWith('.json'));
    const named = new Set<string>();
    for (const name of stored.filter((each) => path.dirname(each) !== LISTS)) {
      if (name !== SUITE && !fs.existsSync(path.join(this.#root, name.slice(0, -'.json'.length))))
        fs.rmSync(this.#at(name), { force: true });
      else for (const [, id] of this.#text(name)?.matchAll(/"list":"(\w+)"/g) ?? []) named.add(`${id}.json`);
    }
    for (const name of stored) {
      if (path.dirname(name) === LISTS && !named.has(path.basename(name))) fs.rmSync(this.#at(name), { force: true });
    }
  }

  #at(name: string): string {
    return path.join(this.#root, this.#folder, name);
  }

  #text(name: string): string | undefined {
    return fs.existsSync(this.#at(name)) ? new TextDecoder().decode(fs.readFileSync(this.#at(name))) : undefined;
  }

  #read<Value>(name: string, interpret: (stored: unknown) => Value): Value | undefined {
    const text = this.#text(name);
    if (text === undefined) return undefined;
    try {
      const stored = JSON.parse(text) as { version: number };
      if (stored.version > VERSION)
        throw new UserError(`${this.#folder}/${name} is from a later Allele. Upgrade, or delete it.`);
      return interpret(stored);
    } catch (error) {
      if (error instanceof UserError) throw error;
      const fault = /^<{7} /m.test(text) ? 'has a merge conflict' : 'is damaged';
      this.#notify(`${this.#folder}/${name} ${fault}, and will be recomputed.`);
      return undefined;
    }
  }

  /** `depths` says how many levels of a field get a line for each entry. */
  #write(name: string, content: object, depths: Record<string, number>): void {
    const fields = Object.entries({ version: VERSION, ...content }).filter(([, value]) => value !== undefined);
    const lines = fields.map(([key, value]) => `  ${JSON.stringify(key)}: ${spread(value, depths[key] ?? 0, '  ')}`);
    const text = `{\n${lines.join(',\n')}\n}\n`;
    if (this.#text(name)?.replaceAll('\r\n', '\n') !== text)
      writeAtomically(this.#root, `${this.#folder}/${name}`, text);
  }
}

function spread(value: unknown, depth: number, indent: string): string {
  const entries =
    typeof value === 'object' && value ? Object.entries(value).filter(([, each]) => each !== undefined) : [];
  if (depth === 0 || entries.length === 0) return JSON.stringify(value);
  const lines = entries.map(
    ([key, each]) => `${indent}  ${JSON.stringify(key)}: ${spread(each, depth - 1, `${indent}  `)}`,
  );
  return `{\n${lines.join(',\n')}\n${indent}}`;
}
