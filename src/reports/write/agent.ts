// Writes a result for a coding agent: one card to work on, and what comes next. Its length does not grow with the project.
import type { CardFacts } from '../../cards/card.ts';
import { type Card, deckOf } from '../../cards/deck.ts';
import { isUndetected } from '../../mutants/verdict.ts';
import { type Change, changesOf, placeOf } from '../change.ts';
import { mutantsOf, type Report } from '../report.ts';
import { tally } from '../score.ts';
import { cardLines } from './cards.ts';
import { changeLine } from './finding.ts';
import { PLAIN } from './style.ts';
import { paragraphs, scoreLine } from './text.ts';
import { counted, oneLine, printable } from './words.ts';

/** How the agent acts on a card: by commands, or by tools. */
export type Commands = (card: Card) => CardFacts['commands'];

const MOST_LISTED = 10;
/** Nothing wraps for an agent, so only a line that is surely generated gets cut. */
const WIDE = { ...PLAIN, columns: 200 };

const shellCommands: Commands = ({ commands }) => ({ ...commands, recheck: `${commands.recheck} --format agent` });

/** For `--format agent`. With `mutation`, the report holds only the mutants that were asked for. */
export function agentText(report: Report, options: { threshold?: number; mutation: readonly string[] }): string {
  const cards = cardsInTurn(report);
  if (options.mutation.length > 0) {
    const next = cards.length > 0 ? [] : ['Next: run Allele on the file again, for its next card.'];
    return paragraphs([verdictLines(report, changesOf(report)), ...nextCard(cards, shellCommands), next]);
  }
  return paragraphs([...standing(report, options.threshold), ...nextCard(cards, shellCommands)]);
}

/** The score, the files with work left, and the mutants that have no verdict. */
export function standing(report: Report, threshold?: number): string[][] {
  const total = tally(mutantsOf(report));
  if (total.total === 0) return [['Found no mutants in the chosen code.']];
  const files = Object.entries(report.files)
    .map(([file, { mutants }]) => ({ file, left: tally(mutants).undetected }))
    .filter(({ left }) => left > 0)
    .toSorted((one, other) => other.left - one.left);
  const errors = changesOf(report).filter(({ mutant }) => mutant.status === 'RuntimeError');
  const ending = total.byStatus.Pending ? 'Run again to try those.' : files.length === 0 && 'No mutant is undetected.';
  return [
    [scoreLine(total, threshold, PLAIN), ...(ending ? [ending] : [])],
    listed('Undetected, by file:', files, ({ file, left }) => `${printable(file)}: ${left}`),
    listed('No verdict could be had:', errors, changeLine),
  ];
}

/** The most telling first. */
export function cardsInTurn(report: Report): Card[] {
  const { survivors, untested } = deckOf(report);
  return [...survivors, ...untested];
}

/** The first card in full, and a line for each of the next few in its file. */
export function nextCard([card, ...rest]: readonly Card[], commands: Commands): string[][] {
  if (!card) return [];
  const { file } = card.change;
  const shown = { ...card, commands: commands(card), folded: card.folded.slice(0, MOST_LISTED) };
  return [
    cardLines(shown, WIDE),
    listed(
      `Later cards of ${printable(file)}:`,
      rest.filter(({ change }) => change.file === file),
      ({ id, change, headline }) => printable(`${id} ${placeOf(change)} ${headline}`),
    ),
    ['Next: write the test that the card asks for, leave the source as it is, and recheck.'],
  ];
}

/** A line for each mutant, with the test that killed it. */
export function verdictLines(report: Report, changes: readonly Change[]): string[] {
  const names = new Map(
    Object.entries(report.testFiles ?? {}).flatMap(([file, { tests }]) =>
      tests.map(({ id, name }) => [id, `${file} > ${name}`] as const),
    ),
  );
  return changes.map((change) => {
    const { status, statusReason, killedBy: [killer = ''] = [] } = change.mutant;
    const isSaid = isUndetected(status) || status === 'RuntimeError';
    const remark = names.has(killer) ? `by ${names.get(killer)}` : !isSaid && statusReason;
    return changeLine(change) + (remark ? ` (${oneLine(remark, WIDE.columns)})` : '');
  });
}

export function listed<Item>(heading: string, items: readonly Item[], lineOf: (item: Item) => string): string[] {
  const lines = items.slice(0, MOST_LISTED).map(lineOf);
  if (items.length > MOST_LISTED) lines.push(`and ${counted(items.length - MOST_LISTED, 'other')}`);
  return lines.length > 0 ? [heading, ...lines.map((line) => `  ${line}`)] : [];
}
