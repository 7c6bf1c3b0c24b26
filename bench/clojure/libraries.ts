// Sets up the Clojure libraries of the benchmark from Debian's source packages, which include their tests.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';

export const LIBRARIES: Record<string, { from: string; remove: string[] }> = {
  // Its benchmarks and its generative test need libraries that it does not declare.
  'data.json': {
    from: 'data-json-clojure',
    remove: ['project.clj', 'src/test/clojure-perf', 'src/test/clojure/clojure/data/json_gen_test.clj'],
  },
  'tools.cli': { from: 'tools-cli-clojure', remove: [] },
  'math.combinatorics': { from: 'math-combinatorics-clojure', remove: [] },
};

export const [SOURCES, TESTS] = ['src/main/clojure', 'src/test/clojure'];
const DEPS = `{:paths ["${SOURCES}"]\n :aliases {:test {:extra-paths ["${TESTS}"]}}}\n`;

/** Gives the library's folder. One that is there already is left as it is. */
export function setUp(name: string, folder: string): string {
  const root = path.join(folder, name);
  if (fs.existsSync(root)) return root;
  const { from, remove } = LIBRARIES[name]!;
  const archive = download(from, path.join(folder, '.apt'));
  const draft = fs.mkdtempSync(`${root}-`);
  execFileSync('tar', ['-xf', archive, '--strip-components=1', '--no-same-owner'], { cwd: draft });
  for (const entry of remove) fs.rmSync(path.join(draft, entry), { recursive: true, force: true });
  fs.writeFileSync(path.join(draft, 'deps.edn'), DEPS);
  fs.renameSync(draft, root);
  return root;
}

/** Apt gets its own lists, for the system's sources, so that it needs no root and changes nothing. */
function download(name: string, folder: string): string {
  const apt = (...args: string[]): string => execFileSync('apt-get', args, { cwd: folder, encoding: 'utf8' });
  fs.mkdirSync(path.join(folder, 'lists/partial'), { recursive: true });
  const [source] = apt('indextargets', '--format', '$(REPO_URI) $(RELEASE)', 'Origin: Debian', 'Component: main').split(
    '\n',
  );
  fs.writeFileSync(path.join(folder, 'sources.list'), `deb-src ${source} main\n`);
  const settings = [
    `Etc::sourcelist=${folder}/sources.list`,
    'Etc::sourceparts=-',
    `State::lists=${folder}/lists`,
    `Cache=${folder}`,
  ];
  const options = settings.flatMap((setting) => ['-o', `Dir::${setting}`]);
  apt(...options, 'update');
  apt(...options, 'source', '--download-only', name);
  return path.join(
    folder,
    fs.readdirSync(folder).find((file) => file.startsWith(`${name}_`) && file.includes('.orig.tar'))!,
  );
}
