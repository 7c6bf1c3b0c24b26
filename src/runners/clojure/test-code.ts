// Finds a project's test namespaces, and writes the expressions that run them.
import fs from 'node:fs';
import path from 'node:path';
import { headOf } from '../../edn/items.ts';
import { relativePath } from '../../slashes.ts';
import { formsOf, hasFile, textOf } from './suite.ts';

export const SPECLJ = ['-m', 'speclj.main'];
export const SKIP_SPECS = ['--tag', '~no-mutate'];
export const SKIP_IN_KAOCHA = ['--skip-meta', ':no-mutate'];

/** Evaluated ahead of any runner of clojure.test, this makes it pass over the tests that are tagged `no-mutate`. */
export const SKIP_TESTS =
  "(do (require 'clojure.test) (alter-var-root (resolve 'clojure.test/test-var) (fn [run] (fn [v] " +
  '(when-not (or (:no-mutate (meta v)) (:no-mutate (meta (:ns (meta v))))) (run v))))) nil)';

export function isTestFolder(folder: string): boolean {
  return /(?:^|[\\/_-])(?:test|spec)s?(?:$|[\\/_-])/.test(folder) && !path.isAbsolute(folder);
}

/** In order of name, and relative to the project. */
export function filesIn(root: string, folders: readonly string[], ending = /\.cljc?$/): string[] {
  const files = folders
    .filter((folder) => hasFile(root, folder) && fs.statSync(path.join(root, folder)).isDirectory())
    .flatMap((folder) =>
      fs
        .readdirSync(path.join(root, folder), { recursive: true, encoding: 'utf8' })
        .filter((file) => ending.test(file) && !path.basename(file).startsWith('.'))
        .map((file) => relativePath(root, path.resolve(root, folder, file))),
    );
  return [...new Set(files)].toSorted();
}

export function mentioning(root: string, files: readonly string[], pattern: RegExp): string[] {
  return files.filter((file) => pattern.test(textOf(root, file)));
}

export function hasTaggedTests(root: string, files: readonly string[]): boolean {
  return mentioning(root, files, /:no-mutate\b/).length > 0;
}

/** In order of name. */
export function namespacesOf(root: string, files: readonly string[]): string[] {
  const names = files.flatMap(
    (file) => formsOf(root, file).find((form) => headOf(form) === 'ns')?.items[1]?.text ?? [],
  );
  return [...new Set(names)].toSorted();
}

/** For a project that names no runner: the namespaces that look like tests. */
export function testNamespacesOf(root: string, files: readonly string[]): string[] {
  const using = new Set(mentioning(root, files, /\b(?:clojure|cljs)\.test\b|\(deftest\b/));
  return namespacesOf(
    root,
    files.filter((file) => using.has(file) || /_test\.\w+$/.test(file)),
  );
}

/** `selector` is a function that is given a test's metadata, over that of its namespace. */
export function runningTests(namespaces: readonly string[], selector?: string): string {
  const selection =
    selector &&
    `(run! (fn [v] (when (and (:test (meta v)) (not (${selector} (merge (meta (:ns (meta v))) (meta v))))) ` +
      '(alter-meta! v dissoc :test))) (mapcat (comp vals ns-interns) names)) ';
  const outcome = '(or (empty? names) (clojure.test/successful? (apply clojure.test/run-tests names)))';
  return (
    `(do (require 'clojure.test) (let [names '[${namespaces.join(' ')}]] (run! require names) ` +
    `${selection ?? ''}(System/exit (if ${outcome} 0 1))))`
  );
}
