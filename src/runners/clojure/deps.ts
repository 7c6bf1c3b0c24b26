// The tests of a project that has a `deps.edn`.
import path from 'node:path';
import { stringsIn, valueAt } from '../../edn/items.ts';
import type { Command } from '../../engine/runner.ts';
import { type Alias, aliasesOf, argsOf, DEPS, runs } from './aliases.ts';
import { classPathWithoutCli, jarOfPlainLauncher } from './plain-launcher.ts';
import { classPathFrom, formsOf, hasFile, type Launch, type Request, requireLauncher } from './suite.ts';
import { type Suite, wordsIn } from './suite.ts';
import { filesIn, hasTaggedTests, isTestFolder, mentioning, runningTests } from './test-code.ts';
import { SKIP_IN_KAOCHA, SKIP_SPECS, SKIP_TESTS, SPECLJ, testNamespacesOf } from './test-code.ts';

/** Gives nothing if the project shows no tests. */
export function suiteOfDeps(request: Request): Suite | undefined {
  const { root, runner, runnerArgs = [] } = request;
  const aliases = chooseAliases(aliasesOf(root), runner);
  const folders = testFoldersOf(request, aliases);
  const extraPaths = folders.filter((folder) => !pathsOf(root, aliases).includes(folder));
  const testFiles = filesIn(root, folders);

  const own = argsOf(aliases);
  if (own.length === 0 && testFiles.length === 0) return undefined;
  const hasSpecs = runner !== 'clojure.test' && mentioning(root, testFiles, /\bspeclj\.core\b/).length > 0;
  const given = own.length > 0 ? own : hasSpecs ? [...SPECLJ, ...folders] : undefined;
  const main = [...(given ?? ['-e', runningTests(testNamespacesOf(root, testFiles))]), ...runnerArgs];
  const isSpeclj = main.includes('speclj.main');
  const isKaocha = aliases.some((alias) => runs(alias, 'kaocha.runner'));
  const args = isSpeclj ? [...main, ...SKIP_SPECS] : hasTaggedTests(root, testFiles) ? skipping(main) : main;

  const { command, ...jvm } = launcherOf(root, aliases, extraPaths, args);
  if (isKaocha) return { name: 'Kaocha', command };
  return { name: isSpeclj ? 'Speclj' : 'clojure.test', command, launch: { ...jvm, args, testFiles } };
}

function skipping(args: readonly string[]): string[] {
  return args.includes('kaocha.runner') ? [...args, ...SKIP_IN_KAOCHA] : ['-e', SKIP_TESTS, ...args];
}

export function namesTests({ root, runner }: Request): boolean {
  return chooseAliases(aliasesOf(root), runner).length > 0;
}

/** An alias that only names a runner builds on `:test`. */
function chooseAliases(all: readonly Alias[], runner: string | undefined): Alias[] {
  const running = (name: string, usual: string): Alias | undefined => {
    const found = all.filter(
      (alias) => runs(alias, name) && !alias.args.some((arg) => /^(?:-a|--autotest|--watch)$/.test(arg)),
    );
    return found.find((alias) => alias.name === usual) ?? found[0];
  };
  const test = all.find(({ name }) => name === ':test');
  const speclj = runner === 'clojure.test' ? undefined : running('speclj.main', ':spec');
  const chosen = speclj ?? (test?.args.length ? test : running('kaocha.runner', ':kaocha')) ?? test;
  if (!chosen) return [];
  return test && chosen !== test && chosen.paths.length === 0 ? [test, chosen] : [chosen];
}

function pathsOf(root: string, aliases: readonly Alias[]): string[] {
  const paths = valueAt(formsOf(root, DEPS)[0], ':paths');
  return [...aliases.flatMap((alias) => alias.paths), ...(paths ? stringsIn(paths) : ['src'])];
}

export function testFoldersOf({ root, testRoots }: Request, aliases: readonly Alias[]): string[] {
  const declared = testRoots.length > 0 ? [...testRoots] : pathsOf(root, aliases).filter(isTestFolder);
  return declared.length > 0
    ? declared
    : ['test', 'spec', 'src/test/clojure'].filter((folder) => hasFile(root, folder));
}

type Launcher = Pick<Launch, 'classPath' | 'javaOptions'> & Pick<Suite, 'command'>;

/** `args` take the place of the aliases' own. */
export function launcherOf(
  root: string,
  aliases: readonly Alias[],
  extraPaths: readonly string[],
  args: readonly string[],
): Launcher {
  const program = requireLauncher('clojure', DEPS, 'the Clojure CLI');
  const javaOptions = aliases.flatMap((alias) => alias.javaOptions);
  const jar = jarOfPlainLauncher(program);
  if (jar) {
    const classPath = classPathWithoutCli(root, aliases, [...extraPaths, ...pathsOf(root, aliases)], jar);
    const java = requireLauncher('java', DEPS, 'Java');
    const all = [...javaOptions, '-cp', classPath.join(path.delimiter), 'clojure.main', ...args];
    return { javaOptions, classPath: async () => classPath, command: (cwd) => ({ program: java, args: all, cwd }) };
  }

  const added = `{:aliases {:allele {:main-opts [] :extra-paths [${extraPaths.map((each) => JSON.stringify(each)).join(' ')}]}}}`;
  const options = ['-Sdeps', added, `-M${aliases.map(({ name }) => name).join('')}:allele`];
  const command = (cwd: string): Command => ({ program, args: [...options, ...args], cwd });
  return {
    javaOptions: [...wordsIn('JAVA_OPTS'), ...javaOptions],
    classPath: classPathFrom({ program, args: ['-Spath', ...options], cwd: root }, DEPS),
    command,
  };
}
