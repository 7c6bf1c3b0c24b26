import { expect, test } from 'vitest';
import { configJsonSchema, parseConfig } from '../../src/config/config-file.ts';
import { optionEntries, usageOf } from '../../src/config/options.ts';

test.each([
  'paths: [src, "lib/*.{js,ts}"]\noperators: [defaults, -js/string]\nlines: [7, 10-20]\n',
  'paths: src, lib/*.{js,ts}\noperators: defaults,-js/string\nlines: 7,10-20\n',
  '\uFEFFpaths:\r\n  - src\r\n  - lib/*.{js,ts}\r\noperators: defaults, -js/string\r\nlines:\r\n  - 7\r\n  - 10-20\r\n',
])('reads %j', (text) => {
  expect(parseConfig(text)).toEqual({
    paths: ['src', 'lib/*.{js,ts}'],
    operators: ['defaults', '-js/string'],
    lines: [
      [7, 7],
      [10, 20],
    ],
  });
});

test.each([
  ['scan: true\nmax-workers: 2', 'allele.yaml:2: "max-workers" is not an option. Did you mean "maxWorkers"?'],
  ['\r\n\r\nthreshold: 101', 'allele.yaml:3: "threshold" must be a number from 0 to 100, not 101.'],
  ['threshold: "80"', 'allele.yaml:1: "threshold" must be a number from 0 to 100, not "80".'],
  ['operators:', 'allele.yaml:1: "operators" must be one or more names'],
  ['format: jsn', 'Did you mean "json"?'],
  ['scan: true\nscan: false', 'allele.yaml:2: Map keys must be unique.'],
  ['- src', 'allele.yaml:1: expected keys and values'],
  ['paths:\n  - !src/old', 'Put quotes around'],
  ['paths:\n  - **/a.ts', 'Put quotes around'],
])('refuses %j', (text, message) => {
  expect(() => parseConfig(text)).toThrow(message);
});

// After a change to the table of options, `npm test -- --update` writes these two files again.

test('the published schema is that of the table', async () => {
  await expect(`${JSON.stringify(configJsonSchema(), null, 2)}\n`).toMatchFileSnapshot('../../allele.schema.json');
});

test('the page of options is that of the table', async () => {
  const rows = optionEntries.map(
    ([key, { example, description, defaultText = '' }]) =>
      `| \`${usageOf(key)}\` | \`${key}: ${example}\` | ${description} | ${defaultText} |`,
  );
  const page = [
    '# Options',
    '',
    '<!-- Generated from src/config/options.ts by `npm test -- --update`. -->',
    '',
    'Each option of `allele run` is a flag and a key of [`allele.yaml`](command-line.md#alleleyaml).',
    '',
    '| Flag | Key, with an example | Meaning | Default |',
    '| --- | --- | --- | --- |',
    ...rows,
    '',
  ];
  await expect(page.join('\n')).toMatchFileSnapshot('../../docs/options.md');
});
