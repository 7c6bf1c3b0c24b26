// A small project as data, the edits that people make to one, and its files under each runner.
import * as fc from 'fast-check';
import { BALLAST } from '../verdicts.ts';

interface Rule {
  name: string;
  bound: number;
  bonus: number;
  capped: boolean;
}

interface Check {
  file: string;
  name: string;
  rule: string;
  /** Without one, the test reads its input from the fixture. */
  input?: number;
  /** A `strict` test asserts only while the runner's config loads the set-up file. */
  strength: 'exact' | 'weak' | 'strict';
}

export interface Shop {
  floor: number;
  cap: number;
  rules: Rule[];
  checks: Check[];
  fixture: number;
  isStrict: boolean;
  tolerance: number;
  remarks: number;
}

export const firstShop = (): Shop => ({
  floor: 2,
  cap: 12,
  rules: [
    { name: 'fee', bound: 5, bonus: 3, capped: true },
    { name: 'tax', bound: 7, bonus: 1, capped: false },
    { name: 'tip', bound: 4, bonus: 2, capped: true },
  ],
  checks: [
    { file: 'one', name: 'a', rule: 'fee', input: 10, strength: 'exact' },
    { file: 'one', name: 'b', rule: 'fee', input: 1, strength: 'strict' },
    { file: 'one', name: 'c', rule: 'tax', strength: 'exact' },
    { file: 'two', name: 'd', rule: 'tax', input: 3, strength: 'exact' },
    { file: 'two', name: 'e', rule: 'fee', input: 5, strength: 'exact' },
  ],
  fixture: 8,
  isStrict: true,
  tolerance: 0,
  remarks: 0,
});

/** `roll(n)` gives a number below `n`. */
type Edit = (shop: Shop, roll: (sides: number) => number) => void;

const another = (value: number, rolled: number): number => (value + 1 + rolled) % 14;

export const edits: Record<string, Edit> = {
  source({ rules }, roll) {
    const rule = rules[roll(rules.length)]!;
    rule.bound = another(rule.bound, roll(12));
  },
  'new call'({ rules }, roll) {
    const rule = rules[roll(rules.length)]!;
    rule.capped = !rule.capped;
  },
  helper: (shop, roll) => void (shop.cap = another(shop.cap, roll(12))),
  constant: (shop, roll) => void (shop.floor = another(shop.floor, roll(12))),
  'comment and move'(shop) {
    shop.remarks++;
    shop.rules.reverse();
  },
  'test added'({ checks, rules }, roll) {
    const file = ['one', 'two', 'three'][roll(3)]!;
    checks.push({ file, name: `n${roll(1e6)}`, rule: rules[roll(3)]!.name, input: roll(14), strength: 'exact' });
  },
  'test weakened': ({ checks }, roll) => void (checks[roll(checks.length)]!.strength = 'weak'),
  'test deleted': ({ checks }, roll) => void checks.splice(roll(checks.length), checks.length > 2 ? 1 : 0),
  'test renamed': ({ checks }, roll) => void (checks[roll(checks.length)]!.name += '!'),
  'test file renamed'({ checks }, roll) {
    const { file } = checks[roll(checks.length)]!;
    for (const check of checks) if (check.file === file) check.file += 'x';
  },
  "tests' helper": (shop) => void (shop.tolerance = 3 - shop.tolerance),
  fixture: (shop, roll) => void (shop.fixture = another(shop.fixture, roll(12))),
  config: (shop) => void (shop.isStrict = !shop.isStrict),
};

/** Each kind of edit once, in an order that the seed decides, each with the shop that it leaves. */
export async function history(seed: number): Promise<[string, Shop][]> {
  const kinds = Object.keys(edits);
  const [order] = await fc.sample(fc.shuffledSubarray(kinds, { minLength: kinds.length }), { seed, numRuns: 1 });
  const dice = await fc.sample(fc.noBias(fc.nat()), { seed, numRuns: kinds.length * 4 });
  const shop = firstShop();
  return order!.map((kind) => {
    edits[kind]!(shop, (sides) => dice.pop()! % sides);
    return [kind, structuredClone(shop)];
  });
}

