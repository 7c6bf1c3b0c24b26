// clojure.test in warm workers. The expected verdicts are those of real edits and the plain command.
import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { needProgram } from '../system.ts';
import { BIG, BIG_TEST, clojureProject, DEBUG, DEPS, freshRuns, having } from './clojure-project.ts';

const HAZARDS = {
  'src/data_readers.clj': '{app/size app.macros/read-size}',
  'src/app/macros.clj': `(ns app.macros)
    (def ^:const day (* 24 60))
    (def unit (+ 58 2))
    (defn read-size [n] (+ n 2))
    (defmacro seconds [minutes] (* minutes unit))
    (defmacro head-of [form] (str (first form)))
    (defmacro define-if [name] (when (symbol? name) \`(def ~name :here)))`,
  'src/app/held.clj': `(ns app.held (:require [app.macros :as m]))
    (m/define-if flag)
    (defn never [] [flag #{0 1}])
    (defn wait [] (m/seconds 2))
    (defn literal [] #app/size 3)
    (defn head [] (m/head-of (max 2 3)))
    (defn add [a b] (+ a b))
    (def add-ten (comp str (partial add 10)))
    (defonce limit (+ 3 2))
    (def price (memoize (fn [n] (- n 2))))
    (defmulti size (fn [n] (< n 5)))
    (defmethod size true [_] :small)
    (defmethod size :default [_] :large)
    (defprotocol Shape (area [this]))
    (defrecord Square [^long side] Shape (area [_] (* side side)))
    (def door (->Square 3))
    (defmethod print-method Square [_ out] (when out (.write out "square")))
    (defn ratio [n] (let [top 2.0] (* top n)))
    (defn adjust [n] (-> n (- 3) inc))
    (defn unused [n] (dec n))`,
  'src/app/endless.clj': `(ns app.endless)
    (defn sum [n] (loop [i n total 10] (if (zero? i) total (recur (dec i) (+ total 2)))))
    (defn power [n] (loop [i n total 3N] (if (zero? i) total (recur (- i 2) (*' total 999999999)))))
    (defn above [n] (some #{n} (iterate inc 2)))
    (defn later [n] @(future (min n 4)))`,
  'src/app/stock.clj': `(ns app.stock)
    (def stock (atom 5))
    (defn receive! [] (swap! stock + 7))
    (defn visit! [] (swap! stock dec))`,
  'test/app/a_test.clj': `(ns app.a-test (:require [clojure.test :refer :all] [app.held :as held] [app.stock :as stock]))
    (use-fixtures :once (fn [run] (stock/receive!) (run)))
    (use-fixtures :each (fn [run] (stock/visit!) (run)))
    (deftest fills-the-cache (is (number? (held/price 9))))`,
  'test/app/b_test.clj': `(ns app.b-test
      (:require [clojure.test :refer :all] [app.endless :as endless] [app.held :as held] [app.macros :as m] [app.stock :as stock])
      (:import [app.held Square]))
    (deftest constant (is (= 1440 m/day)))
    (deftest macros (is (= [120 "max" 5] [(held/wait) (held/head) (held/literal)])))
    (deftest captured (is (= ["13" 5] [(held/add-ten 3) held/limit])))
    (deftest cached (is (= 7 (held/price 9))))
    (deftest dispatch (is (= [:small :large] (map held/size [2 9]))))
    (deftest record (is (= [9 held/door "square"] [(held/area held/door) (Square. 3) (pr-str held/door)])))
    (deftest primitive (is (number? (held/ratio 0))))
    (deftest threaded (is (= 8 (held/adjust 10))))
    (deftest left-by-fixtures (is (= 11 @stock/stock)))
    (deftest loops (is (= 16 (endless/sum 3))))
    (deftest grows (is (< 3 (endless/power 4))))
    (deftest lazy (is (endless/above 5)))
    (deftest threads (is (= 4 (endless/later 9))))
    (deftest ^:no-mutate tagged (is (= 4 (held/unused 5))))`,
};

test('verdicts hold where values are captured, and hangs end in the worker', async (context) => {
  needProgram(context, 'clojure');
  const { start } = clojureProject({ 'deps.edn': DEPS, ...HAZARDS });
  const outcome = await start(['--operators', 'defaults,-clojure/body', '--max-workers', '2'], DEBUG).finished;
  expect(freshRuns(outcome)).toEqual([]);
  expect(outcome.stderr).not.toMatch(/"on":\[\],"reset":"(?:project|all)","outcome":"failed"/);
  expect(having(outcome, 'Survived')).toEqual(['size: < -> <=', 'ratio: * -> /']);
  expect(having(outcome, 'NoCoverage')).toEqual(['unused: dec -> inc']);
  expect(having(outcome, 'Timeout')).toEqual(['sum: dec -> inc', 'power: - -> +', 'above: inc -> dec']);
  expect(having(outcome, 'Killed')).toEqual(expect.arrayContaining(['never: 0 -> 1', 'define-if: when -> when-not']));
  expect(having(outcome, 'RuntimeError', 'CompileError', 'Pending')).toEqual([]);
  expect(outcome.status).toBe(3);
});

