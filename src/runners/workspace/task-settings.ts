// What Turborepo and Nx are told about a task, apart from its script.
import fs from 'node:fs';
import path from 'node:path';
import { readJson } from '../../config/manifest.ts';
import type { Workspace } from '../../config/workspace.ts';
import type { FanOut } from './fan-out.ts';

type Tasks = Record<string, { dependsOn?: (string | { target: string; dependencies?: boolean })[] } | undefined>;
type Settings = Partial<{ tasks: Tasks; pipeline: Tasks; targetDefaults: Tasks; plugins: unknown[] }>;

const FILES: Record<string, string[]> = { turbo: ['turbo.json', 'turbo.jsonc'], nx: ['nx.json'], lerna: ['nx.json'] };

function settingsOf(root: string, tool: string): { tasks: Tasks; hasPlugins: boolean } {
  const read: Settings = Object.assign({}, ...(FILES[tool] ?? []).map((file) => readJson(path.join(root, file))));
  return { tasks: read.tasks ?? read.pipeline ?? read.targetDefaults ?? {}, hasPlugins: Boolean(read.plugins?.length) };
}

/** The tasks that come before these, the earliest first. One that runs in a package's dependencies begins with `^`. */
export function prerequisites(root: string, { tool, tasks }: FanOut): string[] {
  const settings = settingsOf(root, tool).tasks;
  const [seen, ordered] = [new Set<string>(), [] as string[]];
  const visit = (task: string): void => {
    if (seen.has(task)) return;
    seen.add(task);
    for (const entry of settings[task.replace('^', '')]?.dependsOn ?? []) {
      const name = typeof entry === 'string' ? entry : `${entry.dependencies ? '^' : ''}${entry.target}`;
      visit(task.startsWith('^') || name.includes('#') ? `^${name.replace(/^\^|.*#/, '')}` : name);
    }
    ordered.push(task);
  };
  tasks.forEach(visit);
  return ordered.filter((task) => !tasks.includes(task));
}

/** Whether the tool may run something for these tasks that is no member's script. */
export function hasOwnTasks({ root, members }: Workspace, { tool, tasks }: FanOut): boolean {
  const settings = settingsOf(root, tool);
  if (tasks.some((task) => task.includes('#') || `//#${task}` in settings.tasks)) return true;
  if (tool !== 'nx') return false;
  return members.some(({ folder, manifest }) => {
    const isInferred = settings.hasPlugins && tasks.some((task) => manifest.scripts?.[task] === undefined);
    return isInferred || 'nx' in manifest || fs.existsSync(path.join(folder, 'project.json'));
  });
}
