// Reads the settings of Maven's compiler and of Surefire, as runtime/java/maven reports them.
import path from 'node:path';
import { UserError } from '../errors.ts';
import { isInProject, type Model, type PitSettings, type SourceSet, type Suite } from './model.ts';

type Setting = string | string[] | { name: string; value?: Setting }[] | undefined;

/** Only the goals that compile and test have more than a name and a phase. */
export interface Goal {
  goal: string;
  phase?: string;
  error?: string;
  execution: string;
  version: string;
  folder: string;
  buildFolder: string;
  javaHome: string;
  properties: Record<string, string>;
  userProperties: Record<string, string>;
  classPath: string[];
  resources: string[];
  settings: Setting;
  pit: Setting;
  processorPath: string[];
  /** Jars that Surefire would add to the class path. */
  added: string[];
}

const DEFAULT_TESTS = ['**/Test*.java', '**/*Test.java', '**/*Tests.java', '**/*TestCase.java'];

const pairsIn = (setting: Setting) =>
  Array.isArray(setting) ? setting.filter((each) => typeof each !== 'string') : [];
const at = (setting: Setting, name: string): Setting => pairsIn(setting).find((each) => each.name === name)?.value;
const textOf = (setting: Setting): string | undefined => (typeof setting === 'string' && setting.trim()) || undefined;
const itemsOf = (setting: Setting): string[] =>
  [setting ?? []].flat().flatMap((each) => textOf(typeof each === 'string' ? each : each.value) ?? []);
const listOf = (setting: Setting): string[] =>
  itemsOf(setting).flatMap((item) => (item.includes('%regex[') ? item : item.split(/\s*,\s*/).filter(Boolean)));
