import fs from 'node:fs';
import path from 'node:path';
import picocolors from 'picocolors';
import { expect, test } from 'vitest';
import { deckOf } from '../../src/cards/deck.ts';
import { secretTest } from '../../src/engine/secrets.ts';
import { runText } from '../../src/reports/write/text.ts';
import { createProject } from '../project.ts';

const NODE_TEST = JSON.stringify({ type: 'module', scripts: { test: 'node --test' } });
const withTests = (body: string) =>
  `import assert from 'node:assert';\nimport { test } from 'node:test';\nimport * as shop from '../src/shop.js';\n${body}\n`;
const project = (source: string, tests: Record<string, string>) =>
  createProject(
    {
      'package.json': NODE_TEST,
      'src/shop.js': source,
      ...Object.fromEntries(Object.entries(tests).map(([name, body]) => [`test/${name}.test.js`, withTests(body)])),
    },
    { packages: {} },
  );
const cardsIn = (report) =>
  Object.fromEntries([...deckOf(report).byId.values()].map((card) => [card.change.replacement, card]));

const DISCOUNT = 'export function discount(total) {\n  return total >= 100 ? 10 : 0;\n}\n';

test('cards name the gap, tell the causes apart, and fold', async () => {
  const shop = project(
    `${DISCOUNT}
const LIMIT = 5;
export const price = (each, count) => each * count;
export function fee(weight) {
  const grams = weight + 250;
  if (grams > LIMIT) return grams;
  throw new Error('too light');
}
export function track(log, name) {
  if (name !== '') log.push('sold ' + name);
}
export function refund(total) {
  if (total < 0) return 'nothing';
  return total - 1;
}
`,
    {
      shop: `test('discounts', () => assert.deepEqual([shop.discount(50), shop.discount(150)], [0, 10]));
        test('prices', () => assert.equal(shop.price(7, 1), 7));
        test('has a fee', () => assert.ok(shop.fee(1000)));
        test('tracks', () => shop.track([], 'hat'));`,
    },
  );
  const { report, stdout } = await shop.allele();
  const cards = cardsIn(report);

  expect(cards['total > 100']).toMatchObject({
    cause: 'same',
    headline: 'no test calls discount() with total equal to 100',
    values: [{ code: 'total', seen: ['50', '150'] }],
    tests: [{ file: 'test/shop.test.js', name: 'discounts' }],
  });
  expect(cards['each / count']).toMatchObject({
    cause: 'same',
    headline: 'no test calls price() with count other than 1',
  });
  expect(cards['grams >= LIMIT'].headline).toBe('no test has grams equal to LIMIT (5) in fee()');
  expect(cards['weight - 250']).toMatchObject({
    cause: 'unchecked',
    headline: 'no test checks the result of `weight + 250` in fee()',
    help: 'call fee() with weight equal to 1000, and assert the exact result',
  });

  const { survivors, untested } = deckOf(report);
  expect(survivors[0].headline).toBe('no test notices if track() does nothing at all');
  expect(survivors[0].folded.length).toBeGreaterThan(3);
  expect(survivors.find(({ change }) => change.replacement === 'true')).toMatchObject({
    cause: 'same',
    headline: 'no test has grams at most LIMIT (5) in fee()',
    help: 'have grams equal to 5 in fee(), and assert the result',
  });
  expect(untested.map(({ headline, lines }) => [headline, lines])).toEqual([
    ['no test calls refund()', [15, 18]],
    ["no test reaches `'too light'` in fee()", [10, 10]],
  ]);

  const terminal = runText(report, { interactive: true, columns: 80, colors: picocolors.createColors(false) });
  expect(terminal.match(/^Survived/gm)).toHaveLength(5);
  expect(terminal).toContain('1 more card: see them all with allele explain --all');
  for (const text of [terminal, stdout])
    expect(text).toContain('Lines not tested\n  src/shop.js:15-18 no test calls refund()');
});

test("evidence runs none of the project's code, and keeps secrets and long values out", async () => {
  const shop = project('export const isOdd = (a, b) => a === b || [a, b].length > 9;\n', {
    shop: `test('compares', () => {
      const trap = () => assert.fail('was called');
      const { proxy, revoke } = Proxy.revocable([], {});
      revoke();
      process.env.LOADED = 'from-dot-env';
      const values = [
        { get a() { trap(); }, toString: trap, toJSON: trap, [Symbol.toPrimitive]: trap },
        new Proxy([], { get: trap, getPrototypeOf: trap }), proxy, 'x'.repeat(5000),
      ];
      for (const value of values) assert.equal(shop.isOdd(value, 1), false);
      assert.equal(shop.isOdd('Bearer ' + process.env.TOKEN, process.env.LOADED), false);
      assert.equal(shop.isOdd(Number(process.env.PIN), 0), false);
    });`,
  });
  const { report, stdout } = await shop.start([], { env: { TOKEN: 'hunter2-token', PIN: '48213' } }).finished;
  const { values } = [...deckOf(report).byId.values()].find(({ change }) => change.original === 'a === b');
  expect(values).toEqual([
    { code: 'a', seen: ['{…}', `"${'x'.repeat(24)}…"`, '(hidden)'] },
    { code: 'b', seen: ['1', '(hidden)', '0'] },
  ]);

  const files = fs.readdirSync(path.join(shop.root, '.allele'), { recursive: true, withFileTypes: true });
  for (const file of files.filter((entry) => entry.isFile())) {
    const text = fs.readFileSync(path.join(file.parentPath, file.name), 'utf8');
    expect(text + stdout).not.toMatch(/hunter2|48213|from-dot-env/);
    if (!file.parentPath.includes(path.join('.allele', 'out'))) expect(text).not.toContain('xxxx');
  }
});

