// Which scripts of which packages a root's test script stands for.
import { expect, test } from 'vitest';
import { stepsOf } from '../../src/runners/node/test-script.ts';
import { delegationOf } from '../../src/runners/workspace/root-script.ts';

const member = (folder: string, dependencies = {}) => ({
  folder: `/nowhere/${folder}`,
  manifest: { name: `@my/${folder.split('/')[1]}`, scripts: { test: '', unit: '' }, dependencies },
});
const members = [member('apps/web', { '@my/ui': '*' }), member('libs/core'), member('libs/ui', { '@my/core': '*' })];

test.each([
  ['turbo test', 'web core ui'],
  ['npx turbo run build lint test --filter=./libs/* --continue', 'core ui'],
  ['turbo test --filter=...@my/ui', 'web ui'],
  ['turbo test --filter=...[origin/main]', 'web core ui'],
  ['pnpm -r test', 'web core ui'],
  ['pnpm run -r --filter "!web" test', 'core ui'],
  ['pnpm -F "ui^..." test', 'core'],
  ['pnpm --filter "@my/*" run unit', 'web core ui'],
  ['npm test -ws', 'web core ui'],
  ['npm run test -w libs -w @my/web', 'web core ui'],
  ['npm --workspace=libs/ui test', 'ui'],
  ['yarn workspaces foreach -Apt --exclude @my/ui run test', 'web core'],
  ['yarn workspaces run test', 'web core ui'],
  ['yarn workspace @my/ui test', 'ui'],
  ['nx run-many -t lint test -p ui core --parallel=2', 'core ui'],
  ['nx run ui:test', 'ui'],
  ['lerna run test --scope @my/ui --include-dependencies', 'core ui'],
  ['nx run-many -t test -p tag:fast', undefined],
  ['turbo test --unheard-of', undefined],
  ['pnpm -r exec vitest', undefined],
])('%s', (script, expected) => {
  const [step] = stepsOf({ test: script }, 'test')!;
  const tests = delegationOf({ root: '/nowhere', members }, step!, true)?.tests;
  expect(tests?.map((call) => call.member.manifest.name!.slice(4)).join(' ')).toBe(expected);
});

test.each([
  ['run-s lint test:*', 'eslint jest mocha'],
  ['npm-run-all lint --parallel "test:**"', 'eslint jest mocha ava'],
  ['concurrently -n a,b "npm:test:*(!b)" "tap x"', 'jest tap'],
  ['run-p --race serve test:a', 'run-p'],
])('%s', (script, expected) => {
  const scripts = { test: script, lint: 'eslint', 'test:a': 'jest', 'test:b': 'mocha', 'test:b:slow': 'ava' };
  const programs = stepsOf(scripts, 'test')!.map(({ words }) => words[0]);
  expect(programs.join(' ')).toBe(expected);
});
