// What a suite takes in. The compiler reads files that the tests never load, as for a constant, so all of them count.
import fs from 'node:fs';
import path from 'node:path';
import { originalOf } from '../../builds/classes.ts';
import { type Build, isInProject, located, type Suite } from '../../builds/model.ts';
import { filesUnder } from '../../builds/sources.ts';
import { isInside } from '../../engine/scratch/copy.ts';
import type { Inputs } from '../../engine/trial.ts';

export async function inputsOf(build: Build, suite: Suite, copy: string): Promise<Inputs> {
  const sets = build.sets.filter(({ output }) => suite.classPath.includes(output));
  const sources = (await Promise.all(sets.map((set) => originalOf(build, set)))).flatMap((each) => each.sources);
  const loaded = sources.filter(({ isGenerated }) => !isGenerated).map(({ file }) => path.resolve(copy, file));
  const jars = suite.classPath
    .filter((entry) => isInProject(entry) && entry.endsWith('.jar'))
    .map((jar) => located(jar, copy));
  if (build.tool === 'folder')
    return { loaded, read: jars, listed: [...new Set(loaded.map((file) => path.dirname(file)))] };

  // Grammars and schemas, from which sources are generated, lie beside the Java.
  const roots = sets.flatMap((set) => [
    ...set.resources,
    ...set.roots.map((root) => root.replace(/([\\/]src[\\/]\w+)[\\/]java$/, '$1')),
  ]);
  const folders = roots
    .filter(
      (root) =>
        isInProject(root) && !build.buildFolders.some((folder) => isInside(folder, root) || isInside(root, folder)),
    )
    .map((root) => located(root, copy))
    .filter((folder) => fs.existsSync(folder));
  const files = folders.flatMap((folder) => filesUnder(folder).map((name) => path.join(folder, name)));
  const listed = new Set([...folders, ...files.map((file) => path.dirname(file))]);
  for (const folder of listed)
    if (folders.some((top) => isInside(top, path.dirname(folder)))) listed.add(path.dirname(folder));
  const compiled = new Set(loaded);
  return { loaded, read: [...jars, ...files.filter((file) => !compiled.has(file))], listed: [...listed] };
}

/** What the tests read in the build's output is a copy of something that counts already. */
export function withoutOutput({ loaded, read, listed }: Inputs, build: Build, copy: string): Inputs {
  const outputs = [...build.buildFolders, ...build.sets.map(({ output }) => output)].map((each) => located(each, copy));
  const isOwn = (file: string): boolean => !outputs.some((folder) => isInside(folder, file));
  return { loaded, read: read.filter(isOwn), listed: listed.filter(isOwn) };
}
