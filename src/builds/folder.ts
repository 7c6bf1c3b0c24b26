// A folder of Java files with no build tool: sources and tests side by side, or as Eclipse's `.classpath` says.
import fs from 'node:fs';
import path from 'node:path';
import { glob } from 'tinyglobby';
import { listFiles } from '../config/project-files.ts';
import type { Jdk } from '../jvm/jdk.ts';
import { packageFile } from '../package-files.ts';
import { homeFinder } from './homes.ts';
import { findJUnit, holds } from './jars.ts';
import { type Build, entryOf, type Framework, located, NO_SUITE_SETTINGS, type SourceSet } from './model.ts';

const USES_FRAMEWORK =
  /(^|;)\s*import\s+(static\s+)?(org\.junit|junit\.framework|org\.testng|student\.TestCase)\b|@org\.junit\.|extends\s+(student|junit\.framework)\.TestCase/m;
const IN_TEST_FOLDER = /^(src\/)?tests?\//i;

/** For each framework: how a test names it, and a class that it cannot run without. */
const FRAMEWORKS: [Framework, RegExp, string][] = [
  ['platform', /\borg\.junit\.jupiter\b/, 'org/junit/platform/launcher/Launcher.class'],
  ['testng', /\borg\.testng\b/, 'org/testng/TestNG.class'],
  ['junit4', /^/, 'org/junit/runner/Runner.class'],
];

export async function openFolder(root: string, folder: string, jdk: Jdk): Promise<Build> {
  const home = path.join(root, folder);
  const entry = (file: string): string => (path.isAbsolute(file) ? file : entryOf(path.join(folder, file)));
  const eclipse = readClassPath(home);
  const homeOf = homeFinder(root);
  const files = (await listFiles(home))
    .filter((file) => file.endsWith('.java') && !/(^|\/)\./.test(file) && fs.existsSync(path.join(home, file)))
    .filter((file) => homeOf(path.posix.join(folder, file))?.folder === folder)
    .filter(
      (file) => eclipse.src.length === 0 || eclipse.src.some((each) => each === '' || file.startsWith(`${each}/`)),
    )
    .toSorted()
    .map((file) => ({ file, text: fs.readFileSync(path.join(home, file), 'latin1') }));
  const tests = files.filter(({ file, text }) => USES_FRAMEWORK.test(text) || IN_TEST_FOLDER.test(file));

  // Git often ignores jars.
  const found = await glob('**/*.jar', { cwd: home, ignore: ['**/node_modules/**', '{bin,out,build,dist,target}/**'] });
  const jars = [
    ...new Set([...eclipse.lib.filter((jar) => fs.existsSync(path.resolve(home, jar))), ...found.toSorted()]),
  ].map(entry);
  const [framework, , needed] =
    FRAMEWORKS.find(([, name]) => tests.some(({ text }) => name.test(text))) ?? FRAMEWORKS[2]!;
  const isMissing =
    tests.length > 0 && framework !== 'testng' && !jars.some((jar) => holds(located(jar, root), needed));
  const libraries = [...(isMissing ? await findJUnit(needed) : []), ...jars];

  const setOf = (own: typeof files, name: string, classPath: string[]): SourceSet => ({
    output: entry(`.allele-classes/${name}`),
    isTest: name === 'test',
    roots: own.map(({ file }) => entry(file)),
    includes: [],
    excludes: [],
    resources: [],
    classPath,
    processors: [],
    options: [],
  });
  const main = setOf(
    files.filter((each) => !tests.includes(each)),
    'main',
    libraries,
  );
  const test = setOf(tests, 'test', [main.output, ...libraries]);
  const suite = {
    ...NO_SUITE_SETTINGS,
    id: entry('tests'),
    framework,
    classPath: [test.output, ...test.classPath],
    resourceRoots: [
      ...new Set([...eclipse.src, ...files.map(sourceRootOf), 'src/main/resources', 'src/test/resources']),
    ].map(entry),
    classFolders: [test.output],
    excludes: ['**/*$*'],
    jvmArgs: ['-ea'],
    cwd: entry('.'),
  };
  return {
    root,
    folder,
    tool: 'folder',
    jdk,
    sets: [main, test],
    suites: tests.length > 0 ? [suite] : [],
    buildFolders: [],
    command: (copy) => ({ program: process.execPath, args: [packageFile('dist/java-folder.js'), folder], cwd: copy }),
  };
}

/** The paths of Eclipse's entries, by kind. */
function readClassPath(home: string): Record<'src' | 'lib', string[]> {
  const file = path.join(home, '.classpath');
  const text = fs.existsSync(file) ? fs.readFileSync(file, 'utf8') : '';
  const pathsOf = (kind: string): string[] =>
    (text.match(/<classpathentry\b[^>]*>/g) ?? [])
      .filter((tag) => tag.includes(`kind="${kind}"`))
      .flatMap((tag) => /\spath="([^"]*)"/.exec(tag)?.[1] ?? []);
  // One that starts with a slash is another project of the workspace.
  return { src: pathsOf('src').filter((each) => !each.startsWith('/')), lib: pathsOf('lib') };
}

function sourceRootOf({ file, text }: { file: string; text: string }): string {
  const ofPackage = /^\s*package\s+([\w.]+)/m.exec(text)?.[1]!.replaceAll('.', '/') ?? '';
  const folder = path.posix.dirname(file);
  return folder.endsWith(ofPackage) ? folder.slice(0, folder.length - ofPackage.length) : folder;
}
