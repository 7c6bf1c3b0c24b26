// Finds the npm, pnpm or Yarn workspace that a project is the root of, or a member of.
import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { globSync } from 'tinyglobby';
import { UserError } from '../errors.ts';
import { type Manifest, readJson, readManifest, upwardsFrom } from './manifest.ts';

export interface Member {
  /** Absolute. */
  folder: string;
  manifest: Manifest;
}

export interface Workspace {
  root: string;
  /** In order of folder. The root is not among them. */
  members: readonly Member[];
}

export function findWorkspace(project: string): Workspace | undefined {
  let outermost: Workspace | undefined;
  for (const root of upwardsFrom(project)) {
    const members = root === project ? membersOf(root) : membersIfReadable(root);
    const inner = outermost?.root ?? project;
    if (root === project ? members.length > 0 : members.some(({ folder }) => folder === inner)) {
      outermost = { root, members };
    }
  }
  return outermost;
}

/** The innermost member that holds a file, given by its absolute path. */
export function memberAt({ members }: Workspace, file: string): Member | undefined {
  return members.findLast(({ folder }) => `${file}${path.sep}`.startsWith(folder + path.sep));
}

/** A damaged manifest somewhere above a project is no reason to refuse it. */
function membersIfReadable(root: string): Member[] {
  try {
    return membersOf(root);
  } catch (error) {
    if (error instanceof UserError) return [];
    throw error;
  }
}

function membersOf(root: string): Member[] {
  const patterns = patternsOf(root).map((pattern) => `${pattern.replace(/\/+$/, '')}/package.json`);
  if (patterns.length === 0) return [];
  return globSync(patterns, { cwd: root, ignore: ['**/node_modules/**'], expandDirectories: false })
    .map((file) => path.resolve(root, path.dirname(file)))
    .filter((folder) => folder.startsWith(root + path.sep))
    .toSorted()
    .map((folder) => ({ folder, manifest: readManifest(folder) }))
    .flatMap((member) => (member.manifest.workspaces ? [member, ...membersOf(member.folder)] : [member]))
    .filter((member, index, all) => all.findIndex(({ folder }) => folder === member.folder) === index);
}

function patternsOf(root: string): string[] {
  const { workspaces } = readManifest(root);
  return (
    pnpmPatterns(path.join(root, 'pnpm-workspace.yaml')) ??
    (Array.isArray(workspaces) ? workspaces : workspaces?.packages) ??
    readJson<{ packages: string[] }>(path.join(root, 'lerna.json')).packages ??
    []
  );
}

function pnpmPatterns(file: string): string[] | undefined {
  if (!fs.existsSync(file)) return undefined;
  const yaml = createRequire(import.meta.url)('yaml') as typeof import('yaml');
  try {
    return (yaml.parse(fs.readFileSync(file, 'utf8')) as { packages?: string[] } | null)?.packages;
  } catch (error) {
    throw new UserError(`${file} is not valid YAML: ${(error as Error).message}`);
  }
}
