// Hands Stryker's options to the rows of the table, and remembers which of them were put to use.
import { isRecord } from '../../is-record.ts';
import { readValue } from '../options.ts';
import type { ValueKind } from '../values.ts';

export interface StrykerOptions {
  /** By dotted name, such as `thresholds.break`. */
  values: ReadonlyMap<string, unknown>;
  /** How a message should point at one. */
  nameOf(key: string): string;
}

export interface Reader {
  root: string;
  /** An option's value, checked. Asking for it counts as giving it an effect. */
  take<Value>(key: string, kind: ValueKind<Value>): Value | undefined;
  /** Names an option, or a part of one, among those that have no effect. */
  pass(what: string): void;
  notice(text: string): void;
  nameOf(key: string): string;
}

/** Nothing that Stryker reads lies deeper than one level, but for objects that it passes on whole. */
export function flatten(content: Record<string, unknown>): [string, unknown][] {
  return Object.entries(content)
    .flatMap(([key, value]): [string, unknown][] =>
      isRecord(value) ? Object.entries(value).map(([inner, each]) => [`${key}.${inner}`, each]) : [[key, value]],
    )
    .filter(([key, value]) => value != null && !/^\$schema$|_comment$/.test(key));
}

export function openReader(root: string, { values, nameOf }: StrykerOptions) {
  const untouched = new Set(values.keys());
  const passed = new Set<string>();
  const notices: string[] = [];
  const reader: Reader = {
    root,
    nameOf,
    take(key, kind) {
      untouched.delete(key);
      const inner = [...values.keys()].find((other) => other.startsWith(`${key}.`));
      const input = inner ? { [inner.slice(key.length + 1)]: values.get(inner) } : values.get(key);
      return input === undefined ? undefined : readValue(kind, input, nameOf(key));
    },
    pass: (what) => void passed.add(what),
    notice: (text) => void notices.push(text),
  };
  return { reader, notices, withoutEffect: (): string[] => [...untouched, ...passed] };
}

export const strings: ValueKind<readonly string[]> = {
  expected: 'a list of strings',
  read: (input) => (Array.isArray(input) && input.every((item) => typeof item === 'string') ? input : undefined),
  schema: (z) => z.array(z.string()),
};

export const record: ValueKind<Record<string, unknown>> = {
  expected: 'an object',
  read: (input) => (isRecord(input) ? input : undefined),
  schema: (z) => z.looseObject({}),
};
