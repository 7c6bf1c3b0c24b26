// Works out what a `--test-command` comes down to, where it only starts Clojure.
import path from 'node:path';
import { parse } from 'shell-quote';
import { onPath } from '../../jvm/jdk.ts';
import { aliasesOf, argsOf, DEPS } from './aliases.ts';
import { launcherOf, testFoldersOf } from './deps.ts';
import { PROJECT, suiteOfLeiningen } from './leiningen.ts';
import { jarOfPlainLauncher } from './plain-launcher.ts';
import { hasFile, type Launch, type Request } from './suite.ts';
import { filesIn, isTestFolder } from './test-code.ts';

export function launchOfCommand(request: Request, line: string): Launch | undefined {
  const words = /[$`]/.test(line) ? [] : parse(line);
  if (!words.every((word) => typeof word === 'string')) return undefined;
  const [name = '', ...args] = words;
  const program = onPath(name);
  if (!program) return undefined;
  if (name === 'java') return launchOfJava(request, args);
  if (name === 'lein') {
    const isPlain = args.length === 1 && /^(?:test|spec)$/.test(args[0]!) && hasFile(request.root, PROJECT);
    return isPlain ? suiteOfLeiningen(request, args[0]).launch : undefined;
  }
  if (name !== 'clojure' && name !== 'clj') return undefined;
  const jar = jarOfPlainLauncher(program);
  if (!jar) return launchOfCli(request, args);
  const [flag = '', entries, ...rest] = args;
  return isClassPathFlag(flag)
    ? launchOfJava(request, [flag, jar + path.delimiter + entries, 'clojure.main', ...rest])
    : undefined;
}

const isClassPathFlag = (word: string): boolean => /^(?:-cp|-classpath|--class-path)$/.test(word);

function launchOfJava({ root, testRoots }: Request, words: readonly string[]): Launch | undefined {
  const [flag, main] = [words.findIndex(isClassPathFlag), words.indexOf('clojure.main')];
  if (flag < 0 || main < flag + 2) return undefined;
  const classPath = words[flag + 1]!.split(path.delimiter);
  return {
    classPath: async () => classPath,
    javaOptions: [...words.slice(0, flag), ...words.slice(flag + 2, main)],
    args: words.slice(main + 1),
    testFiles: filesIn(root, [...testRoots, ...classPath.filter(isTestFolder)]),
  };
}

function launchOfCli(request: Request, [option = '', ...rest]: readonly string[]): Launch | undefined {
  const { root } = request;
  const [, mode, names = ''] = /^-([MX])((?::[^:]+)*)$/.exec(option) ?? [];
  if (!mode || !hasFile(root, DEPS) || !onPath('clojure')) return undefined;
  const all = aliasesOf(root);
  const aliases = names.match(/:[^:]+/g)?.map((name) => all.find((alias) => alias.name === name)) ?? [];
  // One of the user's own aliases may add anything.
  if (!aliases.every((alias) => alias !== undefined)) return undefined;
  const isFunction = aliases.findLast(({ args }) => args.length > 0)?.isFunction ?? false;
  if (isFunction !== (mode === 'X') || (isFunction && rest.length > 0)) return undefined;
  const args = [...argsOf(aliases), ...rest];
  const { classPath, javaOptions } = launcherOf(root, aliases, [], args);
  return { classPath, javaOptions, args, testFiles: filesIn(root, testFoldersOf(request, aliases)) };
}
