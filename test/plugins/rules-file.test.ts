import { expect, test } from 'vitest';
import { loadSettings } from '../../src/config/settings.ts';
import { parseRules } from '../../src/plugins/rules-file.ts';
import { createProject } from '../project.ts';
import { changesIn, rule } from './scan.ts';

const RULE = rule('x/a', 'Array, String', 'at, slice', 'remove');
const second = (from, to) => RULE + RULE.replace('x/a', 'x/b').replace(from, to);

test.each([
  ['CRLF and a byte-order mark', `\uFEFF${RULE.replaceAll('\n', '\r\n')}`],
  ['lists', RULE.replace('Array, String', '[Array, String]').replace(' at, slice', '\n    - at\n    - slice')],
  ['quotes and comments', RULE.replace('a gap', '"a gap" # why').replace('a test', 'a test # how')],
])('a file with %s means the same', (_, text) => {
  expect(parseRules('r.yaml', text)).toEqual(parseRules('r.yaml', RULE));
});

test.each(['`{name}` is removed: nothing notices', '{method} never needs it', 'see Money#add, or issue #12'])(
  'the wording %j needs no quotes',
  (wording) => {
    const [{ wordings }] = parseRules('r.yaml', RULE.replace('a gap', wording).replaceAll('\n', '\r\n'));
    expect(wordings.get('headline')).toBe(wording);
  },
);

test('a file past the limit of size, or nested without end, is refused', () => {
  expect(() => parseRules('r.yaml', RULE.repeat(10_000))).toThrow('the limit is 1000000');
  expect(() => parseRules('r.yaml', '['.repeat(100_000))).toThrow(/^r\.yaml:1: /);
});

test.each([
  [second('  help: a test\n', ''), 'r.yaml:8: "help" of rule 2 is missing. Add it.'],
  [second('methods', 'method'), 'r.yaml:11: "method" of rule 2 is not a field. Did you mean "methods"?'],
  [second('x/b', 'x/a'), 'r.yaml:8: "id" of rule 2 repeats "x/a". Give each rule its own.'],
  [second('remove', 'drop'), 'r.yaml:12: "rewrite" of rule 2 must be "remove", "rename a->b" or "call'],
  [second('remove', 'call a(long) with 0'), 'r.yaml:12: "rewrite" of rule 2 has (long). Write JVM types'],
  [second('remove', 'call a(JI) with 0'), 'r.yaml:12: "rewrite" of rule 2 has 2 parameter types and 1 after'],
  [second('a gap', '{nam}'), 'r.yaml:13: "headline" of rule 2 has {nam}. The placeholders are {name}, {to}'],
  [second('at, slice', 'at slice'), 'r.yaml:11: "methods" of rule 2 must be names'],
  [second('  help', '  language: ruby\n  help'), 'r.yaml:14: "language" of rule 2 must be one of javascript'],
  [second('  help', '  owners: A\n  help'), 'r.yaml:14: Map keys must be unique. Write each field once'],
  ['id: x/a', 'r.yaml:1: a rules file is a list. Start each rule with "- id:".'],
])('refuses bad file %#', (text, message) => {
  expect(() => parseRules('r.yaml', text)).toThrow(message);
});

test.each([
  [['a.yaml', 'b.yaml'], 'b.yaml:1: "id" repeats "x/a", which a.yaml has already.'],
  [['own.yaml'], 'own.yaml:1: "id" repeats "js/string", which Allele has already.'],
  [['onw.yaml'], 'The plugin "onw.yaml" is neither a file nor an installed package. Did you mean "own.yaml"?'],
  [['build/acme.jar'], /acme\.jar is a jar.* as a rules file.*"allele\/plugin"/],
])('refuses the list %j', async (plugins, message) => {
  const project = createProject({
    'a.yaml': RULE,
    'b.yaml': RULE,
    'own.yaml': RULE.replace('x/a', 'js/string'),
    'a.js': '',
  });
  await expect(changesIn(project, ['a.js'], { plugins, operators: [] })).rejects.toThrow(message);
});

test('mutastic.yaml adds its rules files, and its jars get advice', async () => {
  const project = createProject({
    'mutastic.yaml':
      '\uFEFFrules:\r\n  - reason: a: b\r\nplugins:\r\n  - a.jar # old\r\n\r\n  - m/a.yaml\r\nfilters:\r\n  - b\r\n',
  });
  expect(await loadSettings({}, project.root)).toMatchObject({
    plugins: ['m/a.yaml'],
    notices: [expect.stringContaining('mutastic.yaml: a.jar is a jar')],
  });
  project.write('allele.yaml', 'plugins: a.ts, b.ts');
  expect(await loadSettings({}, project.root)).toMatchObject({ plugins: ['a.ts', 'b.ts', 'm/a.yaml'], notices: [] });
});
