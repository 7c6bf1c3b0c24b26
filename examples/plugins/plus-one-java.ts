import { defineOperator } from 'allele/plugin';

export default defineOperator({
  id: 'acme/constant-plus-one',
  language: 'java',
  explanation: 'Adds one to a whole number. Tests miss it when they accept a range of results.',
  example: { before: 'retry(3)', after: 'retry(4)' },
  kinds: ['Literal'],
  changes: ({ type, name }) =>
    type?.name === 'int' ? [{ label: 'plus one', replacement: `${Number(name) + 1}` }] : [],
  words: ({ definition }) => ({
    changed: 'one more',
    headline: `no test tells this number in ${definition} from the next`,
    help: 'test at the number itself, and assert the result',
  }),
});
