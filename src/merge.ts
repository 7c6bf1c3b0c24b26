// Joins a run's shards into the report and the snapshots that one machine would have left.
import type { Settings } from './config/settings.ts';
import { withEarlierResults } from './history/earlier-results.ts';
import { stow } from './history/shards/luggage.ts';
import { readParts } from './history/shards/parts.ts';
import { joinReports } from './reports/join.ts';
import type { Report } from './reports/report.ts';
import { saveReport } from './reports/store.ts';

export async function mergeShards(
  settings: Settings,
  names: readonly string[],
  notify: (text: string) => void,
): Promise<Report> {
  const { root } = settings;
  const parts = readParts(names);
  const joined = joinReports(parts.map(({ report }) => report));
  const report: Report = { ...joined, projectRoot: root, config: { ...joined.config, shard: undefined } };
  const turns = new Map(parts.flatMap(({ label }) => Object.entries(label.mutants)));
  for (const { mutants } of Object.values(report.files))
    mutants.sort((one, other) => turns.get(one.id)! - turns.get(other.id)!);

  stow(
    root,
    report,
    parts.map(({ luggage }) => luggage),
    notify,
  );
  saveReport(root, parts[0]!.label.isPartial ? await withEarlierResults(settings, report, new Set()) : report);
  return report;
}
