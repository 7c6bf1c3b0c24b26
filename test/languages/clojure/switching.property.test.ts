// A Clojure mutant is switched inside the worker. So each function's test fails with what the function did there, and
// that is compared with what the real edit does in a plain process.
import { execFileSync } from 'node:child_process';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { findMutants } from '../../../src/languages/index.ts';
import { isUndetected } from '../../../src/mutants/verdict.ts';
import { code, pick, SEED } from '../../grammar.ts';
import { mutantsIn } from '../../project.ts';
import { clojureProject, DEPS } from '../../runners/clojure-project.ts';
import { needProgram } from '../../system.ts';

const grammar = fc.letrec((tie) => {
  const [number, truth, list] = [tie('number'), tie('truth'), tie('list')];
  const shallow = { maxDepth: 3 };
  return {
    number: fc.oneof(
      shallow,
      pick('a b 0 1 7 2.5'),
      code`(t/log ${number})`,
      code`(${pick('+ - * min max quot')} ${number} ${number})`,
      code`(${pick('inc dec - long double')} ${number})`,
      code`(${pick('if if-not')} ${truth} ${number} ${number})`,
      code`(cond ${truth} ${number} :else ${number})`,
      code`(let [${pick('a b')} ${number}] (when ${truth} (t/log a)) ${number})`,
      code`(${pick('-> ->> some->')} ${number} inc (- ${number}) t/log)`,
      code`(reduce + 0 ${list})`,
      code`(loop [i 0 b ${number}] (if (< i 3) (recur (inc i) (t/burn (+ b i))) b))`,
      code`(try ${number} (catch ArithmeticException _ 1) (finally (t/log 0)))`,
    ),
    truth: fc.oneof(
      shallow,
      pick('true false'),
      code`(${pick('< <= > >= = not=')} ${number} ${number})`,
      code`(${pick('pos? neg? zero?')} ${number})`,
      code`(${pick('and or')} ${truth} (t/log ${truth}))`,
      code`(not ${truth})`,
      code`(empty? ${list})`,
    ),
    list: fc.oneof(
      shallow,
      code`[a ${number}]`,
      code`(map #(t/log (* % 2)) [b 1])`,
      code`(->> ${list} (${pick('filter remove')} pos?) ${pick('rest reverse sort')})`,
      code`(for [a ${list} :when ${truth}] ${number})`,
    ),
  };
});

const TRACE = `(ns app.trace)
  (def notes (atom []))
  (defn log [value] (swap! notes conj value) value)
  (defn burn [value] (when (> (count (swap! notes conj :turn)) 200) (throw (Error.))) value)
  (defn observe [f]
    (hash (mapv (fn [args] (reset! notes []) (pr-str (try (apply f args) (catch Throwable e (class e))) @notes)) [[1 2] [0 -3] [7 7]])))`;
const HEAD = '(ns app.code (:require [app.trace :as t]))\n';

test('in generated programs, every mutant acts switched on as it does pasted', async (context) => {
  const clojure = needProgram(context, 'clojure');
  const bodies = await fc.sample(code`[${pick('a ^long\ta')} b] (+ ${grammar.number} ${grammar.number})`, {
    seed: SEED,
    numRuns: Number(process.env.RUNS ?? 12),
  });
  const functions = bodies.map((rest, at) => `(defn f${at} ${rest})`);
  const text = HEAD + functions.join('\n');
  const project = clojureProject({ 'deps.edn': DEPS, 'src/app/trace.clj': TRACE, 'src/app/code.clj': text });
  const { sources } = await findMutants([{ file: 'src/app/code.clj', text }], {
    operators: ['all'],
    filters: ['-defaults'],
  });
  const edits = sources[0].mutants.map(({ id, start, end, replacement }) => {
    const line = text.slice(0, start).split('\n').length - 1;
    return { id, of: line - 1, text: (text.slice(0, start) + replacement + text.slice(end)).split('\n')[line] };
  });

  const forms = [...functions, ...edits.map((edit) => edit.text)].map((form) =>
    JSON.stringify(form).replaceAll('\\t', ' '),
  );
  project.write(
    '../plain.clj',
    `${HEAD}(doseq [form [${forms.join('\n')}]] (println (try (t/observe (load-string form)) (catch Exception _ "unviable"))))`,
  );
  const seen = execFileSync(clojure, ['-cp', 'src', '../plain.clj'], {
    cwd: project.root,
    encoding: 'utf8',
    stdio: 'pipe',
  })
    .trim()
    .split('\n');
  const tests = functions.map(
    (_, at) => `(deftest t${at} (let [got (t/observe code/f${at})] (assert (= ${seen[at]} got) (str "got " got))))`,
  );
  project.write(
    'test/app/code_test.clj',
    `(ns app.code-test (:require [clojure.test :refer :all] [app.code :as code] [app.trace :as t]))\n${tests.join('\n')}`,
  );

  const { report } = await project.allele('src/app/code.clj', '--operators=all', '--filters=-defaults');
  const found = new Map(mutantsIn(report).map((mutant) => [mutant.id, mutant]));
  const differences = edits.flatMap(({ id, of, text: edited }, at) => {
    const { status, statusReason = '' } = found.get(id);
    const switched = isUndetected(status) ? seen[of] : (/got (-?\d+)/.exec(statusReason)?.[1] ?? 'unviable');
    return switched === seen[functions.length + at] ? [] : `${edited}: ${status} ${statusReason}`;
  });
  expect(edits.length).toBeGreaterThan(150);
  expect(differences).toEqual([]);
});
