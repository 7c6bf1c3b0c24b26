// Finds how a project builds and runs its tests.
import type { Settings } from '../config/settings.ts';
import { findWorkspace } from '../config/workspace.ts';
import type { TestPlan } from '../engine/runner.ts';
import { UserError } from '../errors.ts';
import { didYouMean } from '../mutants/spelling.ts';
import { commandRunner, shellCommand } from './command/command.ts';
import { frameworks } from './frameworks.ts';
import { withNodeArgs } from './node/overrides.ts';
import { planOfPackage } from './node/package-plan.ts';
import { planOfWorkspace, type Request } from './workspace/plan.ts';

/** The plan has no runners for a project that has no tests yet. */
export async function planTests(
  settings: Settings,
  scope: Pick<Request, 'mutated' | 'keepsAllTests'>,
): Promise<TestPlan> {
  const { runner, buildCommand } = settings;
  const names = [...frameworks.map(({ name }) => name), 'clojure.test', 'speclj', 'junit', 'testng', 'command'];
  if (runner !== undefined && !names.includes(runner)) {
    throw new UserError(`There is no runner "${runner}".${didYouMean(runner, names)} Allele has: ${names.join(', ')}.`);
  }
  const clojure = scope.mutated.filter((file) => /\.clj[cs]?$/.test(file));
  const java = scope.mutated.filter((file) => file.endsWith('.java'));
  const others = { ...scope, mutated: scope.mutated.filter((file) => !/\.(clj[cs]?|java)$/.test(file)) };
  // One test command serves all languages.
  const needsNode =
    settings.testCommand === undefined ? others.mutated.length > 0 || scope.mutated.length === 0 : clojure.length === 0;
  const node: TestPlan = needsNode ? await planOfNode(settings, others) : { runners: [], builds: () => [] };
  const jvm = clojure.length > 0 ? (await import('./clojure/plan.ts')).clojureRunners(settings, clojure) : [];
  const isBuilt = java.length > 0 && settings.testCommand === undefined;
  const junit = isBuilt ? await (await import('./junit/junit.ts')).javaRunners(settings.root, java, runner) : [];
  const plan = { ...node, runners: [...node.runners, ...jvm, ...junit] };
  return buildCommand === undefined ? plan : { ...plan, builds: (copy) => [shellCommand(buildCommand, copy)] };
}

async function planOfNode(
  { root, runner, runnerArgs, nodeArgs, testCommand }: Settings,
  scope: Pick<Request, 'mutated' | 'keepsAllTests'>,
): Promise<TestPlan> {
  const own = (): TestPlan =>
    testCommand === undefined
      ? planOfPackage(root, runner, { script: 'test', runnerArgs, nodeArgs })
      : { runners: [commandRunner(testCommand, withNodeArgs({}, { nodeArgs }))], builds: () => [] };
  // Arguments are meant for one runner, in the project's folder, so they also keep the script from reaching members.
  const given = (testCommand ?? runnerArgs) === undefined ? undefined : own();
  const workspace = findWorkspace(root);
  return workspace ? planOfWorkspace(workspace, { ...scope, root, runner, nodeArgs, given }) : (given ?? own());
}
