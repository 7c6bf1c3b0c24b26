// Java, as the project's own JDK reads it.
import type { Language } from '../../mutants/language.ts';

export const java: Language = {
  name: 'Java',
  extensions: ['.java'],
  notSources: [
    '**/src/{test,testFixtures,it,jmh,*Test}/**/*.java',
    '{test,tests}/**/*.java',
    '{,src/}{*Test,*Tests,Test[A-Z]*}.java',
    'src/!(main)/**/{*Test,*Tests}.java',
    // The shell of a JavaScript app.
    '**/android/{app,src}/**/*.java',
  ],
  settingsFiles: [
    '**/{pom.xml,*.gradle,*.gradle.kts,gradle.properties,*.versions.toml,lombok.config,.classpath,module-info.java}',
    '**/.mvn/*',
    '**/{buildSrc,build-logic}/src/**',
  ],
  localImports: () => [],
  loadFinder: async () => (await import('./finder.ts')).finder,
  loadSwitcher: async () => (await import('./switching/switcher.ts')).createSwitcher(),
};
