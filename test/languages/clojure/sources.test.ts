// What needs no JVM: reading, ids, and clj-mutate's snapshots.
import { createHash } from 'node:crypto';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { read } from '../../../src/edn/reader.ts';
import { UserError } from '../../../src/errors.ts';
import { outlineOf } from '../../../src/languages/clojure/outline.ts';
import { mutatedText } from '../../../src/mutants/mutant.ts';
import { createProject, mutantsIn } from '../../project.ts';
import { sourceOf } from '../js/mutate.ts';

const idsOf = async (text) => (await sourceOf(text, 'clj-mutate', 'a.clj')).mutants.map(({ id }) => id);

test.each([
  ['(defn f [a]\n  (inc a)', 'a.clj:1:1: this ( is never closed'],
  ['(f [a\r\n  b)', 'a.clj:2:4: found ), but the [ at a.clj:1:4 needs a ] first'],
  ['(f))', 'a.clj:1:4: this ) closes nothing'],
  ['(f "a)', 'a.clj:1:4: this string is never closed'],
  ["(f ')", "a.clj:1:4: this ' has no form"],
  ['('.repeat(100_000), 'nested over 500 deep'],
])('refuses case %#', async (text, message) => {
  await expect(sourceOf(text, 'defaults', 'a.clj')).rejects.toThrow(message);
});

test('any text is refused with a message, or has only mutants that can be read', async () => {
  const token = fc.constantFrom(
    ...'a % 0 1 true inc + when-let if-let cond case -> ->> fn defn let assoc filter :a "b" \\( #_ ^ \' ` ~ @ #? #?@ :clj'.split(
      ' ',
    ),
  );
  const { form } = fc.letrec((tie) => ({
    form: fc.oneof(
      { maxDepth: 4 },
      token,
      fc
        .tuple(fc.constantFrom('()', '()', '[]', '{}', '#()'), fc.array(tie('form'), { maxLength: 5 }))
        .map(([marks, parts]) => marks.slice(0, -1) + parts.join(' ') + marks.at(-1)),
    ),
  }));
  await fc.assert(
    fc.asyncProperty(form, async (text) => {
      const source = await sourceOf(text, 'all', 'a.cljc').catch((error) => {
        expect(error).toBeInstanceOf(UserError);
      });
      for (const mutant of source?.mutants ?? []) read({ file: 'a.cljc', text: mutatedText(text, mutant) });
    }),
    { seed: 6, numRuns: 3000 },
  );
});

test('an id names its form, and outlives layout and edits elsewhere', async () => {
  const ids = await idsOf('(defn f [a] (inc a)) (defn f [a] (inc a)) (defmethod g :b [a] (dec a))');
  expect(ids.map((id) => id.replace(/\/m\w{9}$/, ''))).toEqual(['defn/f', 'defn/f#2', 'defmethod/g/:b']);
  const moved = '(def h)\r\n(defn f [a]\r\n  ;; why\r\n  (inc  a))\r\n(defn f [a] (inc a))(defmethod g :b [a] (dec a))';
  expect(await idsOf(moved)).toEqual(ids);
});

test("an edit to a function's body changes only its part of the outline", () => {
  const [before, after] = ['(inc a)', '(dec a) ; why'].map((body) =>
    outlineOf({ file: 'a.clj', text: `(defn f [a] ${body}\n) (defn g [] (f 2))` }),
  );
  expect(after.frame).toBe(before.frame);
  expect(after.parts.map(({ hash }, index) => hash === before.parts[index].hash)).toEqual([false, true]);
});

test("a scan needs no Java, and takes clj-mutate's kills, numbers and ids", async () => {
  const [kept, rewritten] = ['(defn f [a]\n  (+ (inc a) a))', '(defn g [a] (dec a))'];
  const hash = (text) => createHash('sha256').update(text).digest('hex');
  const { start } = createProject({
    'deps.edn': '{}',
    'src/app/foo.cljc': `(ns app.foo)\n${kept}\n${rewritten}\n`.replaceAll('\n', '\r\n'),
    'src/app/bar.clj': '(ns app.bar) (def a 1)',
    'spec/app/foo_spec.clj': '(+ 1 2)',
    '.metrics/mutate/app/foo.edn': `{:version 3 :hash-algorithm :sha256-source-v1 :source "src/app/foo.cljc"
      :forms [{:id "defn/f" :hash "${hash(kept)}"} {:id "defn/g" :hash "${hash('(defn g [b] (dec b))')}"}]
      :outcomes {"defn/f/3.0/arithmetic/add-to-subtract" :killed
                 "defn/f/3.1.0/arithmetic/increment-to-decrement" :survived
                 "defn/g/3.0/arithmetic/decrement-to-increment" :killed}}`,
  });
  const scan = (...args) =>
    start(['--scan', '--operators', 'clj-mutate', ...args], { env: { PATH: '', JAVA_HOME: '' } }).finished;
  const found = async (...args) =>
    mutantsIn((await scan(...args)).report).map(
      ({ shortId, replacement, status }) => `${shortId} ${replacement} ${status}`,
    );

  expect(await found()).toEqual(['M001 0 Pending', 'M001 - Ignored', 'M002 dec Pending', 'M003 inc Pending']);
  expect(await found('src/app/foo.cljc', '--mutation', 'M001')).toEqual(['M001 - Pending']);
  expect(await found('--mutation', 'defn/f/3.1.0/arithmetic/increment-to-decrement')).toEqual(['M002 dec Pending']);
  expect(await scan('--mutation', 'M001')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('"M001" is in both src/app/bar.clj and src/app/foo.cljc'),
  });
});
