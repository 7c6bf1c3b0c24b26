import { describe, expect, test } from 'vitest';
import { catalogue } from '../../../src/languages/clojure/operators/catalogue.ts';
import { mutate, sourceOf } from '../js/mutate.ts';

const mutants = (text, operators = 'defaults', file = 'a.clj') => mutate(text, operators, file);

describe('the clj-mutate set', () => {
  const BOTH_WAYS =
    '+ -,inc dec,> >=,< <=,= not=,if if-not,when when-not,and or,double int,first second,filter remove,' +
    'take drop,rest next,every? some,min max,pos? neg?,even? odd?,nil? some?';
  test.each(BOTH_WAYS.split(','))('swaps %s', async (pair) => {
    const [one, other] = pair.split(' ').map((name) => `(${name} a b)`);
    expect(await mutants(one, 'clj-mutate')).toEqual([other]);
    expect(await mutants(other, 'clj-mutate')).toEqual([one]);
  });

  test.each([
    ['(* a b)', ['(/ a b)']],
    ['(/ a b)', []],
    ['[true 0 2 1.0]', ['[false 0 2 1.0]', '[true 1 2 1.0]']],
    ['[false 1]', ['[true 1]', '[false 0]']],
    ['(if-let [a b] c d)', ['(if-let [a b] d c)']],
    ['(if-let [a b] c)', ['(if-let [a b] nil c)']],
    ['(when-let [a b] c d)', ['(if-let [a b] nil (do c d))']],
    ['(map inc a)', []],
    ['(clojure.core/inc a)', ['(dec a)']],
    ['(+ a ; why\n   b)', ['(- a ; why\n   b)']],
  ])('%j', async (text, expected) => expect(await mutants(text, 'clj-mutate')).toEqual(expected));

  test.each([
    ['(< (rand) p)', ['rand-comparison']],
    ['(rand-nth [[0 a] [b 1]])', ['rand-nth-pool', 'rand-nth-pool']],
    ['(if (= 1 (count a)) (f a) (rand-nth a))', ['rand-nth-guard', 'rand-nth-guard', 'rand-nth-guard']],
    ['(if (> (count v) n) (subvec v k n) v)', [undefined, 'subvec-boundary']],
    ['(< (f) p)', [undefined]],
  ])('filters %s', async (text, names) => {
    const found = await sourceOf(text, 'clj-mutate', 'a.clj');
    expect(found.mutants.map(({ setAside }) => setAside?.reason.split(':')[0])).toEqual(names);
  });
});

test.each(catalogue.operators)('$id does what its example shows', async ({ id, example }) => {
  const header = '(ns a (:require [clojure.string :refer [trim]]))';
  expect(await mutants(header + example.before, id)).toContain(header + example.after);
});

test.each([
  ['(-> a (f b) g)', ['(-> a identity g)', '(-> a (f b) identity)']],
  ['(cond-> a b (f))', ['(cond-> a false (f))', '(cond-> a b identity)']],
  ['(cond a b :else c)', ['(cond false b :else c)', '(cond a b false c)']],
  ['(case a :b c d)', ['(case a :b nil d)', '(case a :b c nil)']],
  ['(assoc m :a b)', ['m']],
  ['(update m :a inc)', ['m', '(update m :a dec)']],
  ['(sort-by f a)', ['a']],
  ['(into a (distinct))', []],
  ['#(assoc % :a b)', ['#(do %)']],
  ['#(assoc m :a %)', []],
  ['(defn f "Adds 1." {:since 1} [a] (g a))', ['(defn f "Adds 1." {:since 1} [a] nil)']],
])('defaults on %s', async (text, expected) => expect(await mutants(text)).toEqual(expected));

test.each([
  "'(+ 1 0)",
  '(quote (+ 1 0))',
  '`(+ 1 0)',
  '#_(+ 1 0) #_#_1 0',
  '(comment (+ 1 0))',
  '(def ^{:a (+ 1 0)} a "Is 1." b)',
  '(ns a {:a true} (:require [b :refer [inc]]))',
  '(let [min a max b] (min a b))',
  '(fn [{:keys [first]}] (first a))',
  '(ns a (:refer-clojure :exclude [min])) (min a b)',
  '(defn first [a]) (first a)',
  '[\\1 #"1" :1 #inst "2020"]',
])('leaves alone %s', async (text) => {
  expect(await mutants(text, 'all,-clojure/body')).toEqual([]);
});

test('qualifies a name that a local hides', async () => {
  expect(await mutants('(let [max a] (min b max))')).toEqual(['(let [max a] (clojure.core/max b max))']);
});

test('mutates what a template unquotes', async () => {
  expect(await mutants('`(+ 1 ~(inc a))')).toEqual(['`(+ 1 ~(dec a))']);
});

test.each([
  ['a.cljc', '[#?(:cljs 0 :clj 0) #?@(:cljs [0] :default [0])]', ['[#?(:cljs 0 :clj 1) ', ':default [1])]']],
  ['a.cljs', '#?(:clj 0 :cljs 0)', [':cljs 1']],
])('reads %s for one platform', async (file, text, parts) => {
  expect(await mutants(text, 'defaults', file)).toEqual(parts.map((part) => expect.stringContaining(part)));
});
