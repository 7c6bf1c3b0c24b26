// JavaScript, with TypeScript and JSX.
import type { Language } from '../../mutants/language.ts';

export const javascript: Language = {
  name: 'JavaScript',
  extensions: ['.js', '.jsx', '.mjs', '.cjs', '.ts', '.tsx', '.mts', '.cts'],
  notSources: [
    '**/*.{test,spec,test-d,spec-d,typetest,e2e,e2e-spec,cy}.*',
    '**/*{-,_}{test,spec}.*',
    '**/{test,tests,test-*}.*',
    '**/{test,tests,spec,e2e,cypress,fixtures,__tests__,__test__,__fixtures__,__snapshots__}/**',
    '**/*.d.{ts,mts,cts}',
    '**/*.d.*.ts',
    '**/*.{config,conf}.*',
    '**/{vitest,jest}.{setup,workspace}.*',
    '**/{setupTests,gulpfile,Gruntfile}.*',
    '**/.*rc.*',
    '**/{__mocks__,mocks}/**',
    '**/*.{mock,mocks,stories,story,bench,benchmark}.*',
    '**/{bench,benchmark,benchmarks,.storybook}/**',
    '**/{node_modules,dist,coverage,.next,.nuxt,.svelte-kit}/**',
    '{build,out}/**',
    '**/*.{min,bundle}.*',
  ],
  loadFinder: async () => (await import('./finder.ts')).finder,
  loadSwitcher: async () => (await import('./switching/switcher.ts')).switchSource,
};
