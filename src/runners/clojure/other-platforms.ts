// The test commands of Babashka and ClojureScript, which have no fast path.
import path from 'node:path';
import { readManifest } from '../../config/manifest.ts';
import { pairsOf, stringOf, stringsIn, valueAt } from '../../edn/items.ts';
import { shellCommand } from '../command/command.ts';
import { findProgram, scriptEnvironment } from '../node/package.ts';
import { aliasesOf, argsOf, runs } from './aliases.ts';
import { launcherOf } from './deps.ts';
import { formsOf, hasFile, type Request, requireLauncher, type Suite } from './suite.ts';
import { filesIn, hasTaggedTests, isTestFolder, runningTests, SKIP_SPECS, SKIP_TESTS } from './test-code.ts';
import { testNamespacesOf } from './test-code.ts';

export const BB = 'bb.edn';

export function testTaskOf(root: string): string | undefined {
  const tasks = valueAt(formsOf(root, BB)[0], ':tasks');
  return ['spec', 'test', 'test:bb'].find((name) => valueAt(tasks, name));
}

/** The project's task for specs or tests, or else every test namespace. */
export function suiteOfBabashka(request: Request): Suite | undefined {
  const { root, runnerArgs = [] } = request;
  const task = testTaskOf(root);
  const { paths, files } = layoutOf(request, BB, /\.(?:cljc?|bb)$/);
  if (!task && files.length === 0) return undefined;

  const program = requireLauncher('bb', BB, 'Babashka');
  const skipping = hasTaggedTests(root, files) ? SKIP_TESTS : '';
  const adding = `(babashka.classpath/add-classpath ${JSON.stringify(paths)})`;
  const own = (): string[] => ['-e', `${adding} ${skipping} ${runningTests(testNamespacesOf(root, files))}`];
  const args = [...(task ? [task] : own()), ...(task === 'spec' ? SKIP_SPECS : []), ...runnerArgs];
  return { name: 'Babashka', command: (cwd) => ({ program, args, cwd }) };
}

export function suiteOfClojureScript(request: Request): Suite | undefined {
  const { root } = request;
  const { scripts } = readManifest(root);
  if (scripts?.['test']) return { name: 'npm test', command: (copy) => shellCommand(scripts['test']!, copy) };
  if (hasFile(root, 'nbb.edn') || findProgram(root, 'nbb')) return suiteOfNbb(request);

  const builds = pairsOf(valueAt(formsOf(root, 'shadow-cljs.edn')[0], ':builds')?.items ?? []);
  const [name, build] = builds.find(([, each]) => valueAt(each, ':target')?.text === ':node-test') ?? [];
  const output = valueAt(build, ':output-to');
  if (name && output) {
    // A server that is running would compile the project itself, and not the copy.
    const line = `shadow-cljs --force-spawn compile ${JSON.stringify(name.text.slice(1))} && node ${JSON.stringify(stringOf(output))}`;
    return { name: 'shadow-cljs', command: (copy) => shellCommand(line, copy) };
  }

  const all = aliasesOf(root);
  const runner = all.find((alias) => runs(alias, 'cljs-test-runner.main'));
  if (!runner) return undefined;
  const aliases = [...all.filter((alias) => alias.name === ':test' && alias !== runner), runner];
  return { name: 'cljs-test-runner', command: launcherOf(root, aliases, [], argsOf(aliases)).command };
}

function suiteOfNbb(request: Request): Suite | undefined {
  const { root } = request;
  const { paths, files } = layoutOf(request, 'nbb.edn', /\.clj[sc]$/);
  const names = testNamespacesOf(root, files).map((name) => `'${name}`);
  if (names.length === 0) return undefined;
  const installed = findProgram(root, 'nbb');
  const program = installed ? process.execPath : requireLauncher('nbb', 'nbb.edn', 'nbb');
  // Tests may be asynchronous, so only this report has the outcome.
  const expression =
    `(require 'cljs.test ${names.join(' ')}) (defmethod cljs.test/report [:cljs.test/default :end-run-tests] [summary] ` +
    '(js/process.exit (if (cljs.test/successful? summary) 0 1))) (set! (.-exitCode js/process) 1) ' +
    `(cljs.test/run-tests ${names.join(' ')})`;
  const args = [...(installed ? [installed] : []), '-cp', paths, '-e', expression];
  return { name: 'nbb', command: (cwd) => ({ program, args, cwd, env: scriptEnvironment(cwd, {}) }) };
}

function layoutOf({ root, testRoots }: Request, file: string, ending: RegExp): { paths: string; files: string[] } {
  const declared = stringsIn(valueAt(formsOf(root, file)[0], ':paths'));
  const folders = testRoots.length > 0 ? testRoots : ['test', ...declared.filter(isTestFolder)];
  const paths = new Set([...(declared.length > 0 ? declared : ['src']), ...folders]);
  return { paths: [...paths].join(path.delimiter), files: filesIn(root, folders, ending) };
}
