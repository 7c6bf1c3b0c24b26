// What the reader of a format is given, and what it gives back.
import fs from 'node:fs';
import path from 'node:path';
import type { z } from 'zod';
import { UserError } from '../../errors.ts';
import { isRecord } from '../../is-record.ts';
import type { Content } from './content.ts';
import type { FrameworkKey } from './frameworks.ts';
import type { ReadMutant, ReadReport } from './loaded.ts';
import type { SourceFile } from './source-file.ts';
import type { Sources } from './sources.ts';

export interface Reader {
  /** The tool that wrote this, if the format is the reader's. */
  recognise(content: Content): FrameworkKey | undefined;
  read(content: Content, context: Context): Reading | Promise<Reading>;
}

export interface Context {
  framework: FrameworkKey;
  /** The report. Absolute. */
  file: string;
  sources: Sources;
  /** The tool's section of `.marv.yml`, with its paths made absolute. */
  section: Record<string, string>;
  onWait?(sentence: string): void;
}

export interface Reading {
  findings: Finding[];
  /** Whatever the report says about the run as a whole. */
  about?: Partial<Omit<ReadReport, 'files'>>;
  notes?: string[];
}

export interface Finding {
  source: SourceFile;
  mutant: Omit<ReadMutant, 'id'> & { id?: string };
  /** The function that it is in. */
  definition?: string;
  /** What tells it from others of its operator in the file, without a line number. By default, its code. */
  identity?: string;
  /** Tests by name, for formats that do not list them apart. */
  tests?: { killing?: NamedTest[]; covering?: NamedTest[] };
}

export interface NamedTest {
  /** A file or a class. */
  file: string;
  name: string;
}

/** Reads a file that goes with the report, if it is there. A refusal names it. */
export function companion<T>(report: string, name: string, read: (file: string) => T): T | undefined {
  const file = path.join(path.dirname(report), name);
  try {
    return fs.existsSync(file) ? read(file) : undefined;
  } catch (error) {
    throw error instanceof UserError ? new UserError(error.message.replace(/^It\b/, () => `Its ${name}`)) : error;
  }
}

/** Whether it is an object with all these keys. */
export function hasKeys(value: unknown, ...keys: string[]): value is Record<string, unknown> {
  return isRecord(value) && keys.every((key) => key in value);
}

/** Refuses a value of another shape, and names the field. `at` is the way to the value from the report's root. */
export function shaped<T>(shape: z.ZodType<T>, value: unknown, ...at: PropertyKey[]): T {
  const result = shape.safeParse(value);
  if (result.success) return result.data;
  const { path, message } = result.error.issues[0]!;
  const field = [...at, ...path].map(String).join(' > ') || 'its root';
  throw new UserError(`It is damaged at ${field}: ${message.replace(/^Invalid input: /, '')}.`);
}
