// What the type check needs from TypeScript, whichever version the project has.
import { createRequire } from 'node:module';
import path from 'node:path';
import { UserError } from '../../../errors.ts';
import type { Checking } from './checker.ts';
import { openClassic } from './classic.ts';
import { openNative } from './native.ts';

/** Texts by absolute path, with forward slashes, as are all files here. */
export type Texts = ReadonlyMap<string, string>;

export interface TypeProblem {
  file: string;
  offset: number;
  code: number;
  message: string;
}

/** A project and those that it refers to, with some texts in place of what is on disk. */
export interface View {
  /** What `tsc` reports in the file, for each project that checks it. */
  problems(file: string): TypeProblem[];
  /** The file's `.d.ts` text, where that can be written in full. */
  declarations(file: string): string | undefined;
}

export interface Compiler {
  /** The projects' own files, each with the files that its import specifiers lead to, if to any of them. */
  imports: ReadonlyMap<string, ReadonlyMap<string, string | undefined>>;
  /** Whether files can use what this one declares without importing it. */
  isGlobal(file: string): boolean;
  original: View;
  withTexts<Result>(texts: Texts, use: (view: View) => Result): Result;
  /** For questions about the types in one of the projects' own files. */
  checking(file: string): Checking | undefined;
  close(): void;
}

/** `originals` are the sources as Allele read them, so that offsets agree. */
export function openCompiler(tsconfig: string, originals: Texts): Compiler {
  const version = typeScriptVersion(tsconfig);
  if (version === undefined) {
    throw new UserError(`--typecheck needs TypeScript, which is not installed in ${path.dirname(tsconfig)}.`);
  }
  const major = Number.parseInt(version);
  if (major === 5 || major === 6) return openClassic(load(tsconfig, 'typescript'), tsconfig, originals);
  const api = major > 6 && load(tsconfig, 'typescript/sync');
  if (api) return openNative(api, tsconfig, originals);
  throw new UserError(`--typecheck works with TypeScript 5, 6, and 7.1 or later, and this project has ${version}.`);
}

/** That of the TypeScript which is installed for the config, if one is. */
export function typeScriptVersion(tsconfig: string): string | undefined {
  return (load(tsconfig, 'typescript/package.json') as { version: string } | undefined)?.version;
}

function load(tsconfig: string, id: string): unknown {
  try {
    return createRequire(tsconfig)(id);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === 'MODULE_NOT_FOUND' || code === 'ERR_PACKAGE_PATH_NOT_EXPORTED') return undefined;
    throw error;
  }
}
