// Decompiles classes with Vineflower, all in one JVM, and keeps what it says. Tested with 1.10.1 and 1.12.0.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { cached, cacheFolder } from '../../../../cache.ts';
import { digest } from '../../../../digest.ts';
import { start } from '../../../../engine/processes.ts';
import type { Command } from '../../../../engine/runner.ts';
import { UserError } from '../../../../errors.ts';
import { findJdk, SHORT_LIVED } from '../../../../jvm/jdk.ts';
import { compileOwn, type Javac, javacArguments } from '../../../../jvm/own-classes.ts';
import { version } from '../../../../version.ts';
import { oneLine } from '../../../write/words.ts';

const VERSION = '1.12.0';
const JAR = `vineflower-${VERSION}.jar`;
const LEAST_JAVA = 17;
const PATIENCE_MS = { start: 120_000, perClass: 200 };

export interface Decompiler {
  /** Gives a way to the class's source, for use after `run`. */
  add(bytes: Buffer): () => string | undefined;
  /** Starts a JVM only if the cache lacks some class. Throws a `UserError` if Java or Vineflower cannot be had. */
  run(onStart: (count: number) => void): Promise<void>;
}

export function decompiler(): Decompiler {
  const waiting = new Set<string>();
  let work: string | undefined;
  const store = (): string => cacheFolder('decompiled', version);
  return {
    add(bytes) {
      const name = digest(bytes, 24);
      const result = path.join(store(), `${name}.java`);
      if (!waiting.has(name) && !fs.existsSync(result)) {
        work ??= fs.mkdtempSync(path.join(store(), 'work-'));
        fs.writeFileSync(path.join(work, `${name}.class`), bytes);
        waiting.add(name);
      }
      return () => (fs.existsSync(result) ? fs.readFileSync(result, 'utf8') : undefined);
    },
    async run(onStart) {
      if (work === undefined) return;
      onStart(waiting.size);
      try {
        await decompileFolder(work, waiting.size);
      } finally {
        for (const file of fs.readdirSync(work).filter((each) => each.endsWith('.java')))
          fs.renameSync(path.join(work, file), path.join(store(), file));
        fs.rmSync(work, { recursive: true, force: true });
      }
    },
  };
}

async function decompileFolder(folder: string, count: number): Promise<void> {
  const jdk = findJdk();
  if (!jdk?.javac || jdk.major < LEAST_JAVA)
    throw new UserError(`Vineflower needs a JDK ${LEAST_JAVA} or later, in JAVA_HOME or on the PATH.`);
  const jar = await findVineflower();
  const javac: Javac = (job) =>
    finish({ program: jdk.javac!, args: javacArguments(job), cwd: folder }, `${jar} is not Vineflower 1.10 or later`);
  const classes = await compileOwn(jdk, { folder: 'runtime/decompiler', classPath: [jar], javac });
  const args = [...SHORT_LIVED, '-cp', classes + path.delimiter + jar, 'allele.decompiler.Main', folder];
  await finish({ program: jdk.java, args, cwd: folder }, 'Vineflower failed', count * PATIENCE_MS.perClass);
}

/** Maven does the download, as it knows the user's mirrors and proxies. */
async function findVineflower(): Promise<string> {
  const folders = [process.env['LIB_PATH'], process.env['MARV_LIB_PATH']].flatMap((folder) => folder || []);
  const named = folders.filter(fs.existsSync).flatMap((folder) => {
    const files = fs.statSync(folder).isDirectory() ? fs.readdirSync(folder).sort().reverse() : [''];
    return files.map((file) => path.resolve(folder, file)).filter((file) => /vineflower(-[\d.]+)?\.jar$/i.test(file));
  });
  const inMaven = path.join(os.homedir(), '.m2/repository/org/vineflower/vineflower', VERSION, JAR);
  const found = [...named, inMaven].find(fs.existsSync);
  if (found) return found;

  const args = [
    '-B',
    '-q',
    'dependency:copy',
    `-Dartifact=org.vineflower:vineflower:${VERSION}`,
    '-DoutputDirectory=.',
  ];
  const failure = 'Vineflower is not in LIB_PATH, and Maven could not fetch it';
  const folder = await cached('vineflower', VERSION, (cwd) =>
    finish({ program: 'mvn', args, cwd, shell: process.platform === 'win32' }, failure),
  );
  return path.join(folder, JAR);
}

async function finish(command: Command, failure: string, moreTime = 0): Promise<void> {
  const signal = AbortSignal.timeout(PATIENCE_MS.start + moreTime);
  const program = start(command, { signal });
  if ((await program.ended) === 0) return;
  throw new UserError(`${failure}: ${signal.aborted ? 'it took too long' : oneLine(program.output(), 200)}.`);
}