test("a project's own runner sets the scene, and a kill lasts only as long as its test", async (context) => {
  needProgram(context, 'clojure');
  const tests = (check) => `(ns app.big-test (:require [clojure.test :refer :all] [app.big :as big]))
    (def ^:dynamic *edge*)
    (deftest edge (is (boolean? (big/big? *edge*))) ${check})
    (defn -main [edge]
      (let [summary (binding [*edge* (read-string edge)] (run-tests 'app.big-test))]
        (shutdown-agents)
        (System/exit (if (successful? summary) 0 1))))`;
  const { start, write } = clojureProject({
    'deps.edn': '{:aliases {:test {:extra-paths ["test"] :main-opts ["-m" "app.big-test" "10"]}}}',
    'src/app/big.clj': BIG.replaceAll('\n', '\r\n'),
    'test/app/big_test.clj': tests('(is (not (big/big? *edge*)))'),
  });
  const run = () => start(['--operators', 'clj-mutate', '--reuse-lcov'], DEBUG).finished;
  const first = await run();
  expect([having(first, 'Killed'), freshRuns(first)]).toEqual([['big?: > -> >='], []]);
  expect((await run()).stderr).toContain('no test was run');
  write('test/app/big_test.clj', tests(''));
  const weaker = await run();
  expect(having(weaker, 'Survived')).toEqual(['big?: > -> >=']);
  expect(weaker.stdout).toMatch(/Survived clojure\/comparison M001 defn\/big\?\/m\w+/);
});

test('a namespace that does not load is named with its line', async (context) => {
  needProgram(context, 'clojure');
  const broken = `${BIG}\n(defn oops [n]\n  (+ 1\n     (missing n)))`;
  const { allele } = clojureProject({ 'deps.edn': DEPS, 'src/app/big.clj': broken, 'test/app/big_test.clj': BIG_TEST });
  const { status, stderr } = await allele();
  expect(status).toBe(2);
  expect(stderr).toMatch(/src\/app\/big\.clj:7 does not load\s+.*Unable to resolve symbol: missing/);
});

test('what only a child process reaches is tried as a real edit', async (context) => {
  needProgram(context, 'clojure');
  const { allele } = clojureProject({
    'deps.edn': DEPS,
    'src/app/big.clj': '(ns app.big) (defn -main [] (println (inc 2)))',
    'test/app/big_test.clj': `(ns app.big-test (:require [clojure.test :refer :all] [clojure.java.shell :refer [sh]]))
      (deftest prints
        (let [class-path (System/getProperty "java.class.path")]
          (is (= "3\\n" (:out (sh "java" "-XX:TieredStopAtLevel=1" "-cp" class-path "clojure.main" "-m" "app.big"))))))`,
  });
  expect(having(await allele('--operators', 'clj-mutate'), 'Killed')).toEqual(['-main: inc -> dec']);
});

test('a child process that loads nothing, a Java library and a test-ns-hook keep the fast path', async (context) => {
  needProgram(context, 'clojure');
  const { root, start } = clojureProject({
    'deps.edn': '{:paths ["src" "classes"] :aliases {:test {:extra-paths ["test"]}}}',
    'Cache.java': 'package lib; public class Cache { public static Object first; }',
    'src/app/big.clj': BIG,
    'test/app/big_test.clj': `(ns app.big-test (:require [clojure.test :refer :all] [clojure.java.shell :refer [sh]] [app.big :as big]))
      (deftest shells-out (is (zero? (:exit (sh "git" "--version")))) (is (big/big? 11)))
      (deftest fills (let [n (big/bigger 2)] (when-not lib.Cache/first (set! lib.Cache/first n))))
      (deftest reads (is (= 3 lib.Cache/first)))
      (defn test-ns-hook [] (shells-out) (fills) (reads))`,
  });
  execFileSync('javac', ['-d', 'classes', 'Cache.java'], { cwd: root });
  const outcome = await start(['--operators', 'clj-mutate'], DEBUG).finished;
  expect(having(outcome, 'Killed')).toEqual(['bigger: inc -> dec']);
  expect([having(outcome, 'Survived'), freshRuns(outcome)]).toEqual([['big?: > -> >='], []]);
});
