// What each of an agent's tools does, and what it answers.
import fs from 'node:fs';
import path from 'node:path';
import { type GivenValues, readOptions } from '../../config/options.ts';
import { rebasePath } from '../../config/paths.ts';
import { findRoot } from '../../config/root.ts';
import { currentText } from '../../config/sources.ts';
import { UserError } from '../../errors.ts';
import { isUndetected } from '../../mutants/verdict.ts';
import type { Report } from '../../reports/report.ts';
import { tally } from '../../reports/score.ts';
import { loadReport } from '../../reports/store.ts';
import { cardsInTurn, type Commands, listed, nextCard, standing, verdictLines } from '../../reports/write/agent.ts';
import { changeLine } from '../../reports/write/finding.ts';
import { PLAIN } from '../../reports/write/style.ts';
import { suggestionsText } from '../../reports/write/suggestions.ts';
import { paragraphs } from '../../reports/write/text.ts';
import { counted, printable } from '../../reports/write/words.ts';
import { REVIEWS_FILE } from '../../review/review.ts';
import type { Controls } from '../../run.ts';
import { type SuggestOptions, writeTests } from '../../suggest/suggest.ts';
import { Assistant } from '../assistant.ts';
import { withReviews } from '../reviewed.ts';

const toolCalls: Commands = ({ id }) => ({
  suggest: `suggest ${JSON.stringify({ ids: [id] })}`,
  recheck: `recheck ${JSON.stringify({ ids: [id] })}`,
  ignore: `ignore ${JSON.stringify({ ids: [id], reason: 'why' })}`,
});

export class Tools {
  readonly #root: string;
  readonly #assistant: Assistant;

  /** Paths are relative to the project that holds `folder`, as they are in the answers. */
  constructor(folder: string) {
    this.#root = findRoot(folder);
    this.#assistant = new Assistant(this.#root);
  }

  async run(given: Pick<GivenValues, 'paths' | 'since' | 'operators'>, controls: Controls): Promise<string> {
    const report = await this.#assistant.run(readOptions(given, String), controls);
    return paragraphs([...standing(report), ...nextCard(cardsInTurn(report), toolCalls)]);
  }

  async nextCard({ path: given = '.', skip = [] }: { path?: string; skip?: string[] }): Promise<string> {
    const root = this.#root;
    const within = rebasePath(given, root, root);
    if (!fs.existsSync(path.join(root, within))) throw new UserError(`The project has no file or folder "${given}".`);
    const last = loadReport(root);
    const files = Object.entries(last?.files ?? {}).filter(
      ([file]) => within === '.' || `${file}/`.startsWith(`${within}/`),
    );
    if (!last || files.length === 0) throw new UserError(`There is no result for "${given}" yet. Call run first.`);

    const report = await withReviews(root, { ...last, files: Object.fromEntries(files) });
    const all = cardsInTurn(report);
    const cards = all.filter(({ id }) => !skip.includes(id));
    const edited = files.filter(([file, { source }]) => currentText(root, file) !== source);
    return paragraphs([
      listed('Changed since the last run, so call run again:', edited, ([file]) => printable(file)),
      ...standing(report),
      ...nextCard(cards, toolCalls),
      all.length > 0 && cards.length === 0 ? ['Only skipped cards are left.'] : [],
    ]);
  }

  async recheck({ ids }: { ids: string[] }, controls: Controls): Promise<string> {
    const { report, asked, gone, alsoDetected } = await this.#assistant.recheck(ids, controls);
    const stubborn = asked.some(({ mutant }) => isUndetected(mutant.status));
    return paragraphs([
      verdictLines(report, asked),
      gone.map((id) => `${printable(id)} is gone: its code has changed.`),
      listed('Also detected now:', alsoDetected, changeLine),
      await this.#leftIn(report, new Set(asked.map(({ file }) => file))),
      [stubborn ? 'Next: strengthen the test and recheck, or call suggest.' : 'Next: call next_card.'],
    ]);
  }

  async suggest(
    { write = false, ...search }: { ids: string[]; write?: boolean; seconds?: number },
    controls: SuggestOptions,
  ): Promise<string> {
    const suggestions = await this.#assistant.suggest({ ...controls, ...search });
    const text = suggestionsText(suggestions, write, PLAIN);
    const ids = suggestions.tests.flatMap(({ kills }) => kills.map(({ id }) => id));
    if (!write || ids.length === 0) return text;
    writeTests(this.#root, suggestions);
    return `${text}\n${await this.recheck({ ids }, controls)}`;
  }

  async ignore({ ids, ...why }: { ids: string[]; reason: string; equivalent?: boolean }): Promise<string> {
    const reviews = await this.#assistant.ignore(ids, why);
    const lines = reviews.map(({ id, file }) => printable(`Ignored ${id} in ${file}.`));
    return paragraphs([[...lines, `Saved in ${REVIEWS_FILE}, which is meant to be committed.`]]);
  }

  close(): Promise<void> {
    return this.#assistant.close();
  }

  async #leftIn(report: Report, files: ReadonlySet<string>): Promise<string[]> {
    const reviewed = await withReviews(this.#root, report);
    return [...files].map(
      (file) =>
        `${printable(file)} has ${counted(tally(reviewed.files[file]!.mutants).undetected, 'undetected mutant')}.`,
    );
  }
}
