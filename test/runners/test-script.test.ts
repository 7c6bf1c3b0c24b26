import { expect, test } from 'vitest';
import { stepsOf } from '../../src/runners/node/test-script.ts';

const words = (scripts: Record<string, string>) => stepsOf(scripts, 'test')?.map((step) => step.words);

test.each([
  [
    { test: 'eslint . && vitest run' },
    [
      ['eslint', '.'],
      ['vitest', 'run'],
    ],
  ],
  [{ test: 'npm run unit -- --silent=true', unit: 'npx -y vitest' }, [['vitest', '--silent=true']]],
  [{ test: 'pnpm exec vitest "a b"' }, [['vitest', 'a b']]],
  [{ test: 'yarn vitest test/*.js' }, [['vitest', { glob: 'test/*.js' }]]],
  [{ test: 'nyc --reporter lcov npm run unit', unit: 'c8 --all mocha' }, [['mocha']]],
  [{ test: 'pnpm run "/^test:.*/"', 'test:a': 'tsc', build: 'vite', 'test:b': 'vitest' }, [['tsc'], ['vitest']]],
  [{ test: 'pnpm install' }, [['pnpm', 'install']]],
  [{ test: 'cd app && vitest' }, undefined],
  [{ test: 'npm test' }, undefined],
])('%j', (scripts, expected) => {
  expect(words(scripts)).toEqual(expected);
});

test('variables reach the steps of a script that is called', () => {
  const scripts = { test: 'cross-env TZ=UTC npm run unit', unit: 'A="b c" vitest' };
  expect(stepsOf(scripts, 'test')).toEqual([
    { words: ['vitest'], env: { TZ: 'UTC', A: 'b c' }, scripts: ['test', 'unit'] },
  ]);
});
