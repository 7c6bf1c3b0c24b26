// How a workspace is built and tested, from its root or from one member.
import path from 'node:path';
import { type Manifest, readManifest } from '../../config/manifest.ts';
import { type Member, memberAt, type Workspace } from '../../config/workspace.ts';
import type { Command, TestPlan } from '../../engine/runner.ts';
import { relativePath } from '../../slashes.ts';
import { buildsOfScript, planOfPackage, testSteps } from '../node/package-plan.ts';
import { closure, declaredIn, type Edges, reversed } from './graph.ts';
import { inFolder } from './in-folder.ts';
import { entriesOf, isCompiled, isUnbuilt, outputsOf } from './outputs.ts';
import { type Delegation, delegationOf } from './root-script.ts';
import { readUsage, type Usage } from './usage.ts';

export interface Request {
  /** The project: the workspace's root or a member's folder. */
  root: string;
  /** Relative to the project. */
  mutated: readonly string[];
  /** Whether to keep the tests that cannot reach any of those files. */
  keepsAllTests?: boolean;
  runner?: string | undefined;
  nodeArgs?: readonly string[] | undefined;
  /** Takes the place of the project's test script. */
  given?: TestPlan | undefined;
}

export async function planOfWorkspace(workspace: Workspace, request: Request): Promise<TestPlan> {
  const { root, runner, nodeArgs } = request;
  const { members } = workspace;
  const usages = await readUsage(workspace);
  const uses: Edges = (member) => usages.get(member)!.uses;
  const { own, delegation } = readScript(workspace, request);

  // A file that is in no member could be used by any.
  const mutated = [...new Set(request.mutated)].map((file) => memberAt(workspace, path.join(root, file)));
  const seeds = mutated.includes(undefined) ? members : (mutated as Member[]);
  const affected = new Set(closure(seeds, reversed(members, uses)));
  const mayReach = (member: Member): boolean =>
    closure([member], uses).some((each) => affected.has(each) || usages.get(each)!.isOpen);
  const reaching = delegation.tests.filter(({ member }) => mayReach(member));
  const tests = request.keepsAllTests || reaching.length + own.runners.length === 0 ? delegation.tests : reaching;

  const here = members.find(({ folder }) => folder === root);
  const testedHere = own.runners.length === 0 ? [] : here ? [here] : members;
  const tested = [...testedHere, ...tests.map(({ member }) => member)];
  const used = outputsInUse(tested, usages, delegation.built);
  // Tests at the root are in no member, and may import any that has an entry point.
  const isUsed = (member: Member): boolean =>
    used.has(member) || (!here && own.runners.length > 0 && entriesOf(member).length > 0);
  const needsBuild = (member: Member): boolean =>
    isUsed(member) &&
    (outputsOf(member).length > 0 || delegation.built.includes(member)) &&
    (affected.has(member) || isUnbuilt(member));

  const folderOf = (member: Member): string => relativePath(root, member.folder);
  const plans = tests.map((call) => ({
    member: call.member,
    ...planOfPackage(call.member.folder, runner, { ...call, nodeArgs }),
  }));
  const scriptsOf = ({ manifest }: Member): string[] => buildScripts(manifest, delegation.buildTasks);
  const needsRoot = members.some(
    (member) => needsBuild(member) && scriptsOf(member).length === 0 && isCompiled(member),
  );
  const rootScripts = needsRoot ? buildScripts(readManifest(workspace.root), []) : [];
  const rootBuilds = rootScripts.map(
    (script) => (copy: string) =>
      buildsOfScript(workspace.root, script)(path.join(copy, path.relative(root, workspace.root))),
  );
  const order = closure(closure(members, uses), declaredIn(workspace));
  const builds = order.flatMap((member) =>
    [
      ...(needsBuild(member) ? scriptsOf(member).map((script) => buildsOfScript(member.folder, script)) : []),
      ...plans.filter((plan) => plan.member === member).map((plan) => plan.builds),
    ].map((build) => (copy: string) => build(path.join(copy, folderOf(member)))),
  );
  return {
    runners: [
      ...own.runners,
      ...plans.flatMap((plan) => plan.runners.map((each) => inFolder(each, folderOf(plan.member)))),
    ],
    builds: (copy) => withoutRepeats([...rootBuilds, ...builds, own.builds].map((build) => build(copy))),
  };
}

/** Divides the project's test script into what it runs by itself, and what it leaves to the members. */
function readScript(
  workspace: Workspace,
  { root, runner, nodeArgs, given }: Request,
): { own: TestPlan; delegation: Delegation } {
  const none: Delegation = { tests: [], buildTasks: [], built: [] };
  const call = { script: 'test', nodeArgs };
  if (given || root !== workspace.root) return { own: given ?? planOfPackage(root, runner, call), delegation: none };

  const steps = testSteps(root);
  if (steps?.length === 0) {
    const tested = workspace.members.filter(({ folder }) => testSteps(folder)?.length !== 0);
    const tests = tested.map((member) => ({ member, script: 'test' }));
    const own = tests.length > 0 ? { runners: [], builds: () => [] } : planOfPackage(root, runner, call);
    return { own, delegation: { ...none, tests } };
  }
  const delegations = (steps ?? []).map((step, index, all) => delegationOf(workspace, step, index === all.length - 1));
  const all = delegations.filter((each) => each !== undefined);
  const elsewhere = delegations.map((each) => each && (each.tests.length > 0 ? 'test' : 'gate'));
  return {
    own: planOfPackage(root, runner, { ...call, elsewhere }),
    delegation: {
      tests: all.flatMap(({ tests }) => tests),
      buildTasks: all.flatMap(({ buildTasks }) => buildTasks),
      built: all.flatMap(({ built }) => built),
    },
  };
}

/** Those of `tasks` that a package has, or else its usual one. */
function buildScripts({ scripts = {} }: Manifest, tasks: readonly string[]): string[] {
  const named = [...new Set(tasks)].filter((task) => task in scripts);
  return named.length > 0 ? named : ['build', 'compile'].filter((task) => task in scripts).slice(0, 1);
}

function outputsInUse(tested: readonly Member[], usages: Map<Member, Usage>, built: readonly Member[]): Set<Member> {
  const uses: Edges = (member) => usages.get(member)!.uses;
  const byOwnTests = tested.filter((member) => usages.get(member)!.testsOwnOutput || built.includes(member));
  return new Set([...byOwnTests, ...closure(tested.flatMap(uses), uses)]);
}

/** A test script often begins with the build that has just been run. */
function withoutRepeats(scripts: readonly Command[][]): Command[] {
  const keys = scripts.map((commands) => JSON.stringify(commands));
  return scripts.filter((_, index) => keys.indexOf(keys[index]!) === index).flat();
}
