// The kinds of Clojure project, and how each one's tests are found.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { loadSettings } from '../../src/config/settings.ts';
import { planTests } from '../../src/runners/index.ts';
import { needProgram } from '../system.ts';
import { BIG, BIG_TEST, clojureProject, DEBUG, DEPS, freshRuns, having } from './clojure-project.ts';

const FILES = { 'src/app/big.clj': BIG, 'test/app/big_test.clj': BIG_TEST };
const ONE_EACH = { killed: ['bigger: inc -> dec'], survived: ['big?: > -> >='] };

async function verdicts({ start }, ...args) {
  const outcome = await start(['--operators', 'clj-mutate', ...args], DEBUG).finished;
  return { killed: having(outcome, 'Killed'), survived: having(outcome, 'Survived'), fresh: freshRuns(outcome) };
}

test('Leiningen gives the class path, and its selectors, options and variables hold', async (context) => {
  needProgram(context, 'lein');
  const repository = '/usr/share/maven-repo';
  const from = fs.existsSync(`${repository}/org/clojure/clojure/1.11.x`)
    ? `:dependencies [[org.clojure/clojure "1.11.x"]] :offline? true :local-repo "${repository}"`
    : ':dependencies [[org.clojure/clojure "1.11.1"]]';
  const project = clojureProject({
    ...FILES,
    'project.clj': `(defproject app "1.0" ${from} :test-selectors {:default (complement :slow)}
      :profiles {:base {} :dev [:shared] :shared {:jvm-opts ["-Dsize=3"] :global-vars {*print-length* 2}}})`,
    'test/app/more_test.clj': `(ns app.more-test (:require [clojure.test :refer :all]))
      (deftest ^:slow left-out (is false))
      (deftest settings (is (= ["3" 2] [(System/getProperty "size") *print-length*])))`,
  });
  expect(await verdicts(project)).toEqual({ ...ONE_EACH, fresh: [] });
});

test("tests are found in Maven's layout, of which deps.edn says nothing", async (context) => {
  needProgram(context, 'clojure');
  const project = clojureProject({
    'deps.edn': '{:paths ["src/main/clojure"]}',
    'src/main/clojure/app/big.clj': BIG,
    'src/test/clojure/app/big_test.clj': BIG_TEST,
  });
  expect(await verdicts(project)).toEqual({ ...ONE_EACH, fresh: [] });
});

test('a test command that only starts Clojure has the fast path, and runs the tagged tests', async (context) => {
  const clojure = needProgram(context, 'clojure');
  const isPlain = fs.readFileSync(clojure, 'utf8').includes('-cp | -classpath');
  const script = "(require 'app.big-test) (System/exit (:fail (clojure.test/run-tests 'app.big-test)))";
  const project = clojureProject({ ...FILES, 'deps.edn': DEPS, 'test/run.clj': script });
  const command = `clojure ${isPlain ? '-cp src:test' : '-M:test'} test/run.clj`;
  expect(await verdicts(project, '--test-command', command)).toMatchObject({ survived: [], fresh: [] });
});

