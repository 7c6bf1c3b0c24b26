// Compiles Allele's own Java on first use, with the user's JDK, since the package is built without one.
import fs from 'node:fs';
import path from 'node:path';
import { cached } from '../cache.ts';
import { digest } from '../digest.ts';
import { start } from '../engine/processes.ts';
import { packageFile } from '../package-files.ts';
import { type Jdk, SHORT_LIVED } from './jdk.ts';

export const AGENT_JAR = 'agent.jar';
const AGENT_MANIFEST = 'Manifest-Version: 1.0\nPremain-Class: allele.runtime.Agent\nCan-Retransform-Classes: true\n';

/** Throws if the files do not compile. */
export type Javac = (job: { files: string[]; options: string[]; classPath: string[]; output: string }) => Promise<void>;

export interface OwnClasses {
  /** Relative to Allele's package. All Java files in it are compiled. */
  folder: string;
  classPath?: readonly string[];
  /** Another such folder whose classes it needs. Only the sources are read, so that both can be compiled at once. */
  uses?: string;
  /** Without it, a new process of the JDK's compiler. */
  javac?: Javac;
  /** Adds other files to the folder of classes. */
  finish?(output: string): void | Promise<void>;
}

/** Gives the folder of classes. The JDK must have a compiler. */
export function compileOwn(
  jdk: Jdk,
  { folder, classPath = [], uses, javac = newJavac(jdk), finish }: OwnClasses,
): Promise<string> {
  const files = sourcesIn(folder);
  const texts = [...files, ...(uses ? sourcesIn(uses) : [])].map((file) => fs.readFileSync(file, 'utf8'));
  const key = digest(JSON.stringify([jdk.version, classPath, texts]));
  return cached('classes', `${path.basename(folder)}-${key}`, async (output) => {
    // Joining strings through invokedynamic would cost each new JVM tens of milliseconds.
    const options = ['-proc:none', '-nowarn', '-encoding', 'UTF-8', '-XDstringConcat=inline'];
    if (uses) options.push('-sourcepath', packageFile(uses), '-implicit:none');
    await javac({ files, options, classPath: [output, ...classPath], output });
    await finish?.(output);
  });
}

function sourcesIn(folder: string): string[] {
  return fs
    .readdirSync(packageFile(folder), { recursive: true, encoding: 'utf8' })
    .filter((file) => file.endsWith('.java'))
    .sort()
    .map((file) => path.join(packageFile(folder), file));
}

/** The folder of `runtime/jvm`'s classes: the switchboard and the worker. */
export function runtimeClasses(jdk: Jdk, javac?: Javac): Promise<string> {
  return compileOwn(jdk, {
    folder: 'runtime/jvm',
    javac,
    async finish(output) {
      const { zipSync } = await import('fflate');
      fs.writeFileSync(path.join(output, AGENT_JAR), zipSync({ 'META-INF/MANIFEST.MF': Buffer.from(AGENT_MANIFEST) }));
    },
  });
}

export function javacArguments({ files, options, classPath, output }: Parameters<Javac>[0]): string[] {
  return [...options, '-d', output, '-cp', classPath.join(path.delimiter), ...files];
}

function newJavac(jdk: Jdk): Javac {
  return async (job) => {
    const args = javacArguments(job);
    const command = { program: jdk.javac!, args: [...SHORT_LIVED.map((flag) => `-J${flag}`), ...args], cwd: jdk.home };
    const program = start(command, { signal: new AbortController().signal });
    if ((await program.ended) !== 0) throw new Error(`Allele's own Java does not compile:\n${program.output()}`);
  };
}
