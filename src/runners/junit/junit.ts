// The runner of a Java build's tests, whether they use the JUnit Platform, JUnit 4 or TestNG.
import { openBuilds } from '../../builds/index.ts';
import { type Build, HERE, relativeOf } from '../../builds/model.ts';
import type { Place, Runner, Session, Unit, Worker } from '../../engine/runner.ts';
import type { Inputs } from '../../engine/trial.ts';
import { dismissIdleCompilers } from '../../jvm/javac.ts';
import { openJvmSession } from '../jvm/session.ts';
import { inputsOf, withoutOutput } from './inputs.ts';
import { adapterFor, type Launch, launchOf } from './launch.ts';
import { layOut } from './layout.ts';
import { testClassesOf } from './test-classes.ts';

/** One for each build that has some of these files. */
export async function javaRunners(root: string, files: readonly string[], wanted?: string): Promise<Runner[]> {
  const builds = await openBuilds(root, files);
  return builds.map((build) => ({
    name: build.tool === 'folder' ? 'JUnit' : build.tool,
    command: build.command,
    // Switched Java finds the runtime by itself.
    withRuntime: (env) => env,
    open: async (place) => (wanted === 'command' ? { unavailable: '--runner asks for it' } : open(build, place)),
  }));
}

async function open(build: Build, place: Place): Promise<Session | { unavailable: string }> {
  const { copy, temp } = place;
  const layout = await layOut(build, copy, temp);
  if ('unavailable' in layout) return layout;
  const launches = new Map<string, Launch & { inputs: Inputs }>();
  const units: Unit[] = [];
  for (const suite of build.suites) {
    const classes = testClassesOf(suite, layout);
    if (classes.length === 0) continue;
    if (suite.needsTool) return { unavailable: suite.needsTool };
    const kind = suite.id.startsWith(`${HERE}:`) ? suite.id.slice(HERE.length + 1) : relativeOf(suite.id);
    const own = suite.forksEach
      ? Object.fromEntries(classes.map((name) => [`${kind}/${name}`, [name]]))
      : { [kind]: classes };
    const adapter = await adapterFor(build, suite).catch((error: Error) => ({ unavailable: error.message }));
    if ('unavailable' in adapter) return adapter;
    launches.set(kind, {
      build,
      suite,
      adapter,
      layout,
      units: own,
      temp,
      isFlat: false,
      inputs: await inputsOf(build, suite, copy),
    });
    for (const [id, names] of Object.entries(own))
      units.push({ id, kind, files: [...new Set(names.flatMap((name) => layout.sourceOf.get(name) ?? []))] });
  }

  dismissIdleCompilers();
  const session = await openJvmSession(place, {
    jdk: build.jdk,
    units,
    testFiles: [...new Set(units.flatMap(({ files }) => files))],
    isolated: true,
    launch: ({ kind }) => launchOf(launches.get(kind)!, 'serve'),
  });
  if ('unavailable' in session) return session;
  return {
    ...session,
    async startWorker(unit) {
      const worker = await session.startWorker(unit);
      return 'unavailable' in worker ? worker : overseen(worker, launches.get(unit.kind)!, copy);
    },
  };
}

function overseen(worker: Worker, launch: Launch & { inputs: Inputs }, copy: string): Worker {
  return {
    ...worker,
    async run(trial, waiting) {
      const result = await worker.run(trial, waiting);
      // Some tests cannot bear Allele's class loaders. The engine's next try gets a worker without them.
      if (trial.record && (result.outcome === 'failed' || result.outcome === 'lost')) launch.isFlat = true;
      if (!('failures' in result)) return result;
      const seen = result.inputs && withoutOutput(result.inputs, launch.build, copy);
      if (!trial.record) return { ...result, inputs: seen };
      const all = (kind: keyof Inputs): string[] => [...launch.inputs[kind], ...(seen?.[kind] ?? [])];
      return { ...result, inputs: { loaded: all('loaded'), read: all('read'), listed: all('listed') } };
    },
  };
}