function valueOf({ rules, floor, cap }: Shop, name: string, n: number): number {
  const { bound, bonus, capped } = rules.find((rule) => rule.name === name)!;
  return n >= bound ? Math.min(n + bonus, capped ? cap : Infinity) : n < floor ? 0 : 1;
}

const CONFIGS = {
  vitest: (setUp: string[]) => ({
    'vitest.config.mjs': `export default { test: { globals: true, setupFiles: ${JSON.stringify(setUp)} } };`,
  }),
  jest: (setUp: string[]) => ({ 'jest.config.json': JSON.stringify({ transform: {}, setupFiles: setUp }) }),
  mocha: (setUp: string[]) => ({ '.mocharc.json': JSON.stringify({ spec: 'test/*.test.js', require: setUp[0] }) }),
};

export function filesOf(shop: Shop, runner: keyof typeof CONFIGS): Record<string, string> {
  const isModule = runner === 'vitest';
  const take = (names: string, from: string): string =>
    isModule ? `import { ${names} } from '${from}';\n` : `const { ${names} } = require('${from}');\n`;
  const give = (names: string): string => (isModule ? `export { ${names} };\n` : `module.exports = { ${names} };\n`);
  const rule = ({ name, bound, bonus, capped }: Rule): string =>
    `function ${name}(n) {\n  if (n >= ${bound}) return ${capped ? 'clamp' : ''}(n + ${bonus});\n  return n < FLOOR ? 0 : 1;\n}\n`;
  const check = ({ name, rule: called, input, strength }: Check): string => {
    const actual = `${called}(${input ?? 'fixture().input'})`;
    const expected = input === undefined ? 'fixture().' + called : valueOf(shop, called, input);
    const condition = { exact: 'true', weak: 'false', strict: 'globalThis.isStrict' }[strength];
    return `it('${name}', () => { const got = ${actual}; if (${condition}) near(got, ${expected}); });\n`;
  };
  const testFile = (file: string): [string, string] => [
    `test/${file}.test.js`,
    take('fee, tax, tip', '../src/rules.js') +
      take('fixture, near', './support.js') +
      shop.checks
        .filter((each) => each.file === file)
        .map(check)
        .join('') +
      BALLAST,
  ];
  const answers = Object.fromEntries(
    shop.rules.map(({ name }) => [name, valueOf(shop, name, shop.fixture)]).toSorted(),
  );

  return {
    'package.json': JSON.stringify({ type: isModule ? 'module' : 'commonjs', scripts: { test: runner } }),
    ...CONFIGS[runner](shop.isStrict ? ['./test/strict.js'] : []),
    'src/limits.js': `const FLOOR = ${shop.floor} * 1;\n${give('FLOOR')}`,
    'src/clamp.js': `function clamp(n) {\n  return n > ${shop.cap} ? ${shop.cap} : n;\n}\n${give('clamp')}`,
    'src/rules.js':
      '// A remark.\n'.repeat(shop.remarks) +
      take('clamp', './clamp.js') +
      take('FLOOR', './limits.js') +
      shop.rules.map(rule).join('') +
      give('fee, tax, tip'),
    'test/strict.js': 'globalThis.isStrict = true;\n',
    'test/case.json': JSON.stringify({ input: shop.fixture, ...answers }),
    'test/support.js':
      take('readFileSync', 'node:fs') +
      `const fixture = () => JSON.parse(readFileSync('test/case.json', 'utf8'));\n` +
      `function near(a, b) { if (!(Math.abs(a - b) <= ${shop.tolerance})) throw new Error('far'); }\n` +
      give('fixture, near'),
    ...Object.fromEntries([...new Set(shop.checks.map(({ file }) => file))].map(testFile)),
  };
}
