// Turns what a run saw into lists of what its tests depend on.
import fs from 'node:fs';
import path from 'node:path';
import type { UnitTrail } from '../engine/trail.ts';
import { languageOf } from '../languages/index.ts';
import type { Mutant } from '../mutants/mutant.ts';
import type { InputList, Use } from './grounds.ts';
import { isSettingsFile, type ProjectState } from './project-state.ts';

/** A package that loads more files than this is known by its manifest, which has its version. */
const MOST_FILES_OF_A_PACKAGE = 12;
const PACKAGE = /^(?:.*\/)?node_modules\/(?:@[^/]+\/)?[^/]+/;
const PROSE = /\.(?:mdx?|png|jpe?g|gif|svg)$|(?:^|\/)(?:LICENSE|\.git\w+)$|^\.github\//;

/** The name of the part that each tracked entry stands for. */
export type PartNames = ReadonlyMap<Mutant, string>;

export function namesByFile(entries: Iterable<Mutant>, names: PartNames): Record<string, string> {
  const byFile = new Map<string, Set<string>>();
  for (const entry of entries)
    byFile.set(entry.file, (byFile.get(entry.file) ?? new Set<string>()).add(names.get(entry)!));
  const files = [...byFile.keys()].toSorted();
  return Object.fromEntries(files.map((file) => [file, [...byFile.get(file)!].toSorted().join(' ')]));
}

export function listOfUnit({ inputs, outside, anywhere }: UnitTrail, names: PartNames, state: ProjectState): InputList {
  const list: Record<string, Use> = {};
  for (const folder of inputs.listed) list[`${folder || '.'}/`] = 'listing';
  for (const file of inputs.read) list[file] = 'text';

  const tracked = namesByFile(names.keys(), names);
  const loading = namesByFile(outside, names);
  const inTests = namesByFile(
    [...anywhere].filter((entry) => !outside.has(entry)),
    names,
  );
  const packages = new Map<string, string[]>();
  for (const file of new Set([...inputs.loaded, ...Object.keys(loading), ...Object.keys(inTests)])) {
    const folder = PACKAGE.exec(file)?.[0];
    if (folder) (packages.get(folder) ?? packages.set(folder, []).get(folder)!).push(file);
    else if (tracked[file] === undefined) list[file] = 'all';
    else {
      // Nothing shows whether these run, so they always count.
      const seen = new Set(tracked[file].split(' '));
      const unseen = state
        .outlineOf(file)!
        .parts.map(({ name }) => name)
        .filter((name) => !seen.has(name));
      list[file] = `${[loading[file] ?? [], unseen.toSorted()].flat().join(' ')}|${inTests[file] ?? ''}`;
    }
  }
  for (const [folder, files] of packages) {
    for (const file of [`${folder}/package.json`, ...(files.length > MOST_FILES_OF_A_PACKAGE ? [] : files)])
      list[file] = 'text';
  }
  return list;
}

/** Those of a workspace around the project. */
function settingsAbove(root: string): string[] {
  const above = ['..', '../..', '../../..'].filter((folder) => fs.existsSync(path.join(root, folder, 'package.json')));
  return above.flatMap((folder) =>
    fs
      .readdirSync(path.join(root, folder))
      .filter((name) => isSettingsFile(name))
      .map((name) => `${folder}/${name}`),
  );
}

/**
 * What the runner's main process depends on, where no worker sees it: settings, the code that they name or import,
 * and a global set-up. `isSeen` says whether some unit has a file on its own list.
 */
export function listOfSettings(
  state: ProjectState,
  setUp: readonly string[],
  isSeen: (file: string) => boolean,
): InputList {
  const files = new Set([
    ...state.files.filter((file) => isSettingsFile(file)),
    ...setUp,
    ...settingsAbove(state.root),
  ]);
  for (const file of files) {
    const absolute = path.join(state.root, file);
    if (/lock/.test(file) || !fs.statSync(absolute, { throwIfNoEntry: false })?.isFile()) continue;
    const text = fs.readFileSync(absolute, 'utf8');
    const resolve = (name: string): string => path.posix.join(path.posix.dirname(file), name);
    for (const imported of languageOf(file)
      ?.localImports(text)
      .map((names) => names.map(resolve).find((each) => state.has(each))) ?? []) {
      if (imported) files.add(imported);
    }
    for (const [name] of text.matchAll(/[\w@.-][\w@./-]*\.\w+/g)) {
      const named = [resolve(name), path.posix.normalize(name)].find((each) => state.has(each));
      if (named && !state.isSource(named) && !isSeen(named) && !PROSE.test(named)) files.add(named);
    }
  }
  const list: Record<string, Use> = Object.fromEntries([...files].map((file) => [file, 'all']));
  // A global set-up may read any data, such as a folder of migrations.
  const data =
    setUp.length > 0 ? state.files.filter((file) => !languageOf(file) && !isSeen(file) && !PROSE.test(file)) : [];
  for (const file of data.filter((each) => each.includes('/')))
    [list[file], list[`${path.posix.dirname(file)}/`]] = ['text', 'listing'];
  return list;
}
