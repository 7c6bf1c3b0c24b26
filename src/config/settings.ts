// Everything that a run can be told, after flags, `allele.yaml` and defaults are merged.
import fs from 'node:fs';
import path from 'node:path';
import { defaults, type GivenValues, type OptionValues } from './options.ts';
import { isExclusion, rebasePath } from './paths.ts';
import { CONFIG_FILE, findRoot, realFolder } from './root.ts';

/** `options.ts` describes each option. `paths` are relative to `root`. */
export interface Settings extends OptionValues {
  /** The project's folder: absolute, with links resolved. */
  root: string;
}

/** What is `given` overrides the project's `allele.yaml`. Its paths are relative to `cwd`. */
export async function loadSettings(given: GivenValues, cwd = process.cwd()): Promise<Settings> {
  const folder = realFolder(cwd);
  const root = findRoot(folder);
  const saved = { ...defaults, ...(await readSaved(root)) };
  const savedPaths = saved.paths.map((entry) => rebasePath(entry, root, root));
  const givenPaths = (given.paths ?? []).map((entry) => rebasePath(entry, folder, root));
  // Exclusions alone narrow the project's usual choice, and do not replace it.
  const paths = givenPaths.every(isExclusion) ? [...savedPaths, ...givenPaths] : givenPaths;
  return { ...saved, ...given, paths, root };
}

async function readSaved(root: string): Promise<GivenValues> {
  const file = path.join(root, CONFIG_FILE);
  if (!fs.existsSync(file)) return {};
  const { parseConfig } = await import('./config-file.ts');
  return parseConfig(fs.readFileSync(file, 'utf8'));
}
