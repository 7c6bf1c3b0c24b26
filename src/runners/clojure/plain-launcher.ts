// Debian's `clojure` only starts a JVM, and reads no `deps.edn`. With it, the libraries must be installed already.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { type Item, pairsOf, stringOf, stringsIn, valueAt } from '../../edn/items.ts';
import { UserError } from '../../errors.ts';
import { locate } from '../../mutants/location.ts';
import { type Alias, DEPS } from './aliases.ts';
import { formsOf, textOf } from './suite.ts';

const SYSTEM_JARS = '/usr/share/java';
const LONGEST_SCRIPT = 4096;

/** Clojure's jar, if the program is such a launcher. */
export function jarOfPlainLauncher(program: string): string | undefined {
  if (fs.statSync(program).size > LONGEST_SCRIPT) return undefined;
  return /\bjava -cp (\/\S*clojure[^\s"]*\.jar)\S* clojure\.main\b/.exec(fs.readFileSync(program, 'utf8'))?.[1];
}

export function classPathWithoutCli(
  root: string,
  aliases: readonly Alias[],
  paths: readonly string[],
  jar: string,
): string[] {
  const entries = new Set([...paths, jar]);
  const visited = new Set(['.']);

  function addAll(folder: string, extra: readonly (Item | undefined)[]): void {
    const file = path.posix.join(folder, DEPS);
    const maps = [valueAt(formsOf(root, file)[0], ':deps'), ...extra];
    const byName = new Map(maps.flatMap((map) => pairsOf(map?.items ?? [])).map((pair) => [pair[0].text, pair]));
    byName.delete('org.clojure/clojure');
    for (const [name, coordinate] of byName.values()) {
      const local = valueAt(coordinate, ':local/root');
      if (local) addLocal(path.relative(root, path.resolve(root, folder, stringOf(local))) || '.');
      else entries.add(installedJar(name.text, coordinate) ?? refuse(root, file, name));
    }
  }

  function addLocal(folder: string): void {
    if (visited.has(folder)) return;
    visited.add(folder);
    const own = valueAt(formsOf(root, path.join(folder, DEPS))[0], ':paths');
    const inner = folder.endsWith('.jar') ? ['.'] : own ? stringsIn(own) : ['src'];
    // What lies outside the project is not in its copies.
    for (const each of inner) entries.add(path.join(folder.startsWith('..') ? root : '', folder, each));
    if (!folder.endsWith('.jar')) addAll(folder, []);
  }

  addAll(
    '.',
    aliases.flatMap(({ content }) => [':extra-deps', ':replace-deps', ':deps'].map((key) => valueAt(content, key))),
  );
  return [...entries];
}

/** The very version in Maven's local repository, or else the system's. */
function installedJar(name: string, coordinate: Item): string | undefined {
  const [group = '', artifact = group] = name.split('/');
  const declared = valueAt(coordinate, ':mvn/version');
  const version = declared && stringOf(declared);
  const repository = path.join(os.homedir(), '.m2/repository', ...group.split('.'), artifact);
  const exact = version ? [path.join(repository, version, `${artifact}-${version}.jar`)] : [];
  return [...exact, path.join(SYSTEM_JARS, `${artifact}.jar`)].find((file) => fs.existsSync(file));
}

function refuse(root: string, file: string, name: Item): never {
  throw new UserError(
    `${locate({ file, text: textOf(root, file) }, name.start)}: ${name.text} is not installed, and the "clojure" on ` +
      'the PATH is a plain launcher that cannot fetch it. Install the Clojure CLI, or give --test-command.',
  );
}
