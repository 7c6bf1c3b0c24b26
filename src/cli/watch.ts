// `allele --watch`: prints the whole result once, and after each save what has changed.
import type { Settings } from '../config/settings.ts';
import type { Report } from '../reports/report.ts';
import { progressOn } from '../reports/write/progress.ts';
import { differenceText, runText } from '../reports/write/text.ts';
import { counted, duration, printable } from '../reports/write/words.ts';
import { type Answer, type Follower, isCode, watchProject } from '../watch/rounds.ts';
import { explainFailure } from './failure.ts';
import { Meter } from './meter.ts';
import { openOutputs } from './outputs.ts';
import { styleOf } from './terminal.ts';

const MOST_NAMED = 3;

export function watchCommand(settings: Settings, reload: () => Promise<Settings>, signal: AbortSignal): Promise<void> {
  const printer = new Printer();
  return watchProject(settings, { reload, signal, follow: (changed) => printer.follow(changed), notify: say });
}

function say(text: string): void {
  process.stderr.write(`${styleOf(process.stderr).colors.dim(printable(text))}\n`);
}

class Printer {
  /** The last report that was printed, which rounds that fail leave as it is. */
  #last: Report | undefined;
  #isFailing = false;
  readonly #notices = new Set<string>();

  follow(changed: readonly string[]): Follower {
    const began = performance.now();
    const meter = new Meter();
    const show = progressOn(meter);
    const tried = new Set<object>();
    let isAnnounced = false;
    const announce = (): void => {
      if (!isAnnounced && changed.length > 0) meter.say(`\nChanged: ${listOf(changed)}`);
      isAnnounced = true;
    };
    // A change to any other file, such as a log, gets an answer only if it turns out to matter.
    if (!this.#last || this.#isFailing || changed.some(isCode)) announce();

    return {
      onProgress: (progress) => {
        if (progress.kind === 'start') announce();
        if (progress.kind === 'verdict' && !progress.reused) tried.add(progress.mutant);
        if (!isAnnounced || (progress.kind === 'plan' && this.#last)) return;
        if (progress.kind === 'notice' && this.#notices.has(progress.text)) return;
        if (progress.kind === 'notice') this.#notices.add(progress.text);
        show(progress);
      },
      onEnd: async (answer) => {
        meter.stop();
        if (!answer || (!isAnnounced && 'report' in answer)) return;
        announce();
        this.#isFailing = !(await this.#print(answer));
        const summary = this.#isFailing
          ? ''
          : `Tried ${counted(tried.size, 'mutant')} in ${duration(performance.now() - began)}. `;
        say(`${summary}Waiting for a save. Ctrl-C ends.`);
      },
    };
  }

  /** Says whether there was a report to print. */
  async #print(answer: Answer): Promise<boolean> {
    try {
      if ('error' in answer) throw answer.error;
      await this.#printReport(answer.report, answer.settings);
      return true;
    } catch (error) {
      explainFailure(error);
      return false;
    }
  }

  async #printReport(report: Report, settings: Settings): Promise<void> {
    const others = settings.format.filter(({ format, file }) => format !== 'text' || file);
    await openOutputs({ ...settings, format: others }).end(report);
    const [last, style] = [this.#last, styleOf(process.stdout)];
    this.#last = report;
    if (others.length === settings.format.length) return;
    const { threshold } = settings;
    process.stdout.write(last ? differenceText(last, report, style, threshold) : runText(report, style, threshold));
  }
}

function listOf(files: readonly string[]): string {
  const rest = files.length - MOST_NAMED;
  return printable(files.slice(0, MOST_NAMED).join(', ')) + (rest > 0 ? ` and ${rest} more` : '');
}
