// Reads what the test script at a workspace's root asks of the members.
import type { Member, Workspace } from '../../config/workspace.ts';
import type { ScriptCall } from '../node/package-plan.ts';
import { GATE_SCRIPT } from '../node/steps.ts';
import { type Step, textOf } from '../node/test-script.ts';
import { fanOutOf } from './fan-out.ts';
import { choose } from './filters.ts';
import { hasOwnTasks, prerequisites } from './task-settings.ts';

const TEST_TASK = /test|spec|unit|integration|e2e|cov/i;

export interface Delegation {
  tests: (ScriptCall & { member: Member })[];
  /** The scripts that build, the earliest first. */
  buildTasks: string[];
  /** The members that are built on their own account, and not only as dependencies. */
  built: Member[];
}

/** Gives nothing for a step that must be run as it is. The script's last step tests, whatever its task is called. */
export function delegationOf(workspace: Workspace, step: Step, isLast: boolean): Delegation | undefined {
  const fanOut = fanOutOf(step.words.map(textOf));
  const members = fanOut && !hasOwnTasks(workspace, fanOut) && choose(workspace, fanOut.filters);
  if (!members || members.length === 0) return undefined;

  const tasks = [...prerequisites(workspace.root, fanOut), ...fanOut.tasks].filter(
    (task) => !GATE_SCRIPT.test(task) || task.includes('build'),
  );
  const named = tasks.filter((task) => TEST_TASK.test(task) && !task.includes('build'));
  const testTasks = named.length === 0 && isLast ? tasks.slice(-1) : named;
  const buildTasks = tasks.filter((task) => !testTasks.includes(task));
  const tests = testTasks.flatMap((script) =>
    members
      .filter(({ manifest }) => manifest.scripts?.[script] !== undefined)
      .map((member) => ({ member, script, args: fanOut.args, env: step.env })),
  );
  // The task may be a program, which Yarn and pnpm run as they do a script.
  if (testTasks.length > 0 && tests.length === 0) return undefined;
  return {
    tests,
    buildTasks: buildTasks.map((task) => task.replace('^', '')),
    built: buildTasks.some((task) => !task.startsWith('^')) ? members : [],
  };
}
