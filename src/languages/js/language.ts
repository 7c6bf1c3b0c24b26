// JavaScript, with TypeScript, Flow and JSX, in files of its own or in pages and components.
import type { Language } from '../../mutants/language.ts';

const LOCAL_IMPORT = /\b(?:from|import|require)\s*\(?\s*['"`](\.[^'"`]*)['"`]/g;

export const javascript: Language = {
  name: 'JavaScript',
  extensions: ['.js', '.jsx', '.mjs', '.cjs', '.ts', '.tsx', '.mts', '.cts', '.vue', '.svelte', '.html', '.htm'],
  notSources: [
    '**/*.{test,spec,test-d,spec-d,typetest,e2e,e2e-spec,cy}.*',
    '**/*{-,_}{test,spec}.*',
    '**/{test,tests,test-*}.*',
    '**/{test,tests,spec,e2e,cypress,__tests__,__test__,__fixtures__,__snapshots__}/**',
    '**/*.d.{ts,mts,cts}',
    '**/*.d.*.ts',
    '**/*.{config,conf}.*',
    '**/{vitest,jest}.{setup,workspace}.*',
    '**/{setupTests,gulpfile,Gruntfile}.*',
    '**/.*rc.*',
    '**/{__mocks__,mocks}/**',
    '**/*.{mock,mocks,stories,story,bench,benchmark}.*',
    '**/.storybook/**',
    '**/{node_modules,dist,.next,.nuxt,.svelte-kit}/**',
    '{build,out}/**',
    '**/*.{min,bundle}.*',
  ],
  settingsFiles: [
    '**/{package.json,package-lock.json,npm-shrinkwrap.json,yarn.lock,pnpm-*.yaml,bun.lock*,bunfig.toml,deno.json*}',
    '**/{ts,js}config*.json',
    '**/*.{config,conf}.*',
    '**/vitest.{workspace,projects}.*',
    '**/.{npmrc,yarnrc,babelrc,swcrc,mocharc,browserslistrc,env}{,.*}',
    '**/__mocks__/**',
  ],
  localImports: (text) =>
    [...text.matchAll(LOCAL_IMPORT)].map(({ 1: name }) => {
      const stems = [name!.replace(/\.[cm]?jsx?$/, ''), `${name}/index`];
      return [
        name!,
        ...stems.flatMap((stem) => [...javascript.extensions, '.json'].map((extension) => stem + extension)),
      ];
    }),
  loadFinder: async () => (await import('./finder.ts')).finder,
  loadSwitcher: async (root) => (await import('./switching/switcher.ts')).switcherFor(root),
};
