// `--watch`: a differential run after each save, on workers that are kept from one round to the next.
import { CONFIG_FILE } from '../config/root.ts';
import type { Settings } from '../config/settings.ts';
import { findWorkspace } from '../config/workspace.ts';
import type { Progress } from '../engine/progress.ts';
import { scratchHome } from '../engine/scratch/scratch.ts';
import { Warmth } from '../engine/warm/warmth.ts';
import { RedSuiteError, UserError } from '../errors.ts';
import { isSettingsFile } from '../history/project-state.ts';
import { languageOf } from '../languages/index.ts';
import type { Report } from '../reports/report.ts';
import { runProject } from '../run.ts';
import { relativePath } from '../slashes.ts';
import { WatchedFolders } from './folders.ts';
import { Saves } from './saves.ts';

export type Answer = { report: Report; settings: Settings } | { error: unknown };

/** Follows one round. */
export interface Follower {
  onProgress(progress: Progress): void;
  /** There is no answer where a save or an interruption has cut the round short. */
  onEnd(answer: Answer | undefined): void;
}

export interface Watching {
  /** Reads the settings as they now are. */
  reload(): Promise<Settings>;
  /** `changed` is relative to the project, and empty for the first round. */
  follow(changed: readonly string[]): Follower;
  notify(text: string): void;
  signal: AbortSignal;
}

/** Resolves once `signal` has aborted and every process has ended. */
export async function watchProject(first: Settings, { reload, follow, notify, signal }: Watching): Promise<void> {
  checkWatchable(first);
  const relative = (file: string): string => relativePath(first.root, file);
  const saves = new Saves(
    (file) => isCode(relative(file)),
    (file) => notify(`${relative(file)} changes during every round, so only a change between rounds now starts one.`),
  );
  const home = scratchHome();
  let settings = first;
  const failure = new AbortController();
  const ending = AbortSignal.any([signal, failure.signal]);
  const isOutput = (entry: string): boolean => settings.format.some(({ file }) => file === entry);
  const folders = new WatchedFolders({
    skips: (entry) => entry === home || isOutput(entry),
    onChange: (entry) => saves.note(entry),
    onError: (error) => failure.abort(error),
  });
  const warmth = new Warmth(isOutput);
  let hasReported = false;

  async function answer(controls: Parameters<typeof runProject>[1]): Promise<Answer> {
    try {
      settings = checkWatchable(await reload());
      const report = await runProject({ ...settings, mutateAll: settings.mutateAll && !hasReported }, controls, warmth);
      return { report, settings };
    } catch (error) {
      // After a fault of Allele's own, nothing that was kept can be trusted.
      if (!(error instanceof UserError || error instanceof RedSuiteError)) await warmth.close();
      return { error };
    }
  }

  try {
    folders.add(findWorkspace(first.root)?.root ?? first.root);
    for await (const { changed, outdated } of saves.turns(ending)) {
      const { onProgress, onEnd } = follow(changed.map(relative));
      const cut = AbortSignal.any([ending, outdated]);
      const given = await answer({ signal: cut, onProgress });
      hasReported ||= !cut.aborted && 'report' in given;
      onEnd(cut.aborted ? undefined : given);
    }
    failure.signal.throwIfAborted();
  } finally {
    folders.close();
    await warmth.close();
  }
}

/** Whether people write such a file, as opposed to data, which a round itself may cause to be written. */
export function isCode(file: string): boolean {
  return languageOf(file) !== undefined || isSettingsFile(file) || file === CONFIG_FILE;
}

function checkWatchable(settings: Settings): Settings {
  if (settings.inPlace)
    throw new UserError('--watch cannot go with --in-place, which changes the files that you are editing.');
  if (settings.scan || settings.updateManifest)
    throw new UserError(
      `--watch cannot go with ${settings.scan ? '--scan' : '--update-manifest'}, which runs no test.`,
    );
  return settings;
}
