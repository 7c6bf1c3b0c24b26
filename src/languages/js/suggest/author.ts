// JavaScript's part in `allele suggest`.
import fs from 'node:fs';
import path from 'node:path/posix';
import { readManifest } from '../../../config/manifest.ts';
import type { Atom } from '../../../engine/calls.ts';
import type { Author, Home, Pattern } from '../../../suggest/author.ts';
import { isTypeScript } from '../parse.ts';
import { testFunction } from './assertions.ts';
import { expose } from './expose.ts';
import { TestFile } from './test-file.ts';
import { writeTest } from './write-test.ts';

/** What the engine says when it meets a value of the wrong type. */
const ACCIDENT =
  /^Cannot (?:read|set|convert|destructure|use 'in'|create property|assign to|mix)|is not (?:a function|a constructor|iterable|defined)|call stack|^Invalid (?:array length|string length|count|regular expression|time value)|called on null|^The ".*" argument must/;
/** On a longer text, a pattern could backtrack for ever, and this runs in Allele's own process. */
const LONGEST_MATCHED = 20;

const atom = (type: string, text: string): Atom => ({ kind: 'atom', type, text });
const COLLECTIONS: Author['collections'] = [
  { kind: 'list', type: 'array', items: [] },
  { kind: 'table', type: 'object', keys: [], items: [] },
];
const ODDITIES = [null, atom('undefined', 'undefined'), true, false, 0, '', ...COLLECTIONS];

export function authorFor(root: string): Author {
  const open = (home: Home): TestFile => {
    const { type } = readManifest(root) as { type?: string };
    const isModule =
      !/\.c[jt]s$/.test(home.file) &&
      (type === 'module' || home.runner === 'vitest' || /\.(?:mjs|m?tsx?)$/.test(home.file));
    return new TestFile(home, isModule);
  };
  return {
    expose,
    homeOf: ({ file }, testFiles) => homeOf(root, file, testFiles),
    opener(home, sources) {
      const file = open(home);
      const name = 'loads the sources for Allele';
      for (const source of sources) file.fromPackage(file.specifierOf(source.file), '*', 'loaded');
      // TypeScript drops an import that nothing uses.
      const uses = sources.map((source) => file.fromPackage(file.specifierOf(source.file), '*'));
      const code = `${testFunction(file)}('${name}', () => void [${uses}]);`;
      return { preamble: file.preamble(), at: home.text.length, tests: [{ name, code }] };
    },
    append(home, drafts, entries) {
      const [file, titles] = [open(home), new Set<string>()];
      const tests = drafts.map((draft) => writeTest(file, draft, entries, titles));
      return { preamble: file.preamble(), at: home.text.length, tests };
    },
    isAccident: ({ message }) => message === '' || ACCIDENT.test(message),
    oddities: (file) => (isTypeScript(file) ? [] : ODDITIES),
    collections: COLLECTIONS,
    takesAnyNumber: true,
    functions: ['(x) => x', '() => true', '() => false', '() => 1'].map((text) => atom('function', text)),
    patternOf: ({ operator, replacement }, code) =>
      operator === 'js/regex' ? patternOf(code, replacement) : undefined,
  };
}

function homeOf(root: string, source: string, testFiles: readonly string[]): string {
  const stemOf = (file: string): string => path.basename(file).replace(/(?:[._-](?:test|spec))?\.\w+$/, '');
  const namesakes = testFiles.filter((file) => stemOf(file) === stemOf(source));
  const known = namesakes.find((file) => file.startsWith(`${path.dirname(source)}/`)) ?? namesakes[0];
  if (known) return known;
  const [model] = testFiles;
  if (!model) return `test/${stemOf(source)}.test${path.extname(source)}`;
  const ending = path.basename(model).slice(stemOf(model).length);
  const isBeside =
    ending.lastIndexOf('.') > 0 &&
    fs.existsSync(path.join(root, path.dirname(model), stemOf(model) + path.extname(model)));
  return path.join(path.dirname(isBeside ? source : model), stemOf(source) + ending);
}

function patternOf(...literals: [original: string, mutated: string]): Pattern | undefined {
  const [original, mutated] = literals.map((literal) => {
    const [, source, flags] = /^\/(.*)\/([a-z]*)$/s.exec(literal) ?? [];
    try {
      return source === undefined ? undefined : new RegExp(source, flags!.replace(/[gy]/g, ''));
    } catch {
      // The project's compiler may know syntax that this Node does not.
      return undefined;
    }
  });
  if (!original || !mutated) return undefined;
  return {
    matches: (text) => text.length <= LONGEST_MATCHED && original.test(text),
    tellsApart: (text) => text.length <= LONGEST_MATCHED && String(original.exec(text)) !== String(mutated.exec(text)),
  };
}
