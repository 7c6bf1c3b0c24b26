// The operators that change a literal value.
import type { Words } from '../../../mutants/operator.ts';
import type { Mutant } from '../../../mutants/mutant.ts';
import type { ClojureOperator } from './swaps.ts';

function words({ label, definition, replacement }: Mutant): Words {
  return {
    changed: `\`${replacement}\` in place of \`${label}\``,
    headline: `no test needs \`${label}\` in ${definition} to be just that`,
    help: 'assert a result that depends on this value',
  };
}

const becomes = (text: string, replacement: string) => [{ label: text.slice(0, 40), replacement }];

export const boolean: ClojureOperator = {
  id: 'clojure/boolean',
  explanation: 'Swaps true with false. Tests miss it when nothing that they check depends on the value.',
  example: { before: '{:a true}', after: '{:a false}' },
  kinds: ['boolean'],
  changes: ({ form: { text } }) => becomes(text, String(text === 'false')),
  words,
};

export const constant: ClojureOperator = {
  id: 'clojure/constant',
  explanation: 'Swaps 0 with 1. Tests miss it when they allow a result to be off by one.',
  example: { before: '(nth a 0)', after: '(nth a 1)' },
  kinds: ['number'],
  changes: ({ form: { text } }) => (/^[01]$/.test(text) ? becomes(text, text === '0' ? '1' : '0') : []),
  words,
};

export const number: ClojureOperator = {
  id: 'clojure/number',
  tier: 'stronger',
  explanation: 'Adds one to a whole number other than 0 and 1. Tests miss it when they never use that very number.',
  example: { before: '(f 10)', after: '(f 11)' },
  kinds: ['number'],
  changes: ({ form: { text } }) =>
    /^(?!1$)-?[1-9]\d{0,14}$/.test(text) ? becomes(text, String(Number(text) + 1)) : [],
  words,
};

export const string: ClojureOperator = {
  id: 'clojure/string',
  tier: 'stronger',
  explanation: 'Empties a string, or fills an empty one. Tests miss it when they do not check the text.',
  example: { before: '(f "text")', after: '(f "")' },
  kinds: ['string'],
  changes: ({ form: { text } }) => becomes(text.replaceAll(/\s+/g, ' '), text === '""' ? '"allele"' : '""'),
  words,
};
