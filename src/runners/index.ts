// Finds how a project builds and runs its tests.
import type { Settings } from '../config/settings.ts';
import type { TestPlan } from '../engine/runner.ts';
import { UserError } from '../errors.ts';
import { didYouMean } from '../mutants/spelling.ts';
import { commandRunner, shellCommand } from './command/command.ts';
import { frameworks } from './frameworks.ts';
import { planOfPackage } from './node/package-plan.ts';

/** The plan has no runners for a project that has no tests yet. */
export async function planTests({ root, runner, testCommand, buildCommand }: Settings): Promise<TestPlan> {
  const names = [...frameworks.map(({ name }) => name), 'command'];
  if (runner !== undefined && !names.includes(runner)) {
    throw new UserError(`There is no runner "${runner}".${didYouMean(runner, names)} Allele has: ${names.join(', ')}.`);
  }
  const plan: TestPlan =
    testCommand === undefined
      ? planOfPackage(root, runner)
      : { runners: [commandRunner(testCommand)], builds: () => [] };
  return buildCommand === undefined ? plan : { ...plan, builds: (copy) => [shellCommand(buildCommand, copy)] };
}
