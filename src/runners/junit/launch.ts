// The command line of a JVM that runs one suite. See runtime/java/harness.
import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { holds } from '../../builds/jars.ts';
import { type Build, isInProject, located, type Suite } from '../../builds/model.ts';
import type { Command } from '../../engine/runner.ts';
import { SHORT_LIVED } from '../../jvm/jdk.ts';
import { ownJava, warmRuntime } from '../../jvm/own-java.ts';
import type { Layout } from './layout.ts';

const ADAPTERS = { platform: 'Platform', junit4: 'JUnit4', testng: 'TestNg' };
/** These keep nothing of the project's from one load to the next, so a worker loads them once. */
const FRAMEWORK =
  /^(org\.)?(junit(?!-pioneer|-jupiter-\d)|opentest4j|apiguardian|jspecify|hamcrest|assertj-core|mockito-|byte-buddy|objenesis|testng-\d)/;
const EXTENSIONS = 'META-INF/services/org.junit.jupiter.api.extension.Extension';
/** Switched methods are larger, and the compiler has checked each class that is loaded again and again. */
const FOR_SWITCHED_CODE = [
  '-XX:-DontCompileHugeMethods',
  '-XX:+UnlockDiagnosticVMOptions',
  '-XX:-BytecodeVerificationRemote',
  '-XX:ReservedCodeCacheSize=128m',
  // The quick compiler would leave the hooks of src/languages/java/switching as calls, several for each step.
  ...['quiet', 'inline,*$0Allele::*', 'dontinline,*$0Allele::show'].map((command) => `-XX:CompileCommand=${command}`),
];

/** Allele's classes for a suite's framework, compiled against the project's version of it. */
export interface Adapter {
  classPath: string[];
  /** The entries of the suite's class path that are never reloaded. */
  frameworks: string[];
  hasExtension: boolean;
}

export async function adapterFor({ jdk, root }: Build, suite: Suite): Promise<Adapter> {
  const bundlesOne = (jar: string): boolean =>
    isInProject(jar) && holds(located(jar, root), 'org/junit/runner/Runner.class');
  const frameworks = suite.classPath.filter(
    (jar) => jar.endsWith('.jar') && (FRAMEWORK.test(path.basename(jar)) || bundlesOne(jar)),
  );
  const jars = frameworks.map((jar) => located(jar, root));
  const harness = await ownJava(jdk, 'harness');
  const own = [harness, await ownJava(jdk, suite.framework, { classPath: [harness, ...jars] })];
  const isJupiter = (jar: string): boolean =>
    /jupiter-api|standalone/.test(path.basename(jar)) &&
    holds(jar, 'org/junit/jupiter/api/extension/InvocationInterceptor.class');
  const hasExtension = suite.framework === 'platform' && jars.some(isJupiter);
  const finish = (output: string): void => {
    fs.mkdirSync(path.dirname(path.join(output, EXTENSIONS)), { recursive: true });
    fs.writeFileSync(path.join(output, EXTENSIONS), 'allele.harness.JupiterExtension');
  };
  const extension = hasExtension ? [await ownJava(jdk, 'jupiter', { classPath: [...own, ...jars], finish })] : [];
  return { classPath: [...extension, ...own, await warmRuntime(jdk)], frameworks, hasExtension };
}

export interface Launch {
  build: Build;
  suite: Suite;
  adapter: Adapter;
  layout: Layout;
  /** The test classes of each unit. */
  units: Record<string, string[]>;
  /** A folder for the JVM's own files. */
  temp: string;
  /** Whether the tests run in the system class loader, as in a plain run. */
  isFlat: boolean;
}

/** The suite's settings are in the file that is the last argument but one. */
export function launchOf(launch: Launch, mode: 'serve' | 'once'): Pick<Command, 'args' | 'cwd' | 'env'> {
  const { build, suite, adapter, layout, units, isFlat } = launch;
  const { locate, sourceOf } = layout;
  const folder = path.join(launch.temp, randomUUID().slice(0, 8));
  fs.mkdirSync(path.join(folder, 'tmp'), { recursive: true });
  const entries = [...new Set(suite.classPath)].filter((entry) => fs.existsSync(locate(entry)));
  const project = entries.filter((entry) => isInProject(entry) && fs.statSync(locate(entry)).isDirectory());
  const hasExtension = adapter.hasExtension && !isFlat;
  const settings = {
    ...suite,
    adapter: `allele.harness.${ADAPTERS[suite.framework]}`,
    project: project.map(locate),
    libraries: entries.filter((entry) => !project.includes(entry) && !adapter.frameworks.includes(entry)).map(locate),
    suiteFiles: suite.suiteFiles.map(locate),
    files: Object.fromEntries(sourceOf),
    units,
    isFlat,
    hasExtension,
    // Gradle takes an exit status of 0 for a pass, in some versions.
    failsOnExit: build.tool !== 'Gradle',
  };
  fs.writeFileSync(path.join(folder, 'suite.json'), JSON.stringify(settings));

  const given = suite.jvmArgs.filter((arg) => !/^-javaagent:.*jacoco/.test(arg)).map(locate);
  const isCollector = (arg: string): boolean => /^-XX:\+Use\w+GC$/.test(arg);
  const classPath = [...adapter.classPath, ...[...entries, ...suite.resourceRoots].map(locate)].join(path.delimiter);
  // A class path can be longer than a command line may be.
  fs.writeFileSync(path.join(folder, 'class-path'), `-cp ${JSON.stringify(classPath)}`);
  const cwd = locate(suite.cwd);
  fs.mkdirSync(cwd, { recursive: true });
  return {
    args: [
      ...SHORT_LIVED.filter((flag) => !isCollector(flag) || !given.some(isCollector)),
      ...FOR_SWITCHED_CODE,

      '-Xms48m',
      ...given,
      // Mockito would otherwise start a second JVM to attach this agent, in each worker.
      ...adapter.frameworks
        .filter((jar) => path.basename(jar).startsWith('byte-buddy-agent'))
        .slice(0, 1)
        .map((jar) => `-javaagent:${locate(jar)}`),
      ...(given.some((arg) => arg.startsWith('-Djava.io.tmpdir='))
        ? []
        : [`-Djava.io.tmpdir=${path.join(folder, 'tmp')}`]),
      `@${path.join(folder, 'class-path')}`,
      'allele.harness.Main',
      path.join(folder, 'suite.json'),
      mode,
    ],
    cwd,
    env: Object.fromEntries(Object.entries(suite.env).map(([name, value]) => [name, locate(value)])),
  };
}
