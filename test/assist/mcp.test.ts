import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { repository } from '../project.ts';
import { connectAgent, idIn } from './agent.ts';
import { BOUNDARY_TEST, createShop, SOURCE, TESTS } from './shop.ts';

const skill = fs.readFileSync(path.join(repository, 'skills/allele/SKILL.md'), 'utf8');

test('an agent goes from a run to no undetected mutant, by tools', async () => {
  const project = createShop();
  const { client, call } = await connectAgent(project);
  const names = (await client.listTools()).tools.map(({ name }) => name);
  expect(names).toEqual(['run', 'next_card', 'recheck', 'suggest', 'ignore']);
  for (const name of names) expect(skill).toContain(`\`${name}\``);
  expect(await call('next_card')).toMatch(/^error: .*Call run first/);

  const steps = [];
  const first = await call('run', {}, { onprogress: ({ message }) => steps.push(message) });
  expect(steps).toContain('Starting the tests');
  expect(first).toContain('Undetected, by file:\n  src/shop.js: 2\n  src/tax.js: 2\n');
  expect(first).toContain('no test calls isAdult() with age equal to 18');
  const boundary = idIn(first);
  const sum = idIn(await call('next_card', { skip: [boundary] }));
  expect(await call('recheck', { ids: [boundary] })).toMatch(/Survived[^]*strengthen the test/);

  project.write('test/shop.test.js', `${TESTS}test('wrong', () => assert.equal(isAdult(18), false));`);
  expect(await call('recheck', { ids: [boundary] })).toMatch(/^error: The tests fail with no mutant[^]*wrong/);
  project.write('test/shop.test.js', TESTS + BOUNDARY_TEST);
  expect(await call('recheck', { ids: [boundary] })).toMatch(
    /Killed.*\(by test\/shop.test.js > counts 18 as adult\)\n\nsrc\/shop.js has 1 undetected mutant\./,
  );
  expect(idIn(await call('next_card', { path: 'src/shop.js' }))).toBe(sum);

  expect(await call('suggest', { ids: [sum] })).toContain(`Kills ${sum}`);
  expect(project.read('test/shop.test.js')).toBe(TESTS + BOUNDARY_TEST);
  expect(await call('suggest', { ids: [sum], write: true })).toContain('src/shop.js has 0 undetected mutants.');

  // One test kills both mutants of the function.
  const body = idIn(await call('next_card'));
  const head = TESTS.slice(0, TESTS.indexOf('import { isAdult'));
  project.write(
    'test/tax.test.js',
    `${head}import { taxed } from '../src/tax.js';\ntest('taxes', () => assert.equal(taxed(21), 1));`,
  );
  expect(await call('recheck', { ids: [body] })).toMatch(/Also detected now:\n.*n - 20 -> n \+ 20/);
  expect(await call('next_card')).toMatch(/^Score 100.0%.*\nNo mutant is undetected.\n$/);
});

test('an agent is told what is wrong with a call, and what an edit or an ignore has done', async () => {
  const project = createShop();
  const { call } = await connectAgent(project);
  expect(await call('run', { paths: ['src/shpo.js'] })).toMatch(/^error: .*Did you mean "src\/shop.js"/);
  expect(await call('run', { path: 'src' })).toMatch(/^error: .*"path"/);
  expect(await call('next_card', { path: '..' })).toMatch(/^error: .*outside the project/);

  const boundary = idIn(await call('run', { paths: ['src/shop.js'] }));
  expect(await call('recheck', { ids: ['nothing'] })).toMatch(/^error: The last report has no mutant "nothing"/);
  expect(await call('ignore', { ids: [boundary], reason: ' ' })).toMatch(/^error: Give the reason/);
  expect(await call('ignore', { ids: [boundary], reason: 'the law changes', equivalent: true })).toContain('Ignored');
  expect(project.read('.allele/reviews.yaml')).toContain('the law changes');
  const sum = idIn(await call('next_card'));
  expect(sum).not.toBe(boundary);

  project.write('src/shop.js', SOURCE.replace('price + tip', 'price + 2 * tip'));
  expect(await call('next_card')).toMatch(/^Changed since the last run, so call run again:\n {2}src\/shop.js/);
  expect(await call('recheck', { ids: [sum] })).toContain(`${sum} is gone`);
});

test('an agent follows the skill with --format agent', async () => {
  const project = createShop();
  const step = (name, word) => {
    const [, command] = new RegExp(`\\| ${name} +\\| \`allele (.*?)\``).exec(skill);
    return project.allele(...command.replace(/FILE|ID/, word).split(' '));
  };
  const { stdout, status } = await step('Run', 'src/shop.js');
  expect(status).toBe(3);
  const docs = fs.readFileSync(path.join(repository, 'docs/agents.md'), 'utf8');
  expect(/```\n(Score[^]*?)```/.exec(docs)?.[1]).toBe(stdout);

  project.write('test/shop.test.js', TESTS + BOUNDARY_TEST);
  expect(await step('Recheck', idIn(stdout))).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/Killed.*counts 18 as adult\)\n\nNext: run Allele on the file again/),
  });
});
