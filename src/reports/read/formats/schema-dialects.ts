// How each writer of the report schema names files and counts columns, and where it miscounts.
import type { Location, Position } from 'mutation-testing-report-schema/api';
import type { FrameworkKey } from '../frameworks.ts';
import type { ReadFile } from '../loaded.ts';
import { sourceFile, type Place, type SourceFile } from '../source-file.ts';
import { isSameCode, tidy, type Sources } from '../sources.ts';
import type { GivenMutant } from './schema-shapes.ts';

interface GivenFile extends Pick<ReadFile, 'sourceState'> {
  path: string;
  text?: string;
  folder?: string;
}

interface Dialect {
  open(file: GivenFile, sources: Sources): SourceFile;
  repairer(source: SourceFile): (mutant: GivenMutant) => Place & { replacement?: string };
}

export const plainDialect: Dialect = {
  open({ path, text, sourceState, folder }, sources) {
    if (sourceState) return sourceFile(path, sourceState === 'partial' ? text : undefined, true);
    return text ? sources.quoted(path, text, folder) : sources.open(path, folder);
  },
  repairer: (source) => (mutant) => source.place(mutant.location, 'utf16'),
};

/** For parsers to which more than LF ends a line. */
function endingLinesAt(otherBreak: RegExp): Dialect {
  return {
    ...plainDialect,
    repairer(source) {
      if (!otherBreak.test(source.text)) return plainDialect.repairer(source);
      const breaks = source.text.matchAll(new RegExp(`\n|${otherBreak.source}`, 'g'));
      const starts = [0, ...Array.from(breaks, ({ index }) => index + 1)];
      const convert = ({ line, column }: Position): Position =>
        source.positionAt((starts[line - 1] ?? source.text.length) + column - 1);
      return ({ location }) => source.place({ start: convert(location.start), end: convert(location.end) }, 'utf16');
    },
  };
}

const infection: Dialect = {
  /** Its keys lack the folders that all mutated files share. */
  open(file, sources) {
    const found = file.text && sources.search(tidy(file.path), (text) => isSameCode(text, file.text!));
    return plainDialect.open(found ? { ...file, path: found.path } : file, sources);
  },
  /** It takes the end's column from the length of the first line, even where the last is another. */
  repairer: (source) => (mutant) => {
    const { start, end } = mutant.location;
    const lineEnd = (line: number): number => Buffer.byteLength(source.lineAt(line)) + 1;
    const isLineLength = Math.abs(end.column - lineEnd(start.line)) <= 1;
    if (source.state || start.line === end.line || mutant.mutatorName === 'MethodCallRemoval' || !isLineLength)
      return source.place(mutant.location, 'byte');
    const { location } = source.place({ start, end: { line: end.line, column: lineEnd(end.line) } }, 'byte');
    return { location, caveat: 'Infection gives only the lines that changed, so the range may cover more.' };
  },
};

const MULL_TOKEN = /^(\+\+|--|<<=?|>>=?|&&|\|\||[-+*/%&|^<>=!]=?|~)/;
const MULL_WITHOUT_TOKEN = /_const$|_call$|^negate_mutator$/;

/** An end that Mull does not know is 0:0. */
const mull: Dialect = {
  ...plainDialect,
  repairer: (source) => (mutant) => {
    if (mutant.location.end.line !== 0) return source.place(mutant.location, 'byte');
    const given: Location = { start: mutant.location.start, end: mutant.location.start };
    const { start } = source.place(given, 'byte').location;
    const token = MULL_TOKEN.exec(source.lineAt(start.line).slice(start.column - 1))?.[0];
    if (token && !MULL_WITHOUT_TOKEN.test(mutant.mutatorName))
      return { location: { start, end: { line: start.line, column: start.column + token.length } } };
    const change = mutant.replacement ? ` It is replaced with \`${mutant.replacement}\`.` : '';
    const caveat = `Mull does not say where the changed code ends.${change}`;
    return { location: source.wholeLine(start.line), replacement: undefined, caveat };
  },
};

export const dialects: Partial<Record<FrameworkKey, Dialect>> = {
  'stryker-js': endingLinesAt(/\r(?!\n)|[\u2028\u2029]/),
  'stryker-net': endingLinesAt(/\r(?!\n)|[\u0085\u2028\u2029]/),
  infection,
  mull,
};
