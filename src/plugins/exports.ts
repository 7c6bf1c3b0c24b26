// Checks what a code plugin exports and answers, so that its mistakes are told as its own.
import { inspect } from 'node:util';
import { UserError } from '../errors.ts';
import { languageNames } from '../languages/index.ts';
import { type Change, isOperatorId, type Words } from '../mutants/operator.ts';
import type { Plugin } from '../mutants/plugins.ts';
import { didYouMean } from '../mutants/spelling.ts';

export type Exported = Pick<Plugin, 'operators' | 'filters'>;
type Origin = Pick<Plugin, 'name' | 'file'>;
/** For each field: whether a value will do, and what completes "must be …". */
type Shape = Record<string, readonly [fits: (value: unknown) => boolean, expected: string]>;

const isText = (value: unknown): value is string => typeof value === 'string' && value !== '';
const isObject = (value: unknown): value is Record<string, unknown> => typeof value === 'object' && value !== null;
const TEXT: Shape[string] = [isText, 'some text'];
const FUNCTION: Shape[string] = [(value) => typeof value === 'function', 'a function'];
const optional = ([fits, expected]: Shape[string]): Shape[string] => [(value) => !value || fits(value), expected];
const oneOf = (words: readonly unknown[]): Shape[string] => [
  (value) => words.includes(value),
  words.map((word) => `"${word}"`).join(' or '),
];

const OPERATOR: Shape = {
  id: [(id) => isText(id) && isOperatorId(id), 'namespace/name, in lower case'],
  language: oneOf(languageNames),
  explanation: TEXT,
  example: [(value) => isObject(value) && isText(value.before) && typeof value.after === 'string', '{ before, after }'],
  tier: optional(oneOf(['defaults', 'stronger'])),
  kinds: optional([(kinds) => Array.isArray(kinds) && kinds.every(isText), 'a list of names']),
  changes: FUNCTION,
  words: FUNCTION,
};
const FILTER: Shape = {
  name: [(name) => isText(name) && /^(?!defaults$)\w[^\s,]*$/i.test(name), 'one word, such as acme/metrics'],
  language: optional(oneOf(languageNames)),
  reason: TEXT,
  status: optional(oneOf(['Ignored', 'CompileError'])),
  rejects: FUNCTION,
};
const CHANGE: Shape = {
  label: TEXT,
  replacement: [(value) => typeof value === 'string', 'source text'],
  equivalent: optional(TEXT),
  unviable: optional(TEXT),
};
const WORDS: Shape = { changed: TEXT, headline: TEXT, help: TEXT };

/** Any export counts that is an operator, a filter, or a list of them. */
export function readExports(origin: Origin, module: unknown): Exported {
  const has = (value: unknown, ...keys: string[]): boolean => isObject(value) && keys.some((key) => key in value);
  const within = (value: unknown): unknown[] => [value, ...(isObject(value) ? Object.values(value).flat() : [])];
  const values = [...new Set([module, isObject(module) && module.default].flatMap(within))];
  const operators = values.filter((value) => has(value, 'changes', 'explanation'));
  const filters = values.filter((value) => has(value, 'rejects', 'reason'));
  if (operators.length + filters.length === 0) {
    throw new UserError(
      `The plugin ${origin.name} exports no operator or filter. Export what defineOperator or defineFilter gives.`,
    );
  }
  return {
    operators: operators.map((operator) => guardOperator(origin, operator)),
    filters: filters.map((filter) => guardFilter(origin, filter)),
  };
}

function guardOperator(origin: Origin, value: unknown): Exported['operators'][number] {
  const operator = checked<Exported['operators'][number]>(origin, value, OPERATOR, 'an operator');
  const { id } = operator;
  return {
    ...operator,
    changes(site) {
      const changes: unknown = attempt(origin, id, () => operator.changes(site) ?? []);
      if (!Array.isArray(changes)) throw misfit(origin, `what "changes" of ${id} gives`, 'a list', changes);
      return changes.map((change) => checked<Change>(origin, change, CHANGE, `a change by ${id}`));
    },
    words(mutant) {
      const words = attempt(origin, `the words of ${id}`, () => operator.words(mutant));
      return checked<Words>(origin, words, WORDS, `the words of ${id}`);
    },
  };
}

function guardFilter(origin: Origin, value: unknown): Exported['filters'][number] {
  const filter = checked<Exported['filters'][number]>(origin, value, FILTER, 'a filter');
  return {
    ...filter,
    rejects(site, mutant) {
      const answer: unknown = attempt(origin, filter.name, () => filter.rejects(site, { ...mutant }));
      if (!answer || answer === true || isText(answer)) return (answer as boolean | string) || false;
      throw misfit(origin, `what "rejects" of ${filter.name} gives`, 'true, false or a reason', answer);
    },
  };
}

function checked<Value>(origin: Origin, value: unknown, shape: Shape, subject: string): Value {
  const fields = Object.keys(shape);
  if (!isObject(value)) throw misfit(origin, subject, `{ ${fields.join(', ')} }`, value);
  for (const field of Object.keys(value).filter((key) => !fields.includes(key))) {
    const advice = didYouMean(field, fields) || ` The fields are ${fields.join(', ')}.`;
    throw new UserError(`In the plugin ${origin.name}, "${field}" is not a field of ${subject}.${advice}`);
  }
  for (const [field, [fits, expected]] of Object.entries(shape)) {
    if (!fits(value[field])) throw misfit(origin, `"${field}" of ${subject}`, expected, value[field]);
  }
  return value as Value;
}

function misfit({ name }: Origin, subject: string, expected: string, value: unknown): UserError {
  const shown = inspect(value, { depth: 0, breakLength: Infinity });
  return new UserError(`In the plugin ${name}, ${subject} must be ${expected}, not ${shown}.`);
}

function attempt<Result>(origin: Origin, subject: string, call: () => Result): Result {
  try {
    return call();
  } catch (error) {
    throw blame(origin, `threw in ${subject}`, error);
  }
}

/** Names the line of the plugin's own file, where the stack has one. */
export function blame({ name, file }: Origin, what: string, error: unknown): UserError {
  const stack = error instanceof Error ? (error.stack ?? '') : '';
  const [line = ''] = /^:\d+/.exec(stack.split(file)[1] ?? '') ?? [];
  const message = String(error)
    .replace(/\s*Require stack:[^]*/, '')
    .replace(/^Error: (?=\w+Error)/, '');
  return new UserError(`The plugin ${name}${line} ${what}: ${message}`, { cause: error });
}
