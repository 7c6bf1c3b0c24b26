// The kinds of value that an option can have, read the same way from a flag, from `allele.yaml` and from the API.
import { parse } from 'shell-quote';
import type { z as Zod, ZodType } from 'zod';

/** Inclusive, and counted from 1. */
export type LineRange = readonly [first: number, last: number];

type Point = readonly [line: number, column: number];

/** Counted from 1 and ending before `end`, as a location in a report is. */
export interface Span {
  start: Point;
  end: Point;
}

/** Counted from 1. */
export interface Shard {
  index: number;
  count: number;
}

export interface ValueKind<Value> {
  /** Completes "must be …". */
  expected: string;
  /** The value, or `undefined` if the input is not one. */
  read(input: unknown): Value | undefined;
  /** Its shape in `allele.yaml`. Zod is passed in so that only projects with that file pay for loading it. */
  schema(z: typeof Zod): ZodType;
  /** The only values allowed, where they are few. */
  choices?: readonly string[];
  /** Whether a repeated flag adds to the value. */
  repeatable?: boolean;
}

export const yesOrNo: ValueKind<boolean> = {
  expected: 'true or false',
  read: (input) => (typeof input === 'boolean' ? input : undefined),
  schema: (z) => z.boolean(),
};

export const name: ValueKind<string> = {
  expected: 'a name',
  read: (input) => (typeof input === 'string' && input !== '' ? input : undefined),
  schema: (z) => z.string().min(1),
};

export const commandLine: ValueKind<string> = { ...name, expected: 'a shell command' };

export const count: ValueKind<number> = {
  expected: 'a whole number, 1 or more',
  read: (input) => readNumber(input, (value) => Number.isInteger(value) && value >= 1),
  schema: (z) => z.int().min(1),
};

export const factor: ValueKind<number> = {
  expected: 'a number, 1 or more',
  read: (input) => readNumber(input, (value) => value >= 1),
  schema: (z) => z.number().min(1),
};

export const percentage: ValueKind<number> = {
  expected: 'a number from 0 to 100',
  read: (input) => readNumber(input, (value) => value >= 0 && value <= 100),
  schema: (z) => z.number().min(0).max(100),
};

export const names: ValueKind<readonly string[]> = {
  expected: 'one or more names, as a list or separated by commas',
  read: readItems,
  schema: (z) => z.union([z.string(), z.array(z.string())]),
  repeatable: true,
};

export const pathList: ValueKind<readonly string[]> = {
  expected: 'paths, as a list or separated by commas',
  read(input) {
    // A list's items are taken whole, since a file's name may hold a comma.
    if (Array.isArray(input)) return input.every((item) => typeof item === 'string' && item) ? input : undefined;
    return readItems(input);
  },
  schema: names.schema,
};

export const words: ValueKind<readonly string[]> = {
  expected: 'arguments, as a list or as one would type them',
  read(input) {
    const items: unknown = typeof input === 'string' ? parse(input, (variable) => `$${variable}`) : input;
    const texts = Array.isArray(items) ? items.map((item) => item?.pattern ?? item) : undefined;
    return texts?.every((item) => typeof item === 'string') ? texts : undefined;
  },
  schema: names.schema,
};

export const lineRanges: ValueKind<readonly LineRange[]> = {
  expected: 'lines and ranges such as 7,10-20',
  read(input) {
    const ranges = readItems(input)?.map(readLineRange);
    return ranges?.every((range) => range !== undefined) ? ranges : undefined;
  },
  schema(z) {
    const item = z.union([z.int().min(1), z.string()]);
    return z.union([item, z.array(item)]);
  },
  repeatable: true,
};

const SHARD = /^([1-9]\d{0,3})\/([1-9]\d{0,3})$/;

export const shard: ValueKind<Shard> = {
  expected: 'I/N with I from 1 to N, such as 1/4',
  read(input) {
    const [index, total] = (typeof input === 'string' && SHARD.exec(input)?.slice(1).map(Number)) || [];
    return index && total && index <= total ? { index, count: total } : undefined;
  },
  schema: (z) => z.string().regex(SHARD),
};

export function oneOf<const Choice extends string>(...choices: [Choice, ...Choice[]]): ValueKind<Choice> {
  return {
    expected: choices.join(' or '),
    read: (input) => choices.find((choice) => choice === input),
    schema: (z) => z.enum(choices),
    choices,
  };
}

/** Reads `7` or `10-20`. */
export function readLineRange(text: string): LineRange | undefined {
  const [, first, last = first] = /^(\d+)(?:-(\d+))?$/.exec(text) ?? [];
  const range = [Number(first), Number(last)] as const;
  return range[0] >= 1 && range[0] <= range[1] ? range : undefined;
}

/** Reads `10:5-20:8`. */
export function readSpan(text: string): Span | undefined {
  const [first = 0, from = 0, last = 0, to = 0] = /^(\d+):(\d+)-(\d+):(\d+)$/.exec(text)?.slice(1).map(Number) ?? [];
  return first >= 1 && first <= last ? { start: [first, from], end: [last, to] } : undefined;
}

export function readNumber(input: unknown, isAllowed: (value: number) => boolean): number | undefined {
  const value = typeof input === 'string' && input.trim() !== '' ? Number(input) : input;
  return typeof value === 'number' && Number.isFinite(value) && isAllowed(value) ? value : undefined;
}

const COMMA_OUTSIDE_BRACES = /,(?![^{]*\})/;

function readItems(input: unknown): string[] | undefined {
  if (Array.isArray(input) && input.length === 0) return [];
  const parts = [input].flat();
  if (!parts.every((part) => typeof part === 'string' || typeof part === 'number')) return undefined;
  const items = parts.flatMap((part) => String(part).split(COMMA_OUTSIDE_BRACES)).map((item) => item.trim());
  // An empty string is usually an unset shell variable, and must not quietly mean "everything".
  return items.some(Boolean) ? items.filter(Boolean) : undefined;
}
