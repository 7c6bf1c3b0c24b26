// Tells which build a Java file belongs to, from the files around it.
import fs from 'node:fs';
import path from 'node:path';
import type { Build } from './model.ts';

export type Home = Pick<Build, 'tool' | 'folder'>;

const GRADLE_SETTINGS = ['settings.gradle', 'settings.gradle.kts'];
const GRADLE_FILES = ['build.gradle', 'build.gradle.kts', ...GRADLE_SETTINGS];
const OTHER_TOOLS = ['deps.edn', 'project.clj', 'build.sbt', 'MODULE.bazel'];

/** Gives nothing for a file that some other tool builds, whose class path is unknown. */
export function homeFinder(root: string): (file: string) => Home | undefined {
  const known = new Map<string, Home | undefined>();
  const has = (folder: string, names: readonly string[]): boolean =>
    names.some((name) => fs.existsSync(path.join(root, folder, name)));

  function homeOf(start: string): Home | undefined {
    const folders = upwardsFrom(start);
    const nearest = folders.find((folder) => has(folder, ['pom.xml', ...GRADLE_FILES]));
    if (nearest === undefined) {
      if (folders.some((folder) => has(folder, OTHER_TOOLS))) return undefined;
      const marked = folders.find((folder) => has(folder, ['.classpath']));
      const aboveSources = folders.find((folder) => has(folder, ['src']));
      return { tool: 'folder', folder: marked ?? aboveSources ?? '.' };
    }
    const above = upwardsFrom(nearest);
    if (!has(nearest, ['pom.xml']))
      return { tool: 'Gradle', folder: above.find((folder) => has(folder, GRADLE_SETTINGS)) ?? nearest };
    const aggregates = (folder: string, module: string): boolean =>
      has(folder, ['pom.xml']) && modulesOf(path.join(root, folder)).includes(path.join(root, module));
    return { tool: 'Maven', folder: above.reduce((top, folder) => (aggregates(folder, top) ? folder : top)) };
  }

  return (file) => {
    const folder = path.posix.dirname(file);
    if (!known.has(folder)) known.set(folder, homeOf(folder));
    return known.get(folder);
  };
}

function upwardsFrom(folder: string): string[] {
  return folder === '.' ? ['.'] : [folder, ...upwardsFrom(path.posix.dirname(folder))];
}

function modulesOf(folder: string): string[] {
  const pom = fs.readFileSync(path.join(folder, 'pom.xml'), 'utf8').replaceAll(/<!--[^]*?-->/g, '');
  const named = [...pom.matchAll(/<(?:module|subproject)>([^<]+)</g)];
  return named.map(({ 1: name }) => path.resolve(folder, name!.trim().replace(/pom\.xml$/, '')));
}