test('ClojureScript runs through nbb', async () => {
  const project = clojureProject(
    {
      'package.json': '{}',
      'src/app/big.cljs': BIG,
      'test/app/big_test.cljs': BIG_TEST.replace('clojure.test', 'cljs.test').replace(/\(deftest \^.*/, ''),
    },
    { nbb: '../test/toolchains/nbb/node_modules/nbb' },
  );
  expect(await verdicts(project)).toMatchObject(ONE_EACH);
});

// SPECLJ names a checkout to use in place of the release.
test('a Speclj project has the fast path', async (context) => {
  needProgram(context, 'clojure');
  const speclj = process.env.SPECLJ ? `{:local/root "${process.env.SPECLJ}"}` : '{:mvn/version "3.12.2"}';
  const project = clojureProject({
    'deps.edn': `{:paths ["src"] :aliases {:spec {:main-opts ["-m" "speclj.main" "-c" "spec"]
      :extra-deps {speclj/speclj ${speclj}} :extra-paths ["spec"]}}}`,
    'src/app/big.clj': `${BIG}(def start (+ 3 2)) (defn twice [n] (* n 2)) (defn down [n] (if (zero? n) n (recur (dec n))))`,
    'spec/app/big_spec.clj': `(ns app.big-spec (:require [speclj.core :refer :all] [app.big :as big]))
      (describe "big"
        (with-all start big/start)
        (with doubled (big/twice @start))
        (it "compares" (should= [false true] (map big/big? [9 11])))
        (it "is pending")
        (context "numbers"
          (around [it] (with-redefs [println str] (it)))
          (it "doubles" (should= 10 @doubled))
          (it "counts down" (should= 0 (big/down 3)))
          (it "grows" (should= 3 (big/bigger 2))))
        (context "slow" (tags :no-mutate) (it "has an edge" (should-not (big/big? 10)))))
      (run-specs)`,
  });
  if (spawnSync('clojure', ['-Spath', '-M:spec'], { cwd: project.root }).status !== 0)
    context.skip('needs the Clojure CLI, and Speclj from Clojars');
  expect(await verdicts(project)).toEqual({
    killed: ['bigger: inc -> dec', 'start: + -> -', 'twice: * -> /', 'down: if -> if-not'],
    survived: ONE_EACH.survived,
    fresh: [],
  });
});

describe('the default command', () => {
  /** No launcher runs here, so empty files stand for them. */
  async function commandOf(files, mutated = 'src/app/big.clj', launchers = ['clojure', 'lein', 'bb']) {
    const { root, write } = clojureProject({ ...FILES, 'test/app/big_test.clj': '(ns app.big-test)', ...files });
    for (const name of launchers) write(`launchers/${name}`, '');
    vi.stubEnv('PATH', path.join(root, 'launchers'));
    onTestFinished(() => void vi.unstubAllEnvs());
    const { runners } = await planTests(await loadSettings({}, root), { mutated: [mutated] });
    const { program, args, shell } = runners[0].command(root);
    return [shell ? program : path.basename(program), ...args].join(' ').replace(/ -Sdeps \{.*?\}\}\}/, '');
  }
  const aliases = (text) => ({ 'deps.edn': `{:aliases {:test {:extra-paths ["test"]} ${text}}}` });
  const SPEC = ':spec {:extra-paths ["spec"] :main-opts ["-m" "speclj.main" "-c" "spec"]}';

  test.each([
    [aliases(SPEC), 'clojure -M:spec:allele -m speclj.main -c spec --tag ~no-mutate'],
    [
      { ...aliases(SPEC), 'bb.edn': '{:tasks {spec (f)}}' },
      'clojure -M:spec:allele -m speclj.main -c spec --tag ~no-mutate',
    ],
    [aliases(':kaocha {:main-opts ["-m" "kaocha.runner"]}'), 'clojure -M:test:kaocha:allele -m kaocha.runner'],
    [{ 'deps.edn': '{:aliases {:test {:exec-fn a/b :exec-args {:c 1}}}}' }, expect.stringContaining("'a/b) '{:c 1})")],
    [{ 'deps.edn': '{}', 'bb.edn': '{:tasks {spec (f)}}' }, 'bb spec --tag ~no-mutate'],
    [{ 'bb.edn': '{:tasks {test (f)}}' }, 'bb test'],
    [{ 'bb.edn': '{}' }, expect.stringMatching(/^bb -e .*\[app\.big-test\]/)],
    [{ 'deps.edn': '{}', 'project.clj': '(defproject a "1")' }, 'lein test'],
    [{ 'project.clj': '(defproject a "1" :plugins [[speclj "3"]])' }, 'lein spec --tag ~no-mutate'],
    [{ 'project.clj': '(defproject a "1" :aliases {"kaocha" []})' }, 'lein kaocha --skip-meta :no-mutate'],
    [{ 'deps.edn': '{}', 'bin/kaocha': '' }, 'bin/kaocha --skip-meta :no-mutate'],
  ])('for %j', async (files, expected) => expect(await commandOf(files)).toEqual(expected));

  test('for shadow-cljs', async () => {
    const files = { 'shadow-cljs.edn': '{:builds {:app {} :unit {:target :node-test :output-to "out/t.js"}}}' };
    expect(await commandOf(files, 'src/a.cljs')).toBe('shadow-cljs --force-spawn compile "unit" && node "out/t.js"');
  });

  test.each([
    [{ 'deps.edn': DEPS }, 'deps.edn: its tests need the Clojure CLI, but there is no "clojure" on the PATH'],
    [{ 'project.clj': '(defproject a "1")' }, 'project.clj: its tests need Leiningen, but there is no "lein"'],
    [{ 'bb.edn': '{}' }, 'bb.edn: its tests need Babashka, but there is no "bb"'],
    [{ 'deps.edn': '{:paths ["src"\n}' }, 'deps.edn:2:1: found }'],
    [{}, 'has no deps.edn, project.clj or bb.edn'],
  ])('is refused for %j', async (files, message) => {
    await expect(commandOf(files, undefined, [])).rejects.toThrow(message);
  });
});
