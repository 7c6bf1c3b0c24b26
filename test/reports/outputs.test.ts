import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { Ajv } from 'ajv';
import addFormats from 'ajv-formats';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { streamVerdicts } from '../../src/cli/verdict-stream.ts';
import { buildReport } from '../../src/reports/report.ts';
import { githubAnnotations } from '../../src/reports/write/github.ts';
import { jsonLine } from '../../src/reports/write/json.ts';
import { verdictLines } from '../../src/reports/write/jsonl.ts';
import { markdown } from '../../src/reports/write/markdown.ts';
import { sarif } from '../../src/reports/write/sarif.ts';
import { PLAIN } from '../../src/reports/write/style.ts';
import { runText, scanText } from '../../src/reports/write/text.ts';
import { printableLines } from '../../src/reports/write/words.ts';
import { noTests, oneSurvivor } from '../cli/samples.ts';
import { createProject, mutantsIn, repository } from '../project.ts';
import { reportOf } from './sample-report.ts';

const require = createRequire(path.join(repository, 'test/toolchains/outputs/'));
const parser = require('markdown-it')({ html: true, linkify: true });
const schema = require('./node_modules/@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json');
// The schema is of draft 4, which differs from what Ajv reads only in these two keys.
const { id: _id, $schema: _draft, ...sarifSchema } = schema;
const validate = addFormats(new Ajv({ strict: false, unicodeRegExp: false })).compile(sarifSchema);
const problemsOf = (log) => (validate(log) ? [] : validate.errors);

