// Reads Clojure source, and so EDN, into a tree that keeps every form's place in the text.
import { UserError } from '../errors.ts';
import type { Comment } from '../mutants/comments.ts';
import { locate } from '../mutants/location.ts';
import type { Range, SourceText } from '../mutants/mutant.ts';

type Collection = 'list' | 'vector' | 'map' | 'set';
type Token = 'symbol' | 'keyword' | 'number' | 'boolean' | 'nil' | 'string' | 'regex' | 'character';
/** Marks that apply to the next form. `meta` applies one form to another. */
type Prefix =
  | 'fn'
  | 'quote'
  | 'syntax-quote'
  | 'unquote'
  | 'deref'
  | 'discard'
  | 'meta'
  | 'conditional'
  | 'splice'
  | 'namespaced'
  | 'tagged';

export interface Form extends Range {
  kind: Collection | Token | Prefix;
  /** A token as it is written, or the mark with which any other form begins. */
  text: string;
  /** Discarded forms are among them. What a prefix applies to comes last. */
  children: readonly Form[];
}

export interface Reading {
  forms: Form[];
  comments: Comment[];
}

const DEEPEST = 500;
const GAP = /(?:[\s,]|(?:;|#!).*)*/y;
const TOKEN = /[^\s,";@^`~()[\]{}\\]*/y;
const STRING_END = /["\\]/g;
const MARK = /[([{'`@^]|~@?|#(?:[{_'^=]|\?@?|(?=\())/y;

const COLLECTIONS: Record<string, [Collection, closer: string]> = {
  '(': ['list', ')'],
  '[': ['vector', ']'],
  '{': ['map', '}'],
  '#{': ['set', '}'],
};
const PREFIXES: Record<string, Prefix> = {
  '#': 'fn',
  "'": 'quote',
  "#'": 'quote',
  '`': 'syntax-quote',
  '~': 'unquote',
  '~@': 'unquote',
  '@': 'deref',
  '#_': 'discard',
  '^': 'meta',
  '#^': 'meta',
  '#?': 'conditional',
  '#?@': 'splice',
  '#=': 'tagged',
};

export function read(source: SourceText): Reading {
  const { text } = source;
  const comments: Comment[] = [];
  let at = 0;

  function fail(offset: number, problem: string): never {
    throw new UserError(`${locate(source, offset)}: ${problem}`);
  }
  function take(pattern: RegExp): string {
    pattern.lastIndex = at;
    const [taken = ''] = pattern.exec(text) ?? [];
    at += taken.length;
    return taken;
  }
  /** Whether a form comes next. */
  function skipGap(): boolean {
    const from = at;
    for (const { 0: whole, 1: value, index } of take(GAP).matchAll(/(?:;+|#!)(.*)/g))
      comments.push({ start: from + index, end: from + index + whole.length, value: value! });
    return at < text.length && !')]}'.includes(text[at]!);
  }

  function readForm(depth: number): Form {
    const start = at;
    if (depth > DEEPEST) fail(start, `forms are nested over ${DEEPEST} deep here, which Allele cannot read.`);
    const made = (kind: Form['kind'], own: string, children: Form[] = []): Form => ({
      kind,
      text: own,
      start,
      end: at,
      children,
    });
    const mark = take(MARK);
    const [collection, closer] = COLLECTIONS[mark] ?? [];
    if (collection) return made(collection, mark, readUpTo(closer!, mark, start, depth));
    if (mark) return made(PREFIXES[mark]!, mark, readNext(PREFIXES[mark] === 'meta' ? 2 : 1, mark, start, depth));

    if (take(/#?"/y)) {
      skipString(start);
      return made(text[start] === '#' ? 'regex' : 'string', text.slice(start, at));
    }
    const token = take(/\\[^]?/y) + take(TOKEN);
    if (!/^#(?!#)/.test(token)) return made(kindOf(token), token);
    if (token === '#') fail(start, 'this # begins nothing that Clojure can read.');
    return made(token.startsWith('#:') ? 'namespaced' : 'tagged', token, readNext(1, token, start, depth));
  }

  function readUpTo(closer: string, opener: string, start: number, depth: number): Form[] {
    const forms: Form[] = [];
    while (skipGap()) forms.push(readForm(depth + 1));
    if (at === text.length) fail(start, `this ${opener} is never closed. Add a ${closer}.`);
    if (text[at] !== closer)
      fail(at, `found ${text[at]}, but the ${opener} at ${locate(source, start)} needs a ${closer} first.`);
    at++;
    return forms;
  }

  function readNext(count: number, mark: string, start: number, depth: number): Form[] {
    const forms: Form[] = [];
    for (let left = count; left > 0;) {
      if (!skipGap()) fail(start, `this ${mark} has no form to apply to.`);
      forms.push(readForm(depth + 1));
      if (forms.at(-1)!.kind !== 'discard') left--;
    }
    return forms;
  }

  function skipString(start: number): void {
    for (STRING_END.lastIndex = at; ; STRING_END.lastIndex++) {
      const found = STRING_END.exec(text) ?? fail(start, 'this string is never closed. Add a ".');
      if (found[0] === '"') break;
    }
    at = STRING_END.lastIndex;
  }

  const forms: Form[] = [];
  while (skipGap()) forms.push(readForm(0));
  if (at < text.length) fail(at, `this ${text[at]} closes nothing. Remove it, or add what it should close.`);
  return { forms, comments };
}

function kindOf(token: string): Token {
  if (token.startsWith('\\')) return 'character';
  if (token.startsWith(':')) return 'keyword';
  if (/^(?:[+-]?\d|##)/.test(token)) return 'number';
  if (token === 'true' || token === 'false') return 'boolean';
  return token === 'nil' ? 'nil' : 'symbol';
}
