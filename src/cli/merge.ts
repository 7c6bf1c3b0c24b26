// `allele merge`: joins the reports of a run's shards, and then answers as that run would.
import type { GivenValues } from '../config/options.ts';
import { loadSettings } from '../config/settings.ts';
import { mergeShards } from '../merge.ts';
import { mutantsOf } from '../reports/report.ts';
import { meetsThreshold, tally } from '../reports/score.ts';
import { ExitStatus } from './exit-status.ts';
import { Meter } from './meter.ts';
import { openOutputs } from './outputs.ts';

export async function mergeCommand(names: readonly string[], given: GivenValues): Promise<number> {
  const settings = await loadSettings({ ...given, scan: false, updateManifest: false });
  const meter = new Meter();
  const report = await mergeShards(settings, names, (text) => meter.say(text)).finally(() => meter.stop());
  await openOutputs(settings).end(report);
  return meetsThreshold(tally(mutantsOf(report)), settings.threshold) ? ExitStatus.success : ExitStatus.undetected;
}
