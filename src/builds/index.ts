// Finds the builds that some Java files belong to: Maven's, Gradle's, or a plain folder.
import fs from 'node:fs';
import path from 'node:path';
import { UserError } from '../errors.ts';
import { findJdk, type Jdk, jdkAt } from '../jvm/jdk.ts';
import { type Home, homeFinder } from './homes.ts';
import type { Build } from './model.ts';

const OLDEST_JDK = 17;

export interface Asking {
  signal?: AbortSignal;
  notify?(text: string): void;
}

/** `files` are relative to `root`. */
export async function openBuilds(root: string, files: readonly string[], asking: Asking = {}): Promise<Build[]> {
  const homeOf = homeFinder(root);
  const homes = new Map(files.flatMap((file) => homeOf(file) ?? []).map((home) => [home.folder + home.tool, home]));
  const builds: Build[] = [];
  for (const home of homes.values()) {
    const jdk = needJdk();
    const build = await openBuild(root, home, jdk, asking);
    // A toolchain's JDK is the one that the tests are meant for.
    const own = build.javaHome && fs.existsSync(build.javaHome) ? jdkAt(build.javaHome) : undefined;
    builds.push(own?.javac && own.major >= OLDEST_JDK && own.version !== jdk.version ? { ...build, jdk: own } : build);
  }
  return builds;
}

async function openBuild(root: string, { tool, folder }: Home, jdk: Jdk, asking: Asking): Promise<Build> {
  if (tool === 'folder') return (await import('./folder.ts')).openFolder(root, folder, jdk);
  const { askTool } = await import('./ask.ts');
  const asked = tool === 'Maven' ? (await import('./maven.ts')).maven : (await import('./gradle.ts')).gradle;
  const answer = await askTool(asked, { root, folder, jdk, ...asking });
  return { ...answer, root, folder, tool, jdk, command: (copy) => asked.command(path.join(copy, folder)) };
}

export function needJdk(): Jdk {
  const jdk = findJdk();
  const advice = `Install JDK ${OLDEST_JDK} or later, and put it on the PATH or name its folder in JAVA_HOME.`;
  if (!jdk) throw new UserError(`The project has Java sources, but no JDK was found. ${advice}`);
  if (!jdk.javac) throw new UserError(`The Java in ${jdk.home} is only a JRE: it has no compiler. ${advice}`);
  if (jdk.major < OLDEST_JDK) {
    throw new UserError(
      `The JDK in ${jdk.home} is version ${jdk.major}. ${advice} It can still compile for ${jdk.major}.`,
    );
  }
  return jdk;
}
