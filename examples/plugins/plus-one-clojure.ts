import { defineOperator } from 'allele/plugin';

export default defineOperator({
  id: 'acme/constant-plus-one',
  language: 'clojure',
  explanation: 'Adds one to a whole number. Tests miss it when they accept a range of results.',
  example: { before: '(retry 3)', after: '(retry 4)' },
  kinds: ['number'],
  changes: ({ form: { text } }) =>
    /^-?(?:0|[1-9]\d*)$/.test(text) ? [{ label: 'plus one', replacement: `${BigInt(text) + 1n}` }] : [],
  words: ({ definition }) => ({
    changed: 'one more',
    headline: `no test tells this number in ${definition} from the next`,
    help: 'test at the number itself, and assert the result',
  }),
});
