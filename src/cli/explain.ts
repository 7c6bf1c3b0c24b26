// `allele explain`: shows cards, or says what an operator or a filter does.
import { deckOf } from '../cards/deck.ts';
import { type Explanation, explainMutant, findChange, lastReport, looksLikeId } from '../cards/look-up.ts';
import type { GivenValues } from '../config/options.ts';
import { rebasePath } from '../config/paths.ts';
import { realFolder } from '../config/root.ts';
import { loadSettings } from '../config/settings.ts';
import { describeWord } from '../explain.ts';
import type { Report } from '../reports/report.ts';
import { loadReport } from '../reports/store.ts';
import { allCards, cardLines, settledLines } from '../reports/write/cards.ts';
import type { Style } from '../reports/write/style.ts';
import { paragraphs } from '../reports/write/text.ts';
import { printable, printableLines } from '../reports/write/words.ts';
import { ExitStatus } from './exit-status.ts';
import { styleOf } from './terminal.ts';

export async function explainCommand(word: string | undefined, given: GivenValues, all = false): Promise<number> {
  const settings = await loadSettings(given);
  const { root } = settings;
  const style = styleOf(process.stdout);
  const report = word === undefined || all ? undefined : loadReport(root);
  if (all) {
    const within = word === undefined ? '.' : rebasePath(word, realFolder(process.cwd()), root);
    process.stdout.write(deckText(lastReport(root), within, style));
  } else if (word !== undefined && (looksLikeId(word) || (report && findChange(report, word)))) {
    process.stdout.write(mutantText(explainMutant(root, word, report), style));
  } else process.stdout.write(`${printableLines(await describeWord(settings, word))}\n`);
  return ExitStatus.success;
}

function deckText(report: Report, within: string, style: Style): string {
  const files = Object.entries(report.files).filter(([file]) => within === '.' || `${file}/`.startsWith(`${within}/`));
  const text = paragraphs(allCards(deckOf({ ...report, files: Object.fromEntries(files) }), style));
  return text || `The last report has no undetected mutant${within === '.' ? '' : ` in ${printable(within)}`}.\n`;
}

function mutantText({ change, card, isStale }: Explanation, style: Style): string {
  const warning = `${printable(change.file)} has changed since this run. Run Allele again to bring this up to date.`;
  return paragraphs([card ? cardLines(card, style) : settledLines(change, style), isStale ? [warning] : []]);
}
