// Carries out an editor's commands, and tells the user how each went.
import { type ClientCapabilities, type Connection, MessageType, ShowMessageNotification } from 'vscode-languageserver';
import { loadSettings } from '../../config/settings.ts';
import { currentText } from '../../config/sources.ts';
import { UserError } from '../../errors.ts';
import { mutantsOf } from '../../reports/report.ts';
import { tally } from '../../reports/score.ts';
import { verdictLines } from '../../reports/write/agent.ts';
import { failureText } from '../../reports/write/failure.ts';
import { PLAIN } from '../../reports/write/style.ts';
import { scoreLine } from '../../reports/write/text.ts';
import { counted, printableLines } from '../../reports/write/words.ts';
import { REVIEWS_FILE } from '../../review/review.ts';
import type { SuggestOptions } from '../../suggest/suggest.ts';
import { Assistant } from '../assistant.ts';
import { controlsFor } from '../controls.ts';
import type { Argument, CommandName } from './actions.ts';
import { changesFor } from './test-edit.ts';
import { isSameText, type Workspace } from './workspace.ts';

export class Commands {
  capabilities: ClientCapabilities = {};
  readonly #connection: Connection;
  readonly #workspace: Workspace;
  readonly #assistants = new Map<string, Assistant>();
  readonly #notices = new Set<string>();
  /** Suggested tests that the editor has, and the disk has not yet. */
  readonly #offers = new Set<{ isSaved(): boolean; recheck: Argument }>();

  constructor(connection: Connection, workspace: Workspace) {
    [this.#connection, this.#workspace] = [connection, workspace];
  }

  /** Never rejects: a failure is shown to the user. */
  async execute(name: CommandName, argument: Argument, signal?: AbortSignal): Promise<void> {
    try {
      showMessage(this.#connection, MessageType.Info, await this.#answer(name, argument, signal));
    } catch (error) {
      showMessage(this.#connection, MessageType.Error, failureText(error));
    }
  }

  /** Saving a suggested test clears its marker. */
  recheckSaved(): void {
    for (const offer of this.#offers)
      if (offer.isSaved() && this.#offers.delete(offer)) void this.execute('allele.recheck', offer.recheck);
  }

  async close(): Promise<void> {
    await Promise.all([...this.#assistants.values()].map((assistant) => assistant.close()));
  }

  async #answer(name: CommandName, argument: Argument, signal?: AbortSignal): Promise<string> {
    const { uri, id = '', reason = '', equivalent } = argument;
    const { board, file } = this.#workspace.needPlace(uri);
    const { root } = board;
    if (!this.#assistants.has(root)) this.#assistants.set(root, new Assistant(root));
    const assistant = this.#assistants.get(root)!;
    if (name === 'allele.ignore') {
      await assistant.ignore([id], { reason, equivalent });
      return `Ignored ${id}. The reason is in ${REVIEWS_FILE}, which is meant to be committed.`;
    }

    if ((await loadSettings({}, root)).inPlace)
      throw new UserError('inPlace changes the files that you are editing. Run Allele from a terminal.');
    const unsaved = this.#workspace.unsavedIn(root);
    const note = unsaved.length > 0 ? ` Unsaved changes were not used: ${unsaved.join(', ')}.` : '';
    const answer = await this.#withProgress(signal, async (controls) => {
      if (name === 'allele.suggest') return this.#suggest(assistant, root, { uri, id }, controls);
      if (name === 'allele.run') return scoreLine(tally(mutantsOf(await assistant.runFile(file, controls))), 0, PLAIN);
      const { report, asked, alsoDetected } = await assistant.recheck([id], controls);
      const others = alsoDetected.length > 0 ? ` Also detected: ${counted(alsoDetected.length, 'other mutant')}.` : '';
      return `${verdictLines(report, asked)[0] ?? `${id} is gone: its code has changed`}.${others}`;
    });
    return answer + note;
  }

  async #suggest(assistant: Assistant, root: string, mutant: Argument, controls: SuggestOptions): Promise<string> {
    const { tests, files, settled } = await assistant.suggest({ ...controls, ids: [mutant.id!] });
    if (settled.length > 0) return `${mutant.id} needs no test now.`;
    const [test] = tests;
    if (!test) return 'No test was found. The mutant may be equivalent, or need more than a call with plain values.';

    const unsaved = this.#workspace.unsavedIn(root);
    for (const [file, { before }] of files) {
      if (unsaved.includes(file) || !isSameText(currentText(root, file), before))
        throw new UserError(`${file} has changes that the test was not proven with. Save it, and ask again.`);
    }
    const documentChanges = [...files].flatMap(([file, amended]) =>
      changesFor(this.#workspace.uriOf(root, file), amended),
    );
    const { applied } = await this.#connection.workspace.applyEdit({ label: 'Add a test', edit: { documentChanges } });
    if (!applied) throw new UserError(`The editor did not take the test. Run: allele suggest ${mutant.id} --write`);
    const { before, tests: placed } = files.get(test.file)!;
    this.#offers.add({ isSaved: () => !isSameText(currentText(root, test.file) ?? '', before ?? ''), recheck: mutant });

    if (this.capabilities.window?.showDocument?.support) {
      const start = { line: placed[0]!.lines[0] - 1, character: 0 };
      const uri = this.#workspace.uriOf(root, test.file);
      await this.#connection.window.showDocument({ uri, takeFocus: true, selection: { start, end: start } });
    }
    return `Added a proven test to ${test.file}. It pins today's behaviour: check the expected value, then save.`;
  }

  async #withProgress(
    signal: AbortSignal | undefined,
    job: (controls: SuggestOptions) => Promise<string>,
  ): Promise<string> {
    const bar = await this.#connection.window.createWorkDoneProgress();
    const cancelled = new AbortController();
    bar.token.onCancellationRequested(() => cancelled.abort());
    bar.begin('Allele', 0, undefined, true);
    const controls = controlsFor(AbortSignal.any([cancelled.signal, ...(signal ? [signal] : [])]), {
      show: (text, percentage) => bar.report(percentage ?? 0, text),
      notify: (text) => {
        if (!this.#notices.has(text)) showMessage(this.#connection, MessageType.Warning, text);
        this.#notices.add(text);
      },
    });
    return job(controls).finally(() => bar.done());
  }
}

/** A notification, since a request would make some editors wait for a click. VS Code makes a link of `[a](b)`. */
export function showMessage(connection: Connection, type: MessageType, text: string): void {
  const message = printableLines(text).replaceAll('](', ']\u200B(');
  void connection.sendNotification(ShowMessageNotification.type, { type, message });
}
