// Tries some mutants of the last report again, against the tests as they now are.
import type { Settings } from './config/settings.ts';
import { changeOf, type Explanation, explainMutant, lastReport } from './cards/look-up.ts';
import type { Warmth } from './engine/warm/warmth.ts';
import type { Report } from './reports/report.ts';
import { type Controls, runProject } from './run.ts';

/** The project's report gets the new verdicts. */
export async function recheckMutants(
  settings: Settings,
  ids: readonly string[],
  controls: Controls = {},
  warmth?: Warmth,
): Promise<Explanation[]> {
  const last = lastReport(settings.root);
  const files = ids.map((id) => changeOf(last, id).file);
  const report = await runProject({ ...asLastRun(settings, last, files), mutation: ids }, controls, warmth);
  return ids.map((id) => explainMutant(settings.root, id, report));
}

/** The settings with which these files give the mutants that they have in the report. */
export function asLastRun(settings: Settings, { config }: Report, files: readonly string[]): Settings {
  const { operators = settings.operators, runner } = (config ?? {}) as Partial<Settings>;
  return {
    ...settings,
    operators,
    runner: settings.runner ?? runner,
    paths: [...new Set(files)],
    hasOwnPaths: true,
    since: undefined,
    shard: undefined,
    lines: [],
    mutation: [],
  };
}
