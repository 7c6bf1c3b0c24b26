// Puts tests into the text of the project's test files, or of new ones. Nothing here writes to the project.
import fs from 'node:fs';
import path from 'node:path';
import { currentText } from '../config/sources.ts';
import type { SourceText } from '../mutants/mutant.ts';
import type { Addition, Author, Home, WrittenTest } from './author.ts';

export interface Amended {
  /** As it was on disk. Missing for a new file. */
  before: string | undefined;
  /** With the byte-order mark and the line ends that it had. */
  text: string;
  /** What was added apart from the tests. */
  preamble: string;
  tests: (WrittenTest & { lines: [number, number] })[];
}

export class Homes {
  readonly #root: string;
  readonly #author: Author;
  readonly #testFiles: readonly string[];

  constructor(root: string, author: Author, testFiles: readonly string[]) {
    [this.#root, this.#author, this.#testFiles] = [root, author, testFiles];
  }

  of(source: SourceText): string {
    return this.#author.homeOf(source, this.#testFiles)!;
  }

  amend(file: string, runner: string, add: (home: Home) => Addition): Amended {
    const absolute = path.join(this.#root, file);
    const before = fs.existsSync(absolute) ? fs.readFileSync(absolute, 'utf8') : undefined;
    const own = before?.replace(/^\uFEFF/, '');
    const sibling = this.#testFiles.find((each) => path.dirname(each) === path.dirname(file)) ?? this.#testFiles[0];
    const model = own ?? (sibling && currentText(this.#root, sibling)) ?? '';
    const inKind = (text: string): string => (model.includes('\r\n') ? text.replaceAll('\n', '\r\n') : text);
    const base = own ?? '';
    const { preamble, at, tests } = add({ file, text: base, model, runner });

    let text = base.slice(0, at);
    for (const insertion of preamble.toSorted((one, other) => one.at - other.at).toReversed())
      text = text.slice(0, insertion.at) + inKind(insertion.text) + text.slice(insertion.at);
    const placed = tests.map((test) => {
      text += inKind(/(?:^|\n\r?\n|\{\r?\n)$/.test(text) ? '' : text.endsWith('\n') ? '\n' : '\n\n');
      const first = text.split('\n').length;
      text += inKind(`${test.code}\n`);
      return { ...test, lines: [first, first + test.code.split('\n').length - 1] as [number, number] };
    });
    const mark = before?.startsWith('\uFEFF') ? '\uFEFF' : '';
    return {
      before,
      text: mark + text + base.slice(at),
      preamble: preamble
        .map((each) => each.text)
        .join('')
        .trim(),
      tests: placed,
    };
  }
}