const wordsOf = (line = ''): string[] =>
  (line.match(/(?:"[^"]*"|'[^']*'|\S)+/g) ?? []).map((word) => word.replaceAll(/"([^"]*)"|'([^']*)'/g, '$1$2'));

/** Both Maven's own form of a map, and that of `<property>` elements. */
function mapOf(setting: Setting): Record<string, string> {
  const entries = pairsIn(setting).map(({ name, value }) =>
    name === 'property' ? [textOf(at(value, 'name')), textOf(at(value, 'value'))] : [name, textOf(value)],
  );
  return Object.fromEntries(entries.map(([name, value]) => [name, value ?? '']));
}

const inModule = ({ folder }: Goal, file: string): string =>
  isInProject(file) || path.isAbsolute(file) ? path.normalize(file) : path.join(folder, file);

export function modelOfGoals(goals: readonly Goal[]): Model {
  const failed = goals.find(({ error }) => error);
  if (failed) throw new UserError(`Maven cannot prepare ${failed.goal}: ${failed.error}`);
  const isOn = ({ settings }: Goal, ...names: string[]): boolean => names.some((name) => at(settings, name) === 'true');
  const compiles = goals
    .filter(({ goal }) => /^maven-compiler-plugin:(compile|testCompile)$/.test(goal))
    .filter((goal) => !isOn(goal, 'skipMain', 'skip', 'multiReleaseOutput'))
    .filter(({ settings }) => !listOf(at(settings, 'includes')).join().endsWith('module-info.java'));
  const tests = goals.filter((goal) => goal.goal === 'maven-surefire-plugin:test' && !isOn(goal, 'skip', 'skipTests'));
  const sets = compiles.map((goal) => ({ ...setOf(goal), pit: pitOf(goal) }));
  return {
    javaHome: compiles[0]?.javaHome,
    sets: sets.filter(({ output }, index) => sets.findIndex((other) => other.output === output) === index),
    suites: tests.map((goal) => ({ ...suiteOf(goal), pit: pitOf(goal) })),
    buildFolders: [...new Set(compiles.map(({ buildFolder }) => buildFolder))],
  };
}

function pitOf({ pit }: Goal): PitSettings {
  return Object.fromEntries(pairsIn(pit).map(({ name, value }) => [name, listOf(value)]));
}

function setOf(goal: Goal): SourceSet {
  const isTest = goal.goal.endsWith('testCompile');
  const forTests = (name: string): string => `test${name[0]!.toUpperCase()}${name.slice(1)}`;
  const get = (name: string): Setting => (isTest && at(goal.settings, forTests(name))) || at(goal.settings, name);
  const option = (name: string, flag = `-${name}`): string[] => (textOf(get(name)) ? [flag, textOf(get(name))!] : []);
  const release = option('release', '--release');
  const olderArguments = Object.entries(mapOf(get('compilerArguments'))).flatMap(([name, value]) =>
    name.startsWith('A') && value ? `-${name}=${value}` : [`-${name}`, ...(value ? [value] : [])],
  );
  return {
    output: inModule(goal, textOf(get('outputDirectory'))!),
    isTest,
    roots: itemsOf(get('compileSourceRoots')).map((root) => inModule(goal, root)),
    includes: listOf(get('includes')),
    excludes: listOf(get('excludes')),
    resources: goal.resources.map((folder) => inModule(goal, folder)),
    classPath: goal.classPath,
    processorPath: goal.processorPath.length > 0 ? goal.processorPath : undefined,
    processors: listOf(get('annotationProcessors')),
    options: [
      ...(release.length > 0 ? release : [...option('source'), ...option('target')]),
      ...(get('parameters') === 'true' ? ['-parameters'] : []),
      ...(get('enablePreview') === 'true' ? ['--enable-preview'] : []),
      ...(textOf(get('proc')) ? [`-proc:${textOf(get('proc'))}`] : []),
      ...olderArguments,
      ...wordsOf(textOf(get('compilerArgument'))),
      ...itemsOf(get('compilerArgs')),
    ],
    encoding: textOf(get('encoding')),
  };
}

function suiteOf(goal: Goal): Suite {
  const get = (name: string): Setting => at(goal.settings, name);
  const classPath = [...goal.classPath, ...goal.added];
  const chosen = listOf(get('test') ?? get('includes'));
  const includes = chosen.filter((each) => !each.startsWith('!'));
  const excludes = [
    ...(get('excludes') ? listOf(get('excludes')) : ['**/*$*']),
    ...chosen.filter((each) => each[0] === '!'),
  ];
  const properties = {
    basedir: goal.folder,
    ...mapOf(get('systemProperties')),
    ...mapOf(get('systemPropertyVariables')),
    ...Object.fromEntries(
      Object.entries(goal.userProperties).filter(([name]) => !/^allele\.|^maven\.ext|\.skip$/.test(name)),
    ),
  };
  const argLine = textOf(get('argLine'))?.replaceAll(
    /[@$]\{([^}]+)\}/g,
    (_, name: string) => goal.properties[name] ?? '',
  );
  const parameters = textOf(at(get('properties'), 'configurationParameters'))?.matchAll(
    /^\s*([\w.-]+)\s*[=:]\s*(.*?)\s*$/gm,
  );
  const unusual = ['includesFile', 'excludesFile', 'systemPropertiesFile', 'dependenciesToScan'].find(get);
  const picksMethods = [...includes, ...excludes].some((each) => each.includes('#'))
    ? 'a filter on methods'
    : undefined;
  const hasTrimmedClassPath = get('classpathDependencyExcludes') && 'classpathDependencyExcludes';
  const isMixed = ['junit-platform-engine', 'testng-7'].every((name) =>
    classPath.some((jar) => path.basename(jar).startsWith(name)),
  );
  const hasBoth =
    isMixed && !classPath.some((jar) => jar.includes('testng-engine')) ? 'TestNG beside JUnit 5' : undefined;
  const unread = unusual ?? picksMethods ?? hasTrimmedClassPath ?? hasBoth;
  return {
    id: `${goal.folder}:${goal.execution}`,
    framework: frameworkOf(goal, classPath),
    needsTool: unread ? `Allele leaves ${unread} to Surefire` : undefined,
    classPath: [...goal.added.filter((jar) => path.basename(jar).startsWith('junit-4')), ...classPath],
    resourceRoots: listOf(get('additionalClasspathElements')).map((each) => inModule(goal, each)),
    classFolders: [inModule(goal, textOf(get('testClassesDirectory'))!)],
    includes: [(includes.length > 0 ? includes : DEFAULT_TESTS).map(globOf)],
    excludes: excludes.map((each) => globOf(each.replace(/^!/, ''))),
    isReversed: get('runOrder') === 'reversealphabetical',
    forksEach: get('reuseForks') === 'false' || /^(always|pertest)$/.test(textOf(get('forkMode')) ?? ''),
    jvmArgs: [
      ...(get('enableAssertions') === 'false' ? [] : ['-ea']),
      ...wordsOf(argLine),
      ...Object.entries(properties).map(([name, value]) => `-D${name}=${value}`),
    ],
    env: mapOf(get('environmentVariables')),
    cwd: inModule(goal, textOf(get('workingDirectory')) ?? '.'),
    groups: listOf(get('groups')),
    excludedGroups: listOf(get('excludedGroups')),
    engines: listOf(get('includeJUnit5Engines')),
    excludedEngines: listOf(get('excludeJUnit5Engines')),
    parameters: Object.fromEntries([...(parameters ?? [])].map(([, name, value]) => [name, value])),
    suiteFiles: listOf(get('suiteXmlFiles')).map((each) => inModule(goal, each)),
  };
}

/** Surefire takes `**\/A.java`, `A`, `a.b.A` and `a/b/A.*` for the same class. */
function globOf(pattern: string): string {
  if (pattern.startsWith('%regex[')) return pattern;
  const stem = pattern.replace(/\.(java|class|\*)$/, '').replaceAll('.', '/');
  return `${stem.startsWith('**/') ? '' : '**/'}${stem}${stem.endsWith('**') ? '' : '.class'}`;
}

function frameworkOf({ version }: Goal, classPath: readonly string[]): Suite['framework'] {
  const has = (name: RegExp): boolean => classPath.some((jar) => name.test(path.basename(jar)));
  const knowsPlatform = version.localeCompare('2.22', 'en', { numeric: true }) >= 0;
  if (knowsPlatform && has(/^junit-platform-engine/)) return 'platform';
  if (has(/^testng-\d/)) return 'testng';
  if (has(/^junit-(dep-)?\d/) || !has(/^junit-jupiter-api/)) return 'junit4';
  throw new UserError(
    `"mvn test" runs none of the project's tests, since Surefire ${version} does not know JUnit 5. ` +
      'Give maven-surefire-plugin a version of 3 or later in pom.xml.',
  );
}