const PIECES = [
  ...'` ``` ~~~ | \\ <b> </details> <!-- @team #1 [a](b) ** :: ::error:: ##[error] # [ % %0A , : {0} é'.split(' '),
  ...' \n\r\t\u001B\u0085\u2028\u00A0',
];
const odd = fc.array(fc.constantFrom(...PIECES), { minLength: 1, maxLength: 8 }).map((pieces) => pieces.join(''));
const oddReports = fc.tuple(odd, odd, odd, odd, odd).map(([name, around, original, replacement, test]) => {
  const report = reportOf(`${around}<${original}>${around}`, [`<${original}>`, replacement, 'Survived']);
  const entry = report.files['src/a.ts'];
  entry.mutants.push({ ...entry.mutants[0], id: 'm1', status: 'RuntimeError', statusReason: test });
  return { ...report, files: { [`${name.replaceAll('/', '')}.js`]: entry } };
});
const forAll = (arbitrary, check) => fc.assert(fc.property(arbitrary, check), { seed: 1, numRuns: 500 });
const commandsIn = (text) => text.split(/[\r\n]/).filter((line) => /^[\s\u0085]*::|##\[/.test(line));

test('no text becomes a workflow command', async () => {
  await forAll(odd, (text) => void expect(commandsIn(printableLines(text))).toEqual([]));
  await forAll(oddReports, (report) => {
    const texts = [runText(report, PLAIN), runText(report, { ...PLAIN, interactive: true }), scanText(report, PLAIN)];
    texts.push(markdown(report), sarif(report), jsonLine(report), ...verdictLines(report).values());
    expect(texts.flatMap(commandsIn)).toEqual([]);
    expect(JSON.parse(jsonLine(report))).toEqual(report);
  });
});

test('outside code, the Markdown is the same whatever the text', async () => {
  const outline = (report) => parser.render(markdown(report)).replace(/<code[^]*?<\/code>/g, '<code>');
  const [usual] = (await fc.sample(oddReports, { seed: 1, numRuns: 1 })).map(outline);
  expect(usual).toMatch(/<td[^>]*><code><\/td>[^]*<pre><code><\/pre>\n<\/details>\n$/);
  await forAll(oddReports, (report) => void expect(outline(report)).toBe(usual));
});

test('an annotation is one command, for the right file', async () => {
  await forAll(oddReports, (report) => {
    const [, list] = /^::warning ([^:\r\n]*)::[^\r\n]*\n$/.exec(githubAnnotations(report));
    const properties = list.split(',').map((property) => property.split('='));
    expect(properties.map(([key]) => key).join()).toMatch(/^file,line,endLine,(col,endColumn,)?title$/);
    expect(decodeURIComponent(properties[0][1])).toBe(Object.keys(report.files)[0]);
  });
});

test('SARIF is valid, names the right file, and has no link or placeholder', async () => {
  await forAll(oddReports, (report) => {
    const log = JSON.parse(sarif(report));
    const [{ message, locations }] = log.runs[0].results;
    expect(problemsOf(log)).toEqual([]);
    expect(decodeURIComponent(locations[0].physicalLocation.artifactLocation.uri)).toBe(Object.keys(report.files)[0]);
    expect(message.text.replace(/\\[\\[\]]|\{\{|\}\}/g, '')).not.toMatch(/[[\]{}]/);
  });
});

test('a large summary fits a comment, and counts what it leaves out', () => {
  const report = reportOf('語'.repeat(300), ['語', 'b', 'Survived']);
  report.files = Object.fromEntries(Array.from({ length: 3000 }, (_, n) => [`${n}.ts`, report.files['src/a.ts']]));
  const text = markdown(report);
  expect(Buffer.byteLength(text)).toBeLessThan(65_536);
  expect(text.match(/```diff/g).length + Number(/(\d+) more undetected/.exec(text)[1])).toBe(3000);
  expect(text).toMatch(/\d+ more files/);
});

test('a verdict is written as it comes, and again only if it changes', () => {
  const [first, second] = ['m1', 'm2'].map((id) => ({ id, file: 'a.js', start: 0, end: 1 }));
  const sources = [{ file: 'a.js', text: 'a', mutants: [first, second] }];
  const lines = [];
  const stream = streamVerdicts((line) => lines.push(JSON.parse(line)));
  stream.follow({ kind: 'found', sources });
  stream.follow({ kind: 'verdict', mutant: first, verdict: { status: 'Killed' } });
  expect(lines).toHaveLength(1);
  stream.follow({ kind: 'verdict', mutant: first, verdict: { status: 'Survived' } });
  stream.end(buildReport({ operators: [] }, { sources, verdicts: new Map([[first, { status: 'Survived' }]]) }));
  expect(lines.map(({ id, status }) => `${id} ${status}`)).toEqual(['m1 Killed', 'm1 Survived', 'm2 Pending']);
});

test('one run in a sub-folder of a repository writes every format', async () => {
  const project = createProject({ ...oneSurvivor, 'summary.md': 'Earlier\n', 'v.jsonl': 'stale\n' });
  fs.mkdirSync(path.join(project.root, '../.git'));
  const env = { GITHUB_STEP_SUMMARY: path.join(project.root, 'summary.md') };
  const formats = ['--format', 'github,sarif:out/a.sarif', '--format', 'markdown:summary.md,jsonl:v.jsonl'];
  const { status, stdout, report } = await project.start(['--operators', 'stryker', ...formats], { env }).finished;
  const { id } = mutantsIn(report).find((mutant) => mutant.status === 'Survived');

  expect(status).toBe(3);
  expect(stdout).toBe(
    `::warning file=project/src/age.js,line=2,endLine=2,col=10,endColumn=19,title=Survived EqualityOperator ${id}::No test calls isAdult() with age equal to 18. Call isAdult() with age equal to 18, and assert the result. The tests still pass with this change: age >= 18 -> age > 18\n`,
  );
  const log = JSON.parse(project.read('out/a.sarif'));
  expect(problemsOf(log)).toEqual([]);
  expect(log.runs[0].results).toMatchObject([
    {
      locations: [{ physicalLocation: { artifactLocation: { uri: 'project/src/age.js' } } }],
      partialFingerprints: { primaryLocationLineHash: id },
    },
  ]);
  expect(project.read('summary.md')).toMatch(/^Earlier\n## [^]*Score 80.0%[^]*\n\+ return age > 18;\n/);
  expect(
    project
      .read('v.jsonl')
      .split(/(?<=\n)/)
      .toSorted(),
  ).toEqual([...verdictLines(report).values()].toSorted());
});

test.each([
  ['sarif:src', 'it is a folder'],
  ['sarif:a,json:a', 'twice'],
  ['markdown:', 'each with an optional :file'],
])('--format %s is refused before the run', async (format, message) => {
  const { status, stderr } = await createProject(noTests).allele('--format', format);
  expect([status, stderr.trim().split('\n')]).toEqual([1, [expect.stringContaining(message)]]);
});
