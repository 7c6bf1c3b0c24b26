// `allele suggest`: prints proven tests for undetected mutants, and adds them to the project if asked.
import type { GivenValues } from '../config/options.ts';
import { loadSettings } from '../config/settings.ts';
import { progressOn } from '../reports/write/progress.ts';
import { suggestionsText } from '../reports/write/suggestions.ts';
import { suggestTests, writeTests } from '../suggest/suggest.ts';
import { ExitStatus } from './exit-status.ts';
import { listenForInterruption } from './interruption.ts';
import { Meter } from './meter.ts';
import { styleOf } from './terminal.ts';

export async function suggestCommand(
  ids: string[],
  given: GivenValues,
  { write = false, seconds }: { write?: boolean; seconds?: number },
): Promise<number> {
  const interruption = listenForInterruption();
  const settings = await loadSettings(given);
  const meter = new Meter();
  const follow = progressOn(meter);
  try {
    const suggestions = await suggestTests(settings, {
      ids,
      seconds,
      signal: interruption.signal,
      onProgress: (progress) => void (progress.kind === 'notice' || progress.kind === 'plan' || follow(progress)),
      onStep: (step) => meter.show(step),
    }).finally(() => meter.stop());
    interruption.signal.throwIfAborted();
    if (write) writeTests(settings.root, suggestions);
    process.stdout.write(suggestionsText(suggestions, write, styleOf(process.stdout)));
  } catch (error) {
    if (!interruption.status) throw error;
    meter.say('Interrupted. No test was written.');
  }
  return interruption.status ?? ExitStatus.success;
}
