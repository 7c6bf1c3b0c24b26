import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { createProject } from '../project.ts';
import { roundTrip } from './round-trip.ts';

const manifest = (script: string, type = 'module') => JSON.stringify({ type, scripts: { test: script } });
const from = (toolchain: string, name: string) => ({
  packages: { [name]: `../test/toolchains/${toolchain}/node_modules/${name}` },
});

test('a boundary, a sum and a condition each get a test that kills them, in TypeScript with Vitest', async () => {
  const project = createProject({
    'src/shop.ts': `export function discount(total: number): number {
  return total >= 100 ? 10 : 0;
}
export const price = (each: number, count: number): number => each * count;
export function fee(items: { grams: number }[]): number {
  const weight = items.reduce((sum, item) => sum + item.grams, 0) * 3;
  if (weight > 7413) return 9;
  return 4;
}
`,
    'src/postcode.ts':
      'export async function check(code: string) {\n  if (code.length < 5) throw new Error("too short");\n  return code;\n}\n',
    'test/shop.test.ts': `import { expect, it } from "vitest";
import { discount, fee, price } from "../src/shop.js";

it("works", () => {
    expect([discount(50), discount(150), price(7, 1), fee([{ grams: 20 }])]).toEqual([0, 10, 7, 4]);
});
`,
  });
  const { cards, stdout, left } = await roundTrip(project);
  expect(cards['total >= 100 -> total > 100'].headline).toBe('no test calls discount() with total equal to 100');
  expect(cards['each * count -> each / count'].headline).toBe('no test calls price() with count other than 1');
  expect(cards['weight > 7413 -> false'].help).toBe('have weight equal to 7414 in fee(), and assert the result');
  expect(left).toEqual([]);
  expect(stdout).toContain("pins today's behaviour");
  expect(project.read('test/shop.test.ts')).toContain(`
it("discount(100) gives 10", () => {
    // Pins today's behaviour: check that it is what you want.
    expect(discount(100)).toBe(10);
});
`);
  expect(project.read('test/shop.test.ts')).toContain('fee([{ grams: 2471 }])');
  expect(project.read('test/postcode.test.ts')).toMatch(
    /^import \{ expect, it \} from "vitest";\nimport \{ check \} from "..\/src\/postcode.js";\n[^]*await expect\(check\(.*\)\).rejects.toThrow\("too short"\)/,
  );
});

test("objects are built as the tests build them, and a file keeps its marks and line ends, with Node's runner", async () => {
  const tests = `\uFEFFconst assert = require('node:assert')
const { test } = require('node:test')
const { Cart } = require('../src/cart')

test('adds', () => {
  const cart = new Cart(3)
  cart.add('hat')
  assert.equal(cart.isFull(), false)
})
`.replaceAll('\n', '\r\n');
  const project = createProject(
    {
      'package.json': manifest('node --test', 'commonjs'),
      'src/cart.js': `class Cart {
  constructor(most) { this.most = most; this.items = []; }
  add(item) { this.items.push(item); }
  isFull() { return this.items.length >= this.most; }
}
module.exports = { Cart };
`,
      'test/cart.test.js': tests,
    },
    { packages: {} },
  );
  expect((await roundTrip(project)).left).toEqual([]);
  const written = project.read('test/cart.test.js');
  expect(written.startsWith(tests)).toBe(true);
  expect(written).not.toMatch(/[^\r]\n|;/);
});

test.each([
  [
    'jest',
    from('jest-30', 'jest'),
    '',
    'expect(isAdult(18)).toBe(true)',
    'expect([isAdult(3), isAdult(30)]).toEqual([false, true])',
  ],
  [
    'mocha',
    from('mocha-11', 'mocha'),
    "const assert = require('assert');",
    'assert.strictEqual(isAdult(18), true)',
    'assert(!isAdult(3) && isAdult(30))',
  ],
])(
  'with %s, one mutant gets its test, and the project stays as it is',
  async (runner, options, imports, expected, check) => {
    const tests = `${imports}const isAdult = require('../src/age');\nit('works', () => { ${check}; });\n`;
    const project = createProject(
      {
        'package.json': manifest(runner, 'commonjs'),
        'src/age.js': 'module.exports = (age) => age >= 18;\n',
        'test/age.test.js': tests,
      },
      options,
    );
    const [, id] = /Survived \S+ (\S+):/.exec((await project.allele()).stdout);
    const { status, stdout } = await project.allele('suggest', id);
    expect(status).toBe(0);
    expect(stdout).toContain(expected);
    expect(stdout).toContain('Proved 1 test, for 1 of 1 survivor.');
    expect(project.read('test/age.test.js')).toBe(tests);
  },
);

test('nothing is shown that is unsteady, secret or unproven, and no made-up call leaves the process', async () => {
  const project = createProject(
    {
      'package.json': manifest('node --test'),
      'src/odd.js': `import fs from 'node:fs';
export const roll = (n) => (n > 5 ? Math.random() : 0);
export const token = (n) => (n > 6 ? process.env.TOKEN : 0);
export const spin = (n) => { while (n > 7); return 0; };
export function mark(n) {
  if (n > 8) fs.writeFileSync(process.env.MARK, 'made');
  return n > 8;
}
export const rate = (n) => (n > 9 ? globalThis.rate : 0);
export const plain = (n) => n > 10;
`,
      'test/odd.test.js': `import assert from 'node:assert';
import { beforeEach, test } from 'node:test';
import * as odd from '../src/odd.js';
globalThis.rate = 1;
beforeEach(() => { globalThis.rate = 2; });
test('works', () => { for (const each of Object.values(odd)) assert.ok(!each(1)); });
`,
    },
    { packages: {} },
  );
  const env = { TOKEN: 'hunter2-token', MARK: path.join(project.root, '../mark') };
  const tests = project.read('test/odd.test.js');
  await project.start(['--operators', 'js/ternary,js/condition'], { env }).finished;
  fs.rmSync(env.MARK, { force: true });
  const { stdout } = await project.start(['suggest', '--write', '--time-limit', '4'], { env }).finished;
  expect(
    project
      .read('test/odd.test.js')
      .slice(tests.length)
      .match(/(?<=Equal\()odd\.\w+/g),
  ).toEqual(['odd.plain']);
  expect(stdout).toContain('No test was found for these.');
  expect(stdout).not.toContain('hunter2');
  expect(fs.existsSync(env.MARK)).toBe(false);
});
