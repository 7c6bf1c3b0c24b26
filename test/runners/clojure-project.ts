// Clojure projects for tests, and a short form of what Allele finds in them.
import fs from 'node:fs';
import path from 'node:path';
import { changesOf } from '../../src/reports/change.ts';
import { createProject, type Outcome } from '../project.ts';

export const DEPS = '{:paths ["src"] :aliases {:test {:extra-paths ["test"]}}}';

export function clojureProject(files: Record<string, string>, packages = {}) {
  const project = createProject(files, { packages });
  if (!files['package.json']) fs.rmSync(path.join(project.root, 'package.json'));
  return project;
}

/** The mutants with these statuses, as `definition: original -> replacement`. */
export function having({ report }: Outcome, ...statuses: string[]): string[] {
  return changesOf(report)
    .filter(({ mutant }) => statuses.includes(mutant.status))
    .map(({ mutant, original, replacement }) => `${mutant.id.split('/').at(-2)}: ${original} -> ${replacement}`);
}

/** Each fresh process that a run with `NODE_DEBUG=allele` started. */
export function freshRuns({ stderr }: Outcome): string[] {
  return stderr.split('\n').filter((line) => line.includes('"fresh":') || line.includes('start afresh'));
}

export const DEBUG = { env: { NODE_DEBUG: 'allele' } };

/** Has two mutants in the clj-mutate set, of which a test of 9 and 11 misses the first. */
export const BIG = '(ns app.big)\n(defn big? [n] (> n 10))\n(defn bigger [n] (inc n))\n';
export const BIG_TEST = `(ns app.big-test (:require [clojure.test :refer [deftest is]] [app.big :as big]))
  (deftest sizes (is (= [false true 3] [(big/big? 9) (big/big? 11) (big/bigger 2)])))
  (deftest ^:no-mutate edge (is (not (big/big? 10))))`;
