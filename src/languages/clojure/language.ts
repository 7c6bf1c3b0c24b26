// Clojure and ClojureScript.
import type { Language } from '../../mutants/language.ts';

export const clojure: Language = {
  name: 'Clojure',
  extensions: ['.clj', '.cljc', '.cljs'],
  notSources: [
    '**/{test,spec,test-*,spec-*}/**/*.{clj,cljc,cljs}',
    '{dev,env,resources,checkouts}/**/*.{clj,cljc,cljs}',
    '**/{project,profiles,data_readers,deps,user}.{clj,cljc,cljs}',
    'build.clj',
  ],
  settingsFiles: ['{deps,bb,nbb,shadow-cljs,tests}.edn', '{project,profiles}.clj', '**/data_readers.{clj,cljc}'],
  localImports: () => [],
  loadFinder: async () => (await import('./finder.ts')).finder,
  loadSwitcher: async (root) => (await import('./switcher.ts')).switcherFor(root),
};
