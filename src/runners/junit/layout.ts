// Puts compiled classes and resources where a copy of the project expects them.
import fs from 'node:fs';
import path from 'node:path';
import { compileChanged, originalOf } from '../../builds/classes.ts';
import { type Build, isInProject, located, type SourceSet } from '../../builds/model.ts';
import { filesUnder, readJava } from '../../builds/sources.ts';
import { remove } from '../../engine/scratch/sync.ts';

export interface Layout {
  /** Where a path of the build's model is. */
  locate(entry: string): string;
  /** The source of each class, relative to the project. */
  sourceOf: Map<string, string>;
}

const PROVIDES = /\bprovides\s+([\w.]+)\s+with\s+([^;]+);/g;

/** The sets that some suite runs on. */
function testedSets({ sets, suites }: Build): SourceSet[] {
  return sets.filter(({ output }) => suites.some(({ classPath }) => classPath.includes(output)));
}

/** The files in which the copy differs are compiled. Gives an error if they cannot be. */
export async function layOut(build: Build, copy: string, temp: string): Promise<Layout | { unavailable: string }> {
  const written = [...build.buildFolders, ...build.sets.map(({ output }) => output)];
  const isWritten = (entry: string): boolean =>
    written.some((folder) => `${entry}${path.sep}`.startsWith(folder + path.sep));
  // The project's own output must never have mutants in it.
  const home = copy === build.root ? path.join(temp, 'built') : copy;
  const locate = (entry: string): string => located(entry, isWritten(entry) ? home : copy);
  const sets = testedSets(build);
  const compiled = await Promise.all(sets.map((set) => compileAsIn(copy, build, set)));
  const [error] = compiled.flatMap(({ changed }) => changed.errors);
  if (error) return { unavailable: `it does not compile: ${error.message}` };

  for (const folder of written.filter(isInProject)) remove(locate(folder));
  if (build.made) fs.cpSync(build.made, home, { recursive: true });
  const sourceOf = new Map<string, string>();
  for (const [index, { original, changed }] of compiled.entries()) {
    const output = locate(sets[index]!.output);
    fs.cpSync(original.output, output, { recursive: true });
    // What a processor makes of only some files is not whole.
    for (const file of Object.keys(changed.classes).map((name) => `${name.replaceAll('.', '/')}.class`))
      fs.copyFileSync(path.join(changed.output, file), path.join(output, file));
    for (const [name, source] of Object.entries(original.classes)) sourceOf.set(name, original.sources[source]!.file);
    offerServices(sets[index]!, copy, output);
  }
  return { locate, sourceOf };
}

async function compileAsIn(copy: string, build: Build, set: SourceSet) {
  const original = await originalOf(build, set);
  const differing = original.sources.flatMap(({ file, text, isGenerated }) => {
    const twin = path.resolve(copy, file);
    const now = isGenerated || !fs.existsSync(twin) ? text : readJava(twin, set);
    return now === text ? [] : { file, text: now };
  });
  return { original, changed: await compileChanged(build, set, differing) };
}

/** On the class path, a module's services have to be declared in files. */
function offerServices({ roots }: SourceSet, copy: string, output: string): void {
  const descriptors = roots
    .map((root) => path.join(located(root, copy), 'module-info.java'))
    .filter((file) => fs.existsSync(file));
  for (const text of descriptors.map((file) => fs.readFileSync(file, 'utf8').replaceAll(/\/\/.*|\/\*[^]*?\*\//g, ''))) {
    const inFull = (name: string): string => new RegExp(`import\\s+([\\w.]+\\.${name})\\s*;`).exec(text)?.[1] ?? name;
    for (const [, service, providers] of text.matchAll(PROVIDES)) {
      const file = path.join(output, 'META-INF/services', inFull(service!));
      fs.mkdirSync(path.dirname(file), { recursive: true });
      if (filesUnder(file).length === 0)
        fs.writeFileSync(
          file,
          providers!
            .trim()
            .split(/\s*,\s*/)
            .map(inFull)
            .join('\n'),
        );
    }
  }
}
