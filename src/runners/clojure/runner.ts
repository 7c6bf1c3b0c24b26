// A Clojure suite as a runner. Its workers run `runtime/clojure`.
import path from 'node:path';
import type { Place, Runner } from '../../engine/runner.ts';
import { isInside } from '../../engine/scratch/copy.ts';
import { findJdk, SHORT_LIVED } from '../../jvm/jdk.ts';
import { compileOwn, runtimeClasses } from '../../jvm/own-classes.ts';
import { openJvmSession } from '../jvm/session.ts';
import type { Launch, Suite } from './suite.ts';

const CLOJURE_JAR = /(?:^|[\\/])clojure(?:-(\d+)\.(\d+|x)[^\\/]*|-debian)?\.jar$/;
const OLDEST_MINOR = 9;

export function runnerOf(root: string, { name, command, launch }: Suite): Runner {
  return {
    name,
    command,
    withRuntime: (env) => env,
    open: async (place) => (launch ? open(root, launch, place) : { unavailable: 'Allele has no fast path for it' }),
  };
}

async function open(root: string, launch: Launch, place: Place): ReturnType<Runner['open']> {
  const { args, testFiles, builtFrom = [] } = launch;
  if (!isRepeatable(args)) return { unavailable: 'Allele does not know these arguments of clojure.main' };
  const jdk = findJdk();
  if (!jdk?.javac) return { unavailable: "there is no Java compiler, which Allele's workers need" };
  // The session waits for this, and reports its failure.
  runtimeClasses(jdk).catch(() => {});

  const entries = await launch.classPath(place.signal);
  const jar = entries.find((entry) => CLOJURE_JAR.test(entry));
  if (!jar) return { unavailable: "Clojure's own jar is not on the class path under its usual name" };
  const [, major, minor] = CLOJURE_JAR.exec(jar)!;
  if (major === '1' && Number(minor) < OLDEST_MINOR)
    return { unavailable: `Allele's workers need Clojure 1.${OLDEST_MINOR} or later` };
  const own = await compileOwn(jdk, {
    folder: 'runtime/clojure',
    uses: 'runtime/jvm',
    classPath: [path.resolve(root, jar)],
  });

  // What was compiled for the tests lies in the project alone.
  const isMoved = (entry: string): boolean =>
    isInside(root, entry) && !(builtFrom.length > 0 && path.basename(entry) === 'classes');
  const classPath = entries.map((entry) => (isMoved(entry) ? path.relative(root, entry) || '.' : entry));
  const hasCollector = launch.javaOptions.some((option) => /^-XX:\+Use\w+GC$/.test(option));
  const options = [...SHORT_LIVED.filter((option) => !(hasCollector && option.endsWith('GC'))), ...launch.javaOptions];
  return openJvmSession(place, {
    jdk,
    units: [{ id: 'clojure', kind: 'clojure', files: testFiles }],
    testFiles: [...testFiles, ...builtFrom],
    isolated: true,
    launch: () => ({
      args: [...options, '-cp', [...classPath, own].join(path.delimiter), 'allele.clojure.Main', ...args],
      cwd: place.copy,
    }),
  });
}

/** Some files and expressions, and then a main namespace, a script or nothing. See `CommandLine.java`. */
function isRepeatable(args: readonly string[]): boolean {
  const main = args.findIndex((arg, index) => index % 2 === 0 && !/^(?:-[ie]|--init|--eval)$/.test(arg));
  if (main < 0) return args.length > 0 && args.length % 2 === 0;
  return /^(?:-m|--main)$/.test(args[main]!) ? main + 1 < args.length : !args[main]!.startsWith('-');
}
