// The operators on constants.
import { type JavaOperator, SAME_TYPE } from '../change.ts';
import { Precedence } from '../fit.ts';
import { constantAround, mustVary } from '../roles.ts';
import { closest, type JavaSite } from '../sites.ts';

/** An array with more elements than this is data. */
const LARGEST_TABLE = 32;

const SUFFIXES: Readonly<Record<string, string>> = {
  INT_LITERAL: '',
  LONG_LITERAL: 'L',
  FLOAT_LITERAL: 'f',
  DOUBLE_LITERAL: 'd',
};
const LARGEST: Readonly<Record<string, string>> = { INT_LITERAL: '2147483647', LONG_LITERAL: '9223372036854775807' };

function isOpen(site: JavaSite): boolean {
  const isInTable = closest(site, ({ kind, children }) => kind === 'NewArray' && children.length > LARGEST_TABLE);
  return !isInTable && !mustVary(constantAround(site)) && site.member?.name !== 'serialVersionUID';
}

function nextNumber({ variant, name }: JavaSite): string | undefined {
  if (variant in LARGEST) return String(BigInt(name) + (name === LARGEST[variant] ? -1n : 1n));
  const value = Number(name);
  return Math.abs(value) < 1e6 ? String(value + 1) : '0';
}

export const number: JavaOperator = {
  id: 'java/number',
  tier: 'stronger',
  explanation: 'Adds one to a number. Tests miss it when they check only roughly.',
  example: { before: '10', after: '11' },
  kinds: ['Literal'],
  changes(site) {
    if (!(site.variant in SUFFIXES) || !isOpen(site)) return [];
    const replacement = nextNumber(site) + SUFFIXES[site.variant]!;
    const precedence = replacement.startsWith('-') ? Precedence.unary : Precedence.primary;
    return [{ label: `${site.name} -> ${replacement}`, replacement, precedence, shape: SAME_TYPE }];
  },
  words: ({ label, definition }) => ({
    changed: label,
    headline: `no test depends on this exact number in ${definition}`,
    help: 'assert the exact result, or test at the number itself',
  }),
};

export const string: JavaOperator = {
  id: 'java/string',
  tier: 'stronger',
  explanation: 'Empties a string, or fills an empty one. Tests miss it when they never compare the text.',
  example: { before: '"a"', after: '""' },
  kinds: ['Literal'],
  changes(site) {
    if (site.variant !== 'STRING_LITERAL' || !isOpen(site)) return [];
    const [label, replacement] = site.name === '' ? ['filled', '"Allele was here"'] : ['emptied', '""'];
    return [{ label, replacement, precedence: Precedence.primary, shape: SAME_TYPE }];
  },
  words: ({ label, definition }) => ({
    changed: `string ${label}`,
    headline: `no test checks this text in ${definition}`,
    help: 'assert on a value that has the text in it',
  }),
};

export const boolean: JavaOperator = {
  id: 'java/boolean',
  tier: 'stronger',
  explanation: 'Swaps true with false. Tests miss it when nothing that they assert depends on it.',
  example: { before: 'true', after: 'false' },
  kinds: ['Literal'],
  changes(site) {
    if (site.variant !== 'BOOLEAN_LITERAL' || !isOpen(site)) return [];
    const replacement = String(site.name !== 'true');
    return [{ label: `${site.name} -> ${replacement}`, replacement, precedence: Precedence.primary, shape: SAME_TYPE }];
  },
  words: ({ label, definition }) => ({
    changed: label,
    headline: `no test depends on this value in ${definition}`,
    help: 'assert on something that it decides',
  }),
};
