// Finds the installed Java.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';

export interface Jdk {
  home: string;
  java: string;
  /** Missing in a JRE. */
  javac: string | undefined;
  /** 8, 17, 25 and so on. */
  major: number;
  /** The whole version, as the vendor writes it. */
  version: string;
}

/** For a JVM that lives for seconds, in which the optimising compiler and a parallel collector cost more than they give. */
export const SHORT_LIVED = [
  '-XX:+IgnoreUnrecognizedVMOptions',
  '-XX:TieredStopAtLevel=1',
  '-XX:+UseSerialGC',
  '-XX:-UsePerfData',
];

const executable = (name: string): string => (process.platform === 'win32' ? `${name}.exe` : name);

export function onPath(name: string): string | undefined {
  const folders = (process.env['PATH'] ?? '').split(path.delimiter).filter(Boolean);
  return folders.map((folder) => path.join(folder, name)).find((file) => fs.existsSync(file));
}

/** The one that build tools use: that of `JAVA_HOME`, or else the one on the `PATH`. */
export function findJdk(): Jdk | undefined {
  const named = process.env['JAVA_HOME'] && jdkAt(process.env['JAVA_HOME']);
  if (named) return named;
  const java = onPath(executable('java'));
  if (!java) return undefined;
  return jdkAt(path.resolve(fs.realpathSync(java), '../..')) ?? jdkBehind(java);
}

export function jdkAt(home: string): Jdk | undefined {
  const [java, javac] = ['java', 'javac'].map((name) => path.join(home, 'bin', executable(name))) as [string, string];
  const release = path.join(home, 'release');
  // Java 8 runs from a folder inside its JDK.
  if (!fs.existsSync(release)) return path.basename(home) === 'jre' ? jdkAt(path.dirname(home)) : undefined;
  const version = /^JAVA_VERSION="(.+)"/m.exec(fs.readFileSync(release, 'utf8'))?.[1];
  if (!version || !fs.existsSync(java)) return undefined;
  const major = Number.parseInt(version.replace(/^1\./, ''), 10);
  return { home, java, javac: fs.existsSync(javac) ? javac : undefined, major, version };
}

/** On macOS, and with version managers, `java` is a launcher that has to be asked. */
function jdkBehind(launcher: string): Jdk | undefined {
  const { stderr } = spawnSync(launcher, ['-XshowSettings:properties', '-version'], { encoding: 'utf8' });
  const home = /^\s*java\.home = (.+)$/m.exec(stderr ?? '')?.[1];
  return home ? jdkAt(home.trim()) : undefined;
}
