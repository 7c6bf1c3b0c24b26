// `allele run`: tries the mutants, or with `--scan` only counts them.
import type { GivenValues } from '../config/options.ts';
import { loadSettings, type Settings } from '../config/settings.ts';
import { mutantsOf, type Report } from '../reports/report.ts';
import { meetsThreshold, tally } from '../reports/score.ts';
import { REPORT_FILE } from '../reports/store.ts';
import { runText, scanText } from '../reports/write/text.ts';
import { duration } from '../reports/write/words.ts';
import { ExitStatus } from './exit-status.ts';
import { listenForInterruption } from './interruption.ts';
import { Meter } from './meter.ts';
import { progressOn } from './progress.ts';
import { styleOf } from './terminal.ts';

export async function runCommand(given: GivenValues): Promise<number> {
  const interruption = listenForInterruption();
  const settings = await loadSettings(given);
  const job = settings.scan ? (await import('../scan.ts')).scanProject : (await import('../run.ts')).runProject;

  const meter = new Meter();
  const controls = { signal: interruption.signal, onProgress: progressOn(meter) };
  const report = await job(settings, controls).finally(() => meter.stop());

  if (interruption.status && !settings.scan) meter.say('Interrupted. The report holds what was decided.');
  process.stdout.write(settings.format === 'json' ? `${JSON.stringify(report)}\n` : asText(report, settings));
  if (interruption.status) return interruption.status;
  return meetsThreshold(tally(mutantsOf(report)), settings.threshold) ? ExitStatus.success : ExitStatus.undetected;
}

function asText(report: Report, settings: Settings): string {
  const style = styleOf(process.stdout);
  if (settings.scan) return scanText(report, style);
  const footer = style.colors.dim(`Took ${duration(performance.now())}. The full report is in ${REPORT_FILE}.`);
  return `${runText(report, style, settings.threshold)}${footer}\n`;
}
