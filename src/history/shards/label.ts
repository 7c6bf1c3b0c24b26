// What a shard's report says of itself, by which `merge` knows that the parts fit.
import { outputFiles } from '../../config/formats.ts';
import type { Settings } from '../../config/settings.ts';
import { isTestware } from '../../config/testware.ts';
import type { Shard } from '../../config/values.ts';
import { digest } from '../../digest.ts';
import { languageOf } from '../../languages/index.ts';
import type { Mutant, Source } from '../../mutants/mutant.ts';
import { isSettingsFile, ProjectState } from '../project-state.ts';
import type { Luggage } from './luggage.ts';

/** A shard's report has this as `config.shard`. Its form is that of the report's `framework.version`. */
export interface ShardLabel extends Shard {
  /** What all shards of a run must have in common, each under the words that name it in a refusal. */
  common: Record<string, string>;
  /** Whether all the shards together hold only some of the project's mutants. */
  isPartial: boolean;
  isInterrupted: boolean;
  /** This shard's own, by id, each with its turn in its file. */
  mutants: Record<string, number>;
  luggage: Luggage;
}

/** `shards` holds the mutants of each, and `base` is the commit that `--since` compares with. */
export async function commonGround(
  settings: Settings,
  sources: readonly Source[],
  shards: readonly Mutant[][],
  base: string | undefined,
): Promise<ShardLabel['common']> {
  const { root, operators, typecheck, coverage, timeoutFactor, ignoreStatic, excludedMutations } = settings;
  const { runner, runnerArgs, nodeArgs, testCommand, buildCommand, coverageCommand } = settings;
  const state = await ProjectState.of(root, sources, outputFiles(settings.format));
  const of = (...values: unknown[]): string => digest(JSON.stringify(values));
  // Other files are left out, since a CI job adds its own.
  const filesOf = (isMember: (file: string) => unknown): string =>
    of(state.files.filter(isMember).map((file) => [file, state.hashOfText(file)]));
  return {
    'other sources': filesOf((file) => languageOf(file) && !isTestware(file, settings)),
    'other tests': filesOf((file) => isTestware(file, settings) && !isSettingsFile(file)),
    'other packages or configuration': filesOf((file) => isSettingsFile(file)),
    'other operators': of(operators, excludedMutations, settings.filters, settings.plugins),
    'other options': of(
      [typecheck, coverage, timeoutFactor, ignoreStatic],
      [runner, runnerArgs, nodeArgs, testCommand, buildCommand, coverageCommand],
    ),
    'another choice of mutants': of(
      base,
      shards.map((mutants) => mutants.map(({ id }) => id)),
    ),
  };
}
