// A test class that is to get more tests: its framework, where they go, and the imports that it then needs.
import path from 'node:path/posix';
import type { SourceText } from '../../../mutants/mutant.ts';
import type { Insertion } from '../../../suggest/author.ts';
import { indentOf } from '../../../suggest/spelling.ts';
import { tokenize } from '../tokens.ts';

/** How a file shows that it uses a framework, the annotation of a test, and the class of the assertions. */
const FRAMEWORKS = {
  jupiter: [/\borg\.junit\.jupiter\b/, 'org.junit.jupiter.api.Test', 'org.junit.jupiter.api.Assertions'],
  testng: [/\borg\.testng\b/, 'org.testng.annotations.Test', 'org.testng.Assert'],
  junit3: [/\bextends\s+[\w.]*TestCase\b/, undefined, undefined],
  junit4: [/^/, 'org.junit.Test', 'org.junit.Assert'],
} as const;

export class TestClass {
  readonly framework: keyof typeof FRAMEWORKS;
  readonly indent: string;
  /** The start of the line on which the class ends. */
  readonly end: number;
  /** Every word in the file. */
  readonly words: Set<string>;
  readonly #package: string;
  readonly #imports: string[];
  readonly #added: string[] = [];
  readonly #importsEnd: number;

  constructor({ file, text }: SourceText) {
    const { tokens } = tokenize(text);
    const code = tokens
      .map(({ value }) => value)
      .join(' ')
      .replaceAll(/ (?=[.;])|(?<=\.) /g, '');
    this.framework = (Object.keys(FRAMEWORKS) as (keyof typeof FRAMEWORKS)[]).find((name) =>
      FRAMEWORKS[name][0].test(code),
    )!;
    this.indent = indentOf(text, '    ');
    this.words = new Set(tokens.map(({ value }) => value));
    this.#package = /^package ([\w.]+);/.exec(code)?.[1] ?? '';
    this.#imports = Array.from(code.matchAll(/\bimport ((?:static )?[\w.*$]+);/g), (match) => match[1]!);
    const last = tokens.findLastIndex(({ value }) => value === 'import' || value === 'package');
    this.#importsEnd = last < 0 ? 0 : tokens.slice(last).find(({ value }) => value === ';')!.end;

    const named = tokens.findIndex(
      ({ value }, at) => value === path.basename(file, '.java') && tokens[at - 1]?.value === 'class',
    );
    let depth = 0;
    const closer = tokens
      .slice(Math.max(named, 0))
      .find(({ value }) => (value === '{' && !++depth) || (value === '}' && --depth === 0))!;
    this.end =
      closer.start - /(?<=\n)[ \t]*$|$/.exec(text.slice(Math.max(closer.start - 80, 0), closer.start))![0].length;
  }

  /** How the file writes a class, or a member of one, that is given by its full name. */
  named(full: string): string {
    const [, own = '', simple = full, rest = ''] = /^((?:[a-z_][\w$]*\.)*)([\w$]+)(.*)$/.exec(full) ?? [];
    const known = [...this.#imports, ...this.#added];
    const isAtHand =
      [`${this.#package}.`, '', 'java.lang.'].includes(own) ||
      known.includes(own + simple) ||
      known.includes(`${own}*`);
    if (isAtHand) return simple + rest;
    if (this.words.has(simple) || known.some((each) => each.endsWith(`.${simple}`))) return full;
    this.#added.push(own + simple);
    return simple + rest;
  }

  annotation(): string | undefined {
    const [, name] = FRAMEWORKS[this.framework];
    return name && `@${this.named(name)}`;
  }

  assertion(name: string): string {
    const [, , owner] = FRAMEWORKS[this.framework];
    const known = [...this.#imports, ...this.#added];
    if (
      !owner ||
      known.some((each) => each === `static ${owner}.*` || (each.startsWith('static ') && each.endsWith(`.${name}`)))
    )
      return name;
    if (known.includes(owner)) return `${this.named(owner)}.${name}`;
    this.#added.push(`static ${owner}.${name}`);
    return name;
  }

  preamble(): Insertion[] {
    const lines = this.#added
      .toSorted()
      .map((name) => `import ${name};`)
      .join('\n');
    return lines ? [{ at: this.#importsEnd, text: this.#importsEnd > 0 ? `\n${lines}` : `${lines}\n\n` }] : [];
  }
}
