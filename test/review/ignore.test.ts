import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { matchReviews } from '../../src/review/match.ts';
import { parseReviews, printReviews } from '../../src/review/reviews-file.ts';
import { readReviews, saveReviews } from '../../src/review/store.ts';
import { subjectsOf } from '../../src/review/subjects.ts';
import { createProject, mutantsIn } from '../project.ts';

const CLAMP = 'export function clamp(n) {\n  if (n > 9) return 9;\n  return n;\n}\n';
const subject = (id) => ({ id, tool: 'Allele', file: 'a.js', operator: 'Op', from: 'a', to: 'b' });

test('an ignore needs a reason, follows its code, and lapses when that changes', async () => {
  const project = createProject({
    'src/clamp.js': CLAMP,
    'test/clamp.test.js': `import { expect, test } from 'vitest';
      import { clamp } from '../src/clamp.js';
      test('clamps', () => expect([1, 9, 20].map(clamp)).toEqual([1, 9, 9]));`,
  });
  const boundary = (report) => mutantsIn(report).find(({ replacement }) => replacement === 'n >= 9');
  const scan = async (files) => {
    for (const [file, text] of Object.entries(files)) project.write(file, text);
    const { stdout, stderr } = await project.allele('--scan', '--format', 'json');
    return { status: boundary(JSON.parse(stdout))?.status, stderr };
  };
  const { id } = boundary((await project.allele()).report);

  expect(await project.allele('ignore', id)).toMatchObject({ status: 1, stderr: expect.stringContaining('--reason') });
  expect((await project.allele('ignore', `${id}x`, '--reason', 'r')).stderr).toContain(`Did you mean "${id}"?`);
  expect((await project.allele('ignore', id, '--equivalent', '--reason', '9 either way')).status).toBe(0);
  const run = await project.allele();
  expect(boundary(run.report)).toMatchObject({ status: 'Ignored', statusReason: 'review: equivalent: 9 either way' });
  expect(run.status).toBe(0);

  const reformatted = `export const one = 1;\r\n${CLAMP.replace('return 9', '\r\n// top\r\nreturn 9')}`;
  expect(await scan({ 'src/clamp.js': reformatted })).toEqual({ status: 'Ignored', stderr: '' });
  expect(await scan({ 'src/clamp.js': '', 'src/moved.js': CLAMP })).toEqual({ status: 'Ignored', stderr: '' });
  const lapse = expect.stringContaining(`The ignore of ${id} in src/clamp.js ("9 either way") has lapsed`);
  expect(await scan({ 'src/clamp.js': CLAMP.replace('>', '<'), 'src/moved.js': '' })).toEqual({
    status: 'Pending',
    stderr: lapse,
  });
  expect(await scan({ 'src/clamp.js': CLAMP.replace('return 9', 'return 0') })).toEqual({
    status: 'Pending',
    stderr: lapse,
  });

  await project.allele('ignore', id, '--reason', 'looked again');
  expect(await scan({})).toEqual({ status: 'Ignored', stderr: '' });
  await project.allele('ignore', id, '--undo');
  expect(await scan({})).toEqual({ status: 'Pending', stderr: '' });
});

test("another tool's review stays with its mutant as lines, twins and files come and go", () => {
  const sheet = (file, source) => ({
    tool: 'Other',
    file,
    source,
    mutants: source.split('\n').flatMap((text, at) => {
      const location = {
        start: { line: at + 1, column: text.indexOf('null') + 1 },
        end: { line: at + 1, column: text.length + 1 },
      };
      return text.includes('null') ? [{ id: `${at}`, mutatorName: 'Op', replacement: '1', location }] : [];
    }),
  });
  const review = { ...subjectsOf(sheet('a', 'f\nreturn null\nend'))[0], note: 'n' };
  const linesIn = (file, source) =>
    [...matchReviews(new Map([[review.id, review]]), [sheet(file, source)]).standing.keys()].map(
      ({ location }) => location.start.line,
    );
  expect(linesIn('a', 'new\nlines\n  return null\nend')).toEqual([3]);
  expect(linesIn('a', 'g\nreturn null\nf\nreturn null\nend')).toEqual([4]);
  expect(linesIn('b', '\nf\nreturn null\nend')).toEqual([3]);
  expect(linesIn('b', 'g\nreturn null\nend')).toEqual([]);
  expect(linesIn('a', 'f\nyield null\nend')).toEqual([]);
});

test('git merges two people’s reviews with no conflict, and the later of two rivals counts', async () => {
  const { root } = createProject({}, { packages: {} });
  const git = (...args) =>
    execFileSync('git', ['-c', 'user.name=t', '-c', 'user.email=t@example.com', ...args], { cwd: root });
  const commit = async (notes) => {
    await saveReviews(
      root,
      Object.entries(notes).map(([id, note]) => ({ subject: subject(id), note })),
    );
    git('add', '.allele');
    git('commit', '-qm', 'reviews');
  };
  git('init', '-qb', 'main');
  git('commit', '-qm', 'start', '--allow-empty');
  await commit({ ma: 'ours', mc: 'earlier' });
  git('checkout', '-qb', 'theirs', 'HEAD~');
  await commit({ mb: 'theirs', mc: 'later' });
  git('merge', '-q', 'main', '-m', 'merge');
  const notes = Object.fromEntries([...(await readReviews(root))].map(([id, { note }]) => [id, note]));
  expect(notes).toEqual({ ma: 'ours', mb: 'theirs', mc: 'later' });
});

test('a file as people save it is read, and its comments are kept', () => {
  const text = [
    '\uFEFF# ours',
    'version: 1',
    'reviews:',
    '<<<<<<< HEAD',
    '  - id: ma',
    '    decision: Not worth it # agreed',
    '||||||| base',
    '  - { id: gone }',
    '=======',
    '  - { id: mb, note: 12 }',
    '>>>>>>> theirs',
  ].join('\r\n');
  const content = parseReviews(text);
  expect([...content.reviews.values()]).toMatchObject([
    { id: 'ma', decision: 'not-worth-it' },
    { id: 'mb', note: '12' },
  ]);
  expect(printReviews(parseReviews(printReviews(content)))).toMatch(/# ours\n[^]*# agreed\n/);
});

test.each([
  ['version: 2', /:1: this Allele reads version 1/],
  ['version: 1\nreviews:\n  - { id: a, decison: x }', /:3: "decison" is not a field.*"decision"/],
  ['version: 1\nreviews:\n  - { id: a, decision: fine }', /:3: "decision" must be one of/],
  ['version: 1\nreviews:\n  - { id: a, note: "cut', /reviews\.yaml:3: /],
])('a bad file is refused and left alone: %j', async (text, message) => {
  const { root } = createProject({ '.allele/reviews.yaml': text }, { packages: {} });
  await expect(saveReviews(root, [{ subject: subject('mb'), note: 'n' }])).rejects.toThrow(message);
  expect(fs.readFileSync(path.join(root, '.allele/reviews.yaml'), 'utf8')).toBe(text);
});

test('any note comes back as it was written', () => {
  const notes = fc.oneof(
    fc.string({ unit: 'binary', minLength: 1 }),
    fc.constantFrom('null', 'a\u2028=======\n#', '*a'),
  );
  const property = fc.property(notes, (note) => {
    const reviews = new Map([['ma', { ...subject('ma'), note }]]);
    const text = printReviews({ reviews, comments: new Map() });
    // With a comment, the file is no longer as it was printed, and goes to YAML's parser.
    for (const each of [text, `${text}# edited`]) expect(parseReviews(each).reviews).toEqual(reviews);
  });
  fc.assert(property, { seed: 9 });
});
