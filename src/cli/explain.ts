// `allele explain`: says what an operator or a filter does, or lists some.
import type { GivenValues } from '../config/options.ts';
import { loadSettings } from '../config/settings.ts';
import { describeWord } from '../explain.ts';
import { printableLines } from '../reports/write/words.ts';
import { ExitStatus } from './exit-status.ts';

export async function explainCommand(word: string | undefined, given: GivenValues): Promise<number> {
  const settings = await loadSettings(given);
  process.stdout.write(`${printableLines(await describeWord(settings, word))}\n`);
  return ExitStatus.success;
}
