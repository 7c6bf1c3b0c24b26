// Everything that a run can be told, after flags, `allele.yaml`, Stryker's file and defaults are merged.
import fs from 'node:fs';
import path from 'node:path';
import { UserError } from '../errors.ts';
import { defaults, type GivenValues, type OptionValues } from './options.ts';
import { isExclusion, rebasePath } from './paths.ts';
import { pitThreshold } from './pit.ts';
import { CONFIG_FILE, findRoot, realFolder } from './root.ts';
import { findStrykerFile } from './stryker/file.ts';
import type { Translation } from './stryker/translate.ts';
import { checkTestRoots } from './testware.ts';

/** What only Stryker's options can ask for. */
interface StrykerOnly {
  /** Operators, by Stryker's names, whose mutants are Ignored. */
  excludedMutations?: readonly string[];
  /** Node's options for the tests' processes. */
  nodeArgs?: readonly string[];
  /** The scores at which a report's colour changes. */
  scoreBands?: { high?: number; low?: number };
}

export type Translated = GivenValues & StrykerOnly;

/** What a command line says in Stryker's words. */
export interface StrykerInput {
  /** Stands in for the file that Stryker would find. */
  file?: string;
  /** By the options' dotted names. */
  flags?: Record<string, unknown>;
}

/** `options.ts` describes each option. `paths` are relative to `root`, and the files of `format` are absolute. */
export interface Settings extends OptionValues, StrykerOnly {
  /** The project's folder: absolute, with links resolved. */
  root: string;
  /** Whether the run was given paths, and so may cover less than the project's usual choice. */
  hasOwnPaths: boolean;
  /** What the user should know about how the settings were read. */
  notices: readonly string[];
}

/** What is `given` overrides `allele.yaml`, which overrides Stryker's file. Its paths are relative to `cwd`. */
export async function loadSettings(
  given: GivenValues,
  cwd = process.cwd(),
  stryker: StrykerInput = {},
): Promise<Settings> {
  const folder = realFolder(cwd);
  const root = findRoot(folder);
  const saved = await readSaved(root);
  const file = stryker.file === undefined ? findStrykerFile(root) : path.resolve(folder, stryker.file);
  const { fromFile, fromFlags, notices } = await readStryker(root, { ...stryker, file }, { saved, given });

  let values: OptionValues = { ...defaults, ...pitThreshold(root) };
  for (const layer of [fromFile, saved, fromFlags]) values = overlay(values, layer, root, root);
  values = overlay(values, given, folder, root);
  const hasOwnPaths = Boolean(given.paths?.length || fromFlags.paths?.length);
  const testRoots = checkTestRoots(root, values.testRoots);
  // A path that the user names is meant, even among the tests.
  const outsideTests = values.paths.every(isExclusion) ? testRoots.map((each) => `!${each || '.'}`) : [];
  return withMutastic({ ...values, paths: [...values.paths, ...outsideTests], testRoots, root, hasOwnPaths, notices });
}

async function withMutastic(settings: Settings): Promise<Settings> {
  const file = path.join(settings.root, 'mutastic.yaml');
  if (!fs.existsSync(file)) return settings;
  const { withMutasticPlugins } = await import('./mutastic.ts');
  const { plugins, notices } = withMutasticPlugins(file, settings.plugins);
  return { ...settings, plugins, notices: [...settings.notices, ...notices] };
}

/** `from` is the folder that the paths in `upper` are relative to. */
function overlay(lower: OptionValues, upper: Translated, from: string, root: string): OptionValues {
  const own = (upper.paths ?? []).map((entry) => rebasePath(entry, from, root));
  // Exclusions alone narrow the project's usual choice, and do not replace it.
  const paths = own.every(isExclusion) ? [...lower.paths, ...own] : own;
  const format = upper.format?.map((output) => ({ ...output, file: output.file && path.resolve(from, output.file) }));
  if (upper.mutateAll && upper.sinceLastRun)
    throw new UserError('--mutate-all and --since-last-run ask for opposite things. Give only one of them.');
  const mutateAll = !upper.sinceLastRun && (upper.mutateAll ?? lower.mutateAll);
  return { ...lower, ...upper, mutateAll, paths, format: format ?? lower.format };
}

async function readSaved(root: string): Promise<GivenValues> {
  const file = path.join(root, CONFIG_FILE);
  if (!fs.existsSync(file)) return {};
  const { parseConfig } = await import('./config-file.ts');
  return parseConfig(fs.readFileSync(file, 'utf8'));
}

async function readStryker(
  root: string,
  input: StrykerInput,
  own: { saved: GivenValues; given: GivenValues },
): Promise<Translation> {
  if (!input.file && Object.keys(input.flags ?? {}).length === 0) return { fromFile: {}, fromFlags: {}, notices: [] };
  const { translateStryker } = await import('./stryker/translate.ts');
  return translateStryker(root, input, own);
}