test.each([
  ['s3cret-password', true],
  ['a s3cret-password in a text', true],
  ['s3cret', true],
  ['ab', true],
  [8080, true],
  [1, false],
  ['abc', false],
  ['testing', false],
])('%j may come from the environment: %s', (value, expected) => {
  expect(secretTest(['s3cret-password', 'ab', '8080', '1', 'test'])(value)).toBe(expected);
});

test('a reused verdict keeps its card, and a changed test file changes only its own share', async () => {
  const shop = project(DISCOUNT, {
    low: `test('low', () => assert.equal(shop.discount(50), 0));`,
    high: `test('high', () => assert.equal(shop.discount(150), 10));`,
  });
  const cardNow = async () => cardsIn((await shop.allele()).report)['total > 100'];
  const first = await cardNow();
  expect(await cardNow()).toEqual(first);

  shop.write(
    'test/low.test.js',
    withTests(`test('edge', () => { shop.discount(100); assert.equal(shop.discount(1), 0); });`),
  );
  const edited = await cardNow();
  expect(edited).toMatchObject({
    cause: 'unchecked',
    headline: 'no test checks what discount() does with total equal to 100',
  });
  expect(edited.values[0].seen.toSorted()).toEqual(['1', '100', '150']);
  expect(edited.tests.map(({ name }) => name).toSorted()).toEqual(['edge', 'high']);

  // As in a new clone, which has the snapshots and no report.
  fs.rmSync(path.join(shop.root, '.allele/out'), { recursive: true });
  expect(await cardNow()).toMatchObject({ cause: 'unknown', values: [], headline: edited.headline });
});

test('explain shows a card, and a recheck runs only the test files that can settle it', async () => {
  const logged = (name: string, check: string) =>
    `import fs from 'node:fs'; if (process.env.LOG) fs.appendFileSync(process.env.LOG, '${name} ');\ntest('${name}', () => ${check});`;
  const shop = project(`${DISCOUNT}export const other = () => 1;\n`, {
    both: logged('both', 'assert.deepEqual([shop.discount(50), shop.discount(150)], [0, 10])'),
    other: logged('other', 'assert.equal(shop.other(), 1)'),
  });
  const { id } = cardsIn((await shop.allele()).report)['total > 100'];
  expect((await shop.allele('explain', id)).stdout.replaceAll(id, 'ID')).toMatchInlineSnapshot(`
    "src/shop.js:2:10: Survived EqualityOperator ID: total >= 100 -> total > 100
      no test calls discount() with total equal to 100
        1 │   export function discount(total) {
        2 │ -   return total >= 100 ? 10 : 0;
          │ +   return total > 100 ? 10 : 0;
        3 │   }
      Change   >= -> >
      Cause    reached, but never with a value that makes a difference
      Tests    test/both.test.js > both
      Values   total: 50, 150
      Write    call discount() with total equal to 100, and assert the result
      Suggest  allele suggest ID
      Recheck  allele --mutation ID
      Ignore   allele ignore ID --reason "why"
    "
  `);
  expect((await shop.allele('explain', '--all', 'src')).stdout).toContain('with total equal to 100');
  expect((await shop.allele('explain', 'm000000000')).stderr).toContain('The last report has no mutant "m000000000"');

  const LOG = path.join(shop.root, '../log');
  async function recheck() {
    fs.writeFileSync(LOG, '');
    const { status } = await shop.start(['--mutation', id], { env: { LOG } }).finished;
    return [status, ...new Set(fs.readFileSync(LOG, 'utf8').trim().split(' '))];
  }
  expect(await recheck()).toEqual([3, 'both']);
  shop.write('test/edge.test.js', withTests(logged('edge', 'assert.ok(shop.discount(100) || process.env.LAX)')));
  expect(await recheck()).toEqual([0, 'edge']);
  expect(await recheck()).toEqual([0, 'edge']);
  expect((await shop.allele('explain', id)).stdout).toContain(`Killed EqualityOperator ${id}`);
  expect((await shop.start(['--mutation', id], { env: { LAX: '1' } }).finished).status).toBe(3);
});
