import { expect, test } from 'vitest';
import { createProject } from '../project.ts';
import { needProgram } from '../system.ts';
import { roundTrip } from './round-trip.ts';

test('a boundary, a sum and a condition each get a test that kills them, in Clojure', async (context) => {
  needProgram(context, 'clojure');
  const project = createProject(
    {
      'deps.edn': '{:paths ["src"] :aliases {:test {:extra-paths ["test"]}}}',
      'src/shop/core.clj': `(ns shop.core)
(defn discount [total] (if (>= total 100) :some :none))
(defn price [^long each ^long n] (+ each n))
(defn fee [{:keys [grams]}]
  (cond (> (* grams 3) 7413) :heavy
        :else :light))
(defn given? [a] (cond a :given))
`,
      'src/shop/tax.clj': '(ns shop.tax)\n(defn taxed [n] (- n 20))\n',
      'test/shop/core_test.clj': `(ns shop.core-test
  (:require [clojure.test :refer [deftest is]]
            [shop.core :as shop]))

(deftest works
  (is (= [:none :some 7 :light] [(shop/discount 50) (shop/discount 150) (shop/price 7 0) (shop/fee {:grams 20})])))

(deftest leaves-a-sequence-lazy
  (let [lazy (map inc [1])]
    (shop/given? lazy)
    (is (not (realized? lazy)))))
`,
    },
    { packages: {} },
  );
  const { cards, left } = await roundTrip(project);
  expect(cards['>= -> >']).toMatchObject({
    cause: 'same',
    headline: 'no test calls discount with total equal to 100',
    values: [{ code: 'total', seen: ['50', '150'] }],
  });
  expect(cards['+ -> -'].headline).toBe('no test calls price with n other than 0');
  expect(cards['(> (* grams 3) 7413) -> false'].help).toBe(
    'have `(* grams 3)` equal to 7414 in fee, and assert the result',
  );
  expect(left).toEqual([]);
  const written = project.read('test/shop/core_test.clj');
  expect(written).toContain('[shop.core :as shop]\n            [shop.tax :as tax]))');
  expect(written).toContain(`(deftest discount-pinned
  ;; Pins today's behaviour: check that it is what you want.
  (is (= :some (shop/discount 100))))
`);
});
