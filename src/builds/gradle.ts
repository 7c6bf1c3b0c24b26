// How to start Gradle, and how to read what runtime/java/gradle says of a build.
import path from 'node:path';
import type { Command } from '../engine/runner.ts';
import { packageFile } from '../package-files.ts';
import type { Tool } from './ask.ts';
import { toolCommand } from './launcher.ts';
import { type Model, NO_SUITE_SETTINGS, type PitSettings, type SourceSet, type Suite } from './model.ts';

interface GradleSet extends Pick<SourceSet, 'roots' | 'includes' | 'excludes' | 'resources' | 'output' | 'classPath'> {
  name: string;
  /** The folders of its classes, in all languages, and of its resources. */
  outputs: string[];
  jar: string | null;
  processorPath: string[];
  release: number | null;
  source: string;
  target: string;
  encoding: string | null;
  args: string[];
  javaHome: string;
}

interface Project {
  folder: string;
  buildFolder: string;
  sets: GradleSet[];
  tests:
    | null
    | (Omit<Suite, 'framework' | 'includes'> &
        Record<'includes' | 'names' | 'excludedNames', string[]> & { framework: string });
  pit: PitSettings | null;
}

/** A daemon would outlive the run, and a cache would answer for the tests of another mutant. */
function run(folder: string, args: readonly string[]): Command {
  const plain = ['--no-daemon', '--no-build-cache', '-Dorg.gradle.configuration-cache=false', '--console=plain', '-q'];
  return toolCommand('gradle', '.bat', folder, [...plain, ...args]);
}

export const gradle: Tool<Project> = {
  name: 'Gradle',
  buildFile: /\.gradle(\.kts)?$/,
  outputName: 'build',
  userFiles: ['.gradle/gradle.properties', '.gradle/init.gradle', '.gradle/init.gradle.kts'],
  command: (folder) => run(folder, ['cleanTest', 'test']),
  async describe(folder, { file, compiles }) {
    const script = packageFile('runtime/java/gradle/model.gradle');
    return run(folder, ['-I', script, `-Dallele.model=${file}`, `-Dallele.compiles=${compiles}`, 'alleleModel']);
  },
  needsClasses: () => false,
  modelOf,
  reasonOf: (output) =>
    output
      .split('* Try:')[0]!
      .replace(/FAILURE: .*\s*|\* What went wrong:\s*/g, '')
      .trim(),
};

function modelOf(unsorted: readonly Project[]): Model {
  const projects = unsorted.toSorted((one, other) => (one.folder < other.folder ? -1 : 1));
  const all = projects.flatMap(({ sets }) => sets);
  // One project sees another as a jar, which has to be its folders if mutants are to get into it.
  const unpacked = (classPath: readonly string[]): string[] => [
    ...new Set(classPath.flatMap((entry) => all.find(({ jar }) => jar === entry)?.outputs ?? entry)),
  ];
  const setOf = (set: GradleSet): SourceSet => ({
    ...set,
    isTest: set.name !== 'main',
    // Kotlin's classes are there.
    classPath: unpacked([...set.classPath, ...set.outputs.filter((folder) => folder !== set.output)]),
    processorPath: unpacked(set.processorPath),
    processors: [],
    options: [
      ...(set.release ? ['--release', String(set.release)] : ['-source', set.source, '-target', set.target]),
      ...set.args,
    ],
    encoding: set.encoding ?? undefined,
  });
  return {
    javaHome: all[0]?.javaHome,
    sets: projects.flatMap(({ sets, pit }) => sets.map((set) => ({ ...setOf(set), pit: pit ?? undefined }))),
    suites: projects.flatMap(({ folder, tests, pit }) =>
      tests ? { ...suiteOf(folder, tests), classPath: unpacked(tests.classPath), pit: pit ?? undefined } : [],
    ),
    buildFolders: projects.map(({ buildFolder }) => buildFolder),
  };
}

function suiteOf(folder: string, tests: NonNullable<Project['tests']>): Suite {
  const { framework, names, excludedNames } = tests;
  const mayNameMethods = [...names, ...excludedNames].some((name) => !/(^|\.)[A-Z*][^.]*$/.test(name));
  return {
    ...NO_SUITE_SETTINGS,
    ...tests,
    id: path.join(folder, 'test'),
    framework: framework.startsWith('JUnitPlatform')
      ? 'platform'
      : framework.startsWith('TestNG')
        ? 'testng'
        : 'junit4',
    needsTool:
      mayNameMethods || names.concat(excludedNames).some((name) => /^\*[a-z]/.test(name))
        ? 'Allele leaves a filter on methods to Gradle'
        : undefined,
    includes: [tests.includes, names.map(regexOf)],
    excludes: [
      ...tests.excludes,
      ...excludedNames.map(regexOf),
      ...(framework.startsWith('JUnitOptions') ? [] : ['**/*$*']),
    ],
  };
}

/** A filter that starts with a capital is on a class's simple name. */
function regexOf(name: string): string {
  const body = name
    .replace(/^([^]*[A-Z][^.]*)\.\*$/, '$1')
    .replaceAll('$', '\\$')
    .replaceAll('.', '/')
    .replaceAll('*', '.*');
  return `%regex[${/^[A-Z]/.test(name) ? '(.*/)?' : ''}${body}\\.class]`;
}
