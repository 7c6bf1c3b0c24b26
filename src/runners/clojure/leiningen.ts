// The tests of a project that has a `project.clj`.
import { everyItem, headOf, type Item, pairsOf, stringOf, stringsIn, valueAt } from '../../edn/items.ts';
import { wordsOf } from '../../edn/words.ts';
import { classPathFrom, formsOf, type Request, requireLauncher, type Suite, wordsIn } from './suite.ts';
import { filesIn, hasTaggedTests, namespacesOf, runningTests, SPECLJ } from './test-code.ts';
import { SKIP_IN_KAOCHA, SKIP_SPECS, SKIP_TESTS } from './test-code.ts';

export const PROJECT = 'project.clj';

/** Those that `lein test` merges into the project, in order. */
const PROFILES = [':provided', ':dev', ':test'];
const READ_KEYS = [':test-paths', ':java-source-paths', ':jvm-opts', ':global-vars', ':injections', ':test-selectors'];

type Layer = Pick<Item, 'items'>;

/** With `task`, the suite is that task's, as it is. Without, Allele chooses one, and leaves out the tagged tests. */
export function suiteOfLeiningen({ root, runner, runnerArgs, testRoots }: Request, task?: string): Suite {
  const program = requireLauncher('lein', PROJECT, 'Leiningen');
  const project = formsOf(root, PROJECT).find((form) => headOf(form) === 'defproject');
  const layers = layersOf(root, { items: project?.items.slice(3) ?? [] });
  const values = (key: string): Item[] => layers.flatMap((layer) => valueAt(layer, key) ?? []);
  const strings = (key: string): string[] => values(key).flatMap(stringsIn);
  const hasAlias = (name: string): boolean => values(':aliases').some((map) => valueAt(map, `"${name}"`));
  const hasSpeclj = values(':plugins')
    .flatMap(everyItem)
    .some(({ text }) => /^(?:speclj\/)?speclj$/.test(text));
  const lein =
    (...args: string[]): Suite['command'] =>
    (cwd) => ({ program, args: [...args, ...(runnerArgs ?? [])], cwd });

  if (!task && !runner && hasAlias('kaocha')) return { name: 'Kaocha', command: lein('kaocha', ...SKIP_IN_KAOCHA) };
  const isSpeclj = task ? task === 'spec' : runner !== 'clojure.test' && hasSpeclj;
  const folders = [...new Set([...strings(':test-paths'), ...(valueAt(layers[0], ':test-paths') ? [] : ['test'])])];
  const testFiles = filesIn(root, [...folders, ...testRoots]);
  const skips = !task && hasTaggedTests(root, testFiles);
  const name = isSpeclj ? 'Speclj' : 'clojure.test';
  const command = isSpeclj
    ? lein('spec', ...(task ? [] : SKIP_SPECS))
    : lein(...(skips ? ['update-in', ':injections', 'conj', SKIP_TESTS, '--'] : []), 'test');

  // Only Leiningen can work out what is computed.
  const selector = values(':test-selectors')
    .flatMap((map) => valueAt(map, ':default') ?? [])
    .at(-1);
  const isComputed = READ_KEYS.flatMap(values).some((value) => everyItem(value).some(isEvaluated));
  const isOverridden = hasAlias(isSpeclj ? 'spec' : 'test');
  if (!project || runnerArgs || isComputed || isOverridden || selector?.kind === 'vector') return { name, command };

  const globals = values(':global-vars').flatMap(({ items }) => pairsOf(items));
  const setUp = [
    ...globals.map(([{ text }, value]) => `(set! ${text} ${wordsOf(value)})`),
    ...values(':injections').flatMap(({ items }) => items.map((form) => wordsOf(form))),
    ...(skips && !isSpeclj ? [SKIP_TESTS] : []),
  ];
  const main = isSpeclj
    ? [...SPECLJ, ...folders, ...(task ? [] : SKIP_SPECS)]
    : ['-e', runningTests(namespacesOf(root, filesIn(root, folders)), selector && wordsOf(selector))];
  const builtFrom = filesIn(root, strings(':java-source-paths'), /\.java$/);
  const tasks = builtFrom.length > 0 ? ['do', 'javac,', 'classpath'] : ['classpath'];
  const [, artifact, version] = project.items;
  const property =
    version?.kind === 'string' ? [`-D${artifact!.text.replace(/^.*\//, '')}.version=${stringOf(version)}`] : [];
  return {
    name,
    command,
    launch: {
      classPath: classPathFrom({ program, args: ['with-profile', '+test', ...tasks], cwd: root }, PROJECT),
      javaOptions: [...wordsIn('JVM_OPTS'), ...strings(':jvm-opts'), ...property],
      args: [...setUp.flatMap((expression) => ['-e', expression]), ...main],
      testFiles,
      builtFrom,
    },
  };
}

function isEvaluated({ kind, text }: Item): boolean {
  return kind === 'unquote' || text === '#=';
}

/** The project's own settings, and then those of its profiles. A profile can be a list of others. */
function layersOf(root: string, project: Layer): Layer[] {
  const sources = [formsOf(root, 'profiles.clj')[0], valueAt(project, ':profiles')];
  const seen = new Set<string>();
  const expand = (profile: Item | undefined): Layer[] => {
    if (profile?.kind === 'vector') return profile.items.flatMap(expand);
    return profile?.kind === 'keyword' ? named(profile.text) : profile ? [profile] : [];
  };
  const named = (name: string): Layer[] =>
    seen.has(name) || !seen.add(name) ? [] : expand(sources.map((source) => valueAt(source, name)).find(Boolean));
  return [project, ...PROFILES.flatMap(named)];
}
