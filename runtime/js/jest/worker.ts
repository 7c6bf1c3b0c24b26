// A worker's program. It runs the engine's trials on any test file of any of Jest's projects.
import fs from 'node:fs';
import type { Harness } from '../worker/harness.ts';
import { isDependency } from '../worker/node-modules.ts';
import { hasOpened, hasReachedOut } from '../worker/resources.ts';
import { serve } from '../worker/serve.ts';
import type { Tally } from '../worker/tally.ts';
import { listenForErrors } from './circus.ts';
import { jestPackage } from './packages.ts';
import type { Plan } from './plan.ts';
import { remoteTransformer } from './remote-transformer.ts';
import { type Observer, openSandbox, type Project, type Sandbox } from './sandbox.ts';
import { forgetProjectSources } from './sources.ts';

const [planFile, firstUnit] = process.argv.splice(2) as [string, string];
const plan = JSON.parse(fs.readFileSync(planFile, 'utf8')) as Plan;
const projects: Promise<Project>[] = [];

let sandbox: Sandbox | undefined;
let trial: { tally: Tally; isOver: boolean } | undefined;

async function openProject(index: number): Promise<Project> {
  const { config, moduleMap } = plan.projects[index]!;
  await jestPackage('jest-resolve').preloadResolver?.(config.resolver);
  const modules = jestPackage('jest-haste-map').default.getStatic(config).getModuleMapFromJSON(moduleMap);
  return {
    globalConfig: plan.globalConfig,
    config,
    resolver: jestPackage('jest-runtime').default.createResolver(config, modules),
    transformer: await remoteTransformer(index, config),
  };
}

/** Whether Jest would see this depends on timing and on whether it uses workers. So a fresh process must tell. */
function doubt(): void {
  if (trial) trial.tally.leftovers++;
}

const observer: Observer = {
  onActivity: () => void (trial?.isOver && doubt()),
  onExit() {
    trial!.tally.lost = 'the tests end their process';
    throw new Error('Allele will run this test again, in a process of its own.');
  },
};

async function closeSandbox(): Promise<void> {
  const closing = sandbox;
  sandbox = undefined;
  await closing?.close();
}

const harness: Harness = {
  firstUnit,
  // The tests load their modules through Jest, so all that Node itself loads from a package is the runner's.
  packages: /[\\/]node_modules[\\/]/,
  get ending() {
    return plan.globalConfig.forceExit || (sandbox?.ownsTimers && !hasOpened()) ? 'kill' : 'wait';
  },
  keptAlive: false,
  save() {
    const saved = sandbox;
    const restore = saved?.save();
    return () => void (saved === sandbox && restore?.());
  },
  holdsDependencies: () => sandbox !== undefined,
  tidy: () => sandbox?.tidy(),

  async forget(reset) {
    if (reset === 'all') await closeSandbox();
    else sandbox?.forget(reset);
    return true;
  },

  async forgetEdited() {
    forgetProjectSources();
    for (const project of await Promise.all(projects)) project?.transformer.forgetEdited();
    // Jest holds on to these, and to whatever they have loaded.
    const parts = plan.projects.flatMap(({ config }) => [config.resolver, config.snapshotResolver]);
    return parts.every((part) => !part || isDependency(part));
  },

  async run(unit, tally) {
    const file = plan.units[unit]!;
    const fail = (error: unknown): void => tally.failOutside({ file: file.name, name: file.name }, error);
    trial = { tally, isOver: false };
    listenForErrors([[doubt], [doubt]]);
    try {
      sandbox ??= await openSandbox(await (projects[file.project] ??= openProject(file.project)), file, observer);
      await sandbox.run(tally);
    } catch (error) {
      fail(error);
    }
    listenForErrors([[doubt], [doubt]]);
    trial.isOver = true;
    if (hasReachedOut()) forgetProjectSources();
    if (!sandbox?.isReusable) await closeSandbox().catch(fail);
  },

  onExhausted(tally) {
    tally.lost = 'the test file never finishes loading';
  },
};

void serve(harness);
