// The environment variables through which the engine speaks to a process that runs switched code.
import path from 'node:path';

export const variables = {
  /** How many slots there are. */
  slots: 'ALLELE_SLOTS',
  /** The slots that are on, with commas between. */
  mutants: 'ALLELE_MUTANTS',
  /** A file to which a process that is no worker adds a line for each slot that it reaches, or `network` or `hung`. */
  notes: 'ALLELE_NOTES',
  /** The address that a worker connects to. */
  worker: 'ALLELE_WORKER',
  /** The project's folder in the scratch copy. */
  copy: 'ALLELE_COPY',
  /** The project's own folder, into which the copy's links to packages lead. */
  original: 'ALLELE_ORIGINAL',
} as const;

/** Has a process write its notes to this file, and its temporary files beside it. Those that it leaves go with them. */
export function ownFilesIn(notes: string): Record<string, string> {
  const folder = path.dirname(notes);
  return { [variables.notes]: notes, TMPDIR: folder, TEMP: folder, TMP: folder };
}
