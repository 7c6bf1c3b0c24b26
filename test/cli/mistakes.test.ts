import { expect, test } from 'vitest';
import { createProject } from '../project.ts';
import { noTests } from './samples.ts';

test.each([
  [['--treshold', '80'], 'Did you mean --threshold?'],
  [['audti'], 'Did you mean "audit"?'],
  [['src/aeg.js'], 'No source file matches "src/aeg.js". Did you mean "src/age.js"?'],
  [['src/*.ts'], 'No source file matches "src/*.ts".'],
  [['!src'], 'No source file is left after !src.'],
  [['package.json'], 'Allele cannot mutate package.json.'],
  [['../elsewhere.js'], 'is outside the project'],
  [['src/age.js:9-2'], 'has no valid lines'],
  [['--operators', 'strykr'], 'Did you mean "stryker"?'],
  [['--runner', 'vitst'], 'Did you mean "vitest"?'],
  [['--format', 'jsno'], 'not "jsno". Did you mean "json"?'],
  [['--max-workers', '0'], '--max-workers must be a whole number, 1 or more, not "0".'],
  [['--threshold', ''], '--threshold must be a number from 0 to 100'],
  [['--mutation', ''], '--mutation must be one or more names'],
  [['audit', '--sample', 'some'], '--sample must be a whole number'],
])('allele %j gets one message', async (args, message) => {
  const { status, stdout, stderr } = await createProject(noTests).allele(...args);
  expect(stderr).toContain(message);
  expect(stderr.match(/^error:/gm)).toHaveLength(1);
  expect(stderr).not.toMatch(/^\s+at /m);
  expect([status, stdout]).toEqual([1, '']);
});

test.each([
  ['a syntax error', { 'src/a.js': 'let a;\nlet = = 1;\n' }, /^error: .*src\/a\.js:2/],
  ['no sources', {}, /^error: Found no source file/],
  ['an unknown key', { ...noTests, 'allele.yaml': '\nthreshhold: 1' }, /^error: allele\.yaml:2: .*"threshold"/],
  [
    'a file in the way of the report',
    { ...noTests, '.allele': '' },
    /^error: Cannot write \.allele\/out\/report\.json/,
  ],
])('a project with %s gets one message', async (_, files, message) => {
  const { status, stderr } = await createProject(files).allele('--scan');
  expect(stderr).toMatch(message);
  expect(stderr).not.toMatch(/^\s+at /m);
  expect(status).toBe(1);
});

test('an error that nobody expected exits 4, with its stack', async () => {
  const project = createProject({
    ...noTests,
    '.fault.cjs': `process.stdout.write = () => { throw new Error('boom'); };`,
  });
  const { status, stderr } = await project.start(['--scan'], { env: { NODE_OPTIONS: '--require ./.fault.cjs' } })
    .finished;
  expect(status).toBe(4);
  expect(stderr).toMatch(/This is a bug in Allele[^]*Error: boom\n\s+at /);
});
