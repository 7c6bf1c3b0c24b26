// Reads a rules file, which describes operators on calls as data.
import { UserError } from '../errors.ts';
import { isOperatorId, type Tier } from './operator.ts';
import { didYouMean } from './spelling.ts';

export type Rewrite =
  | { kind: 'remove' }
  | { kind: 'rename'; renames: readonly { from: string; to: string }[] }
  /** `parameters` are as a JVM descriptor has them, and pick the overload. */
  | { kind: 'call'; method: string; parameters: readonly string[]; arguments: readonly string[] };

export interface Rule {
  id: string;
  /** Where it is written, for messages. */
  place: string;
  /** Every language, if the rule names none. */
  language: string | undefined;
  explanation: string;
  owners: readonly string[];
  methods: readonly string[];
  /** The JVM descriptors of the overloads that it is for; all of them if there are none. */
  descriptors: readonly string[];
  rewrite: Rewrite;
  /** How a `call` rewrite reads, for its label. */
  source: string | undefined;
  tier: Tier;
  /** By field: `headline`, `help`, `changed`, and the versions for one method, such as `headline.sort`. */
  wordings: ReadonlyMap<string, string>;
}

/** Says where a rule, or one of its fields, is written: a file's name, with the line if that is known. */
export type RuleLocator = (index?: number, field?: string) => string;

type Complain = (field: string, problem: string) => never;

const FIELDS = 'id explanation owners methods rewrite headline help changed source tier language descriptors'.split(
  ' ',
);
/** Mutastic's later versions have a third tier, which is opt-in as `stronger` is. */
const TIERS: Record<string, Tier> = { defaults: 'defaults', stronger: 'stronger', extended: 'stronger' };
const PLACEHOLDERS = ['name', 'to', 'method'];

/** Checks the parsed content of a rules file. */
export function readRules(data: unknown, where: RuleLocator, languages: readonly string[] = []): Rule[] {
  if (!Array.isArray(data)) throw new UserError(`${where()}: a rules file is a list. Start each rule with "- id:".`);
  const ids = new Set<string>();
  return data.map((item: unknown, index) => {
    const complain: Complain = (field, problem) => {
      throw new UserError(`${where(index, field)}: "${field}" of rule ${index + 1} ${problem}`);
    };
    const fields = new Map(typeof item === 'object' && item ? Object.entries(item) : []);
    const rule = { ...readRule(fields, complain), place: where(index, 'id') };
    if (rule.language !== undefined && !languages.includes(rule.language)) {
      complain('language', `must be one of ${languages.join(', ')}.`);
    }
    if (ids.has(rule.id)) complain('id', `repeats "${rule.id}". Give each rule its own.`);
    ids.add(rule.id);
    return rule;
  });
}

function readRule(fields: ReadonlyMap<string, unknown>, complain: Complain): Omit<Rule, 'place'> {
  const text = (field: string): string => {
    const value = fields.get(field);
    if (typeof value === 'string' && value.trim() !== '') return value.trim();
    return complain(field, value === undefined ? 'is missing. Add it.' : 'must be some text.');
  };
  const names = (field: string): string[] => {
    const value = fields.get(field);
    const isList = Array.isArray(value) && value.length > 0 && value.every((name) => typeof name === 'string');
    const items = splitList(isList ? value.join(',') : text(field));
    const isSound = items.length > 0 && items.every((name) => !/\s/.test(name));
    return isSound ? items : complain(field, 'must be names, as a list or separated by commas.');
  };

  for (const field of fields.keys()) {
    if (FIELDS.includes(field) || /^(?:headline|help)\../.test(field)) continue;
    complain(field, `is not a field.${didYouMean(field, FIELDS) || ` The fields are ${FIELDS.join(', ')}.`}`);
  }
  const id = text('id');
  if (!isOperatorId(id)) complain('id', 'must be namespace/name, in lower case.');
  const tier = fields.has('tier') ? text('tier') : 'defaults';
  if (!Object.hasOwn(TIERS, tier)) complain('tier', 'must be "defaults" or "stronger".');
  const methods = names('methods');
  const worded = new Set(['headline', 'help', ...[...fields.keys()].filter((field) => /^changed$|\./.test(field))]);
  return {
    id,
    explanation: text('explanation'),
    owners: names('owners'),
    methods,
    descriptors: fields.has('descriptors') ? names('descriptors') : [],
    language: fields.has('language') ? text('language').toLowerCase() : undefined,
    rewrite: readRewrite(text('rewrite'), methods, complain),
    source: fields.has('source') ? text('source') : undefined,
    tier: TIERS[tier]!,
    wordings: new Map([...worded].map((field) => [field, checkWording(field, text(field), methods, complain)])),
  };
}

function readRewrite(text: string, methods: readonly string[], complain: Complain): Rewrite {
  if (text === 'remove') return { kind: 'remove' };

  const [, method, parameters = '', values = ''] = /^call\s+([^\s(]+)\(([^)]*)\)(?:\s+with\s+(.+))?$/s.exec(text) ?? [];
  if (method !== undefined) {
    const types = parameters.match(/\[*(?:[BCDFIJSZ]|L[^;]+;)/g) ?? [];
    if (types.join('') !== parameters) {
      complain('rewrite', `has (${parameters}). Write JVM types there, such as J or Ljava/lang/String;, or nothing.`);
    }
    const given = splitList(values);
    if (types.length > 0 && types.length !== given.length) {
      complain('rewrite', `has ${types.length} parameter types and ${given.length} after "with". Give one for each.`);
    }
    return { kind: 'call', method, parameters: types, arguments: given };
  }

  const [, pairs] = /^rename\s+(.+)$/s.exec(text) ?? [];
  if (pairs === undefined) complain('rewrite', 'must be "remove", "rename a->b" or "call name(TYPES) with A, B".');
  const renames = splitList(pairs).map((pair) => {
    const [, from, to] = /^(\S+?)\s*->\s*(\S+)$/.exec(pair) ?? [];
    if (from === undefined || to === undefined) complain('rewrite', `has "${pair}". Write each rename as a->b.`);
    if (!methods.includes(from)) complain('rewrite', `renames "${from}". Add that to "methods".`);
    return { from, to };
  });
  return { kind: 'rename', renames };
}

function checkWording(field: string, wording: string, methods: readonly string[], complain: Complain): string {
  const [, method] = field.split('.');
  if (method !== undefined && !methods.includes(method)) {
    complain(field, `is for a method that "methods" does not list.${didYouMean(method, methods)}`);
  }
  for (const [, name = ''] of wording.matchAll(/\{([\w-]+)\}/g)) {
    if (!PLACEHOLDERS.includes(name)) complain(field, `has {${name}}. The placeholders are {name}, {to} and {method}.`);
  }
  return wording;
}

/** Splits at the commas that are outside quotes and brackets. */
function splitList(text: string): string[] {
  const items = text.match(/(?:"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|\[[^[\]]*\]|\{[^{}]*\}|\([^()]*\)|[^,])+/g) ?? [];
  return items.map((item) => item.trim()).filter((item) => item !== '');
}
