// The project that the editor and the agent work on. Its tests miss a boundary, a sum, and all of one file.
import { createProject } from '../project.ts';

export const SOURCE = `export function isAdult(age) {
  return age >= 18;
}

export function total(price, tip) {
  return price + tip;
}
`;

export const TESTS = `import assert from 'node:assert/strict';
import { test } from 'node:test';
import { isAdult, total } from '../src/shop.js';

test('works', () => {
  assert.deepEqual([isAdult(30), isAdult(3), total(5, 0)], [true, false, 5]);
});
`;

export const BOUNDARY_TEST = `test('counts 18 as adult', () => assert.equal(isAdult(18), true));\n`;

export function createShop(files = {}) {
  return createProject(
    {
      'package.json': JSON.stringify({ type: 'module', scripts: { test: 'node --test' } }),
      'src/shop.js': SOURCE,
      'src/tax.js': 'export function taxed(n) {\n  return n - 20;\n}\n',
      'test/shop.test.js': TESTS,
      ...files,
    },
    { packages: {} },
  );
}
