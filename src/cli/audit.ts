// `allele audit`: checks the last report with real edits, and names each verdict that is wrong.
import { auditProject } from '../audit.ts';
import type { GivenValues } from '../config/options.ts';
import { loadSettings, type StrykerInput } from '../config/settings.ts';
import { changeLine } from '../reports/write/finding.ts';
import { counted, printableLines } from '../reports/write/words.ts';
import { ExitStatus } from './exit-status.ts';
import { listenForInterruption } from './interruption.ts';
import { Meter } from './meter.ts';

export async function auditCommand(
  given: GivenValues,
  sample: number | undefined,
  stryker: StrykerInput,
): Promise<number> {
  const interruption = listenForInterruption();
  const settings = await loadSettings(given, process.cwd(), stryker);
  const meter = new Meter();
  const { checks, verdicts } = await auditProject(settings, {
    sample,
    signal: interruption.signal,
    onChecked: (done, total) => meter.show({ activity: 'Checking verdicts', done, total }),
  }).finally(() => meter.stop());

  const wrong = checks.filter(({ agrees }) => !agrees);
  const lines = wrong.map(
    ({ change, outcome }) => `${changeLine(change)}, but with the real edit the tests ${outcome}`,
  );
  lines.push(`Checked ${checks.length} of ${counted(verdicts, 'verdict')}: ${counted(wrong.length, 'disagreement')}.`);
  if (wrong.length > 0)
    lines.push('Unless the tests are flaky or have changed since the run, this is a bug in Allele.');
  process.stdout.write(`${printableLines(lines.join('\n'))}\n`);
  return interruption.status ?? (wrong.length > 0 ? ExitStatus.ownFault : ExitStatus.success);
}
