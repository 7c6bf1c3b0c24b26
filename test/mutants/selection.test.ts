import { expect, test } from 'vitest';
import { selectOperators } from '../../src/mutants/selection.ts';

const operators = [{ id: 'x/a', strykerName: 'Alpha' }, { id: 'x/b' }, { id: 'y/c', tier: 'stronger' }];
const catalogue = { operators, toolSets: { stryker: { operators: [operators[0]], reaches: () => false } } };

test.each([
  [[], 'x/a x/b'],
  [['stronger'], 'x/a x/b y/c'],
  [['all', '-x'], 'y/c'],
  [['-ALPHA'], 'x/b'],
  [['Y/C', 'stryker'], 'x/a y/c'],
  [['defaults', '-stryker', 'java'], 'x/b'],
])('%j selects %s', (words, ids) => {
  expect([...selectOperators(catalogue, words).keys()].map(({ id }) => id).join(' ')).toBe(ids);
});

test.each([
  [['stryker'], false],
  [['stryker', 'x/a'], true],
  [['x/a', 'stryker'], true],
])('%j reaches past the other tool: %s', (words, reaches) => {
  expect(selectOperators(catalogue, words).get(operators[0])({})).toBe(reaches);
});
