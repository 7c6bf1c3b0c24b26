// `allele ignore`: sets mutants aside with a reason, or takes that back.
import { quoted } from '../cards/card.ts';
import { loadSettings } from '../config/settings.ts';
import { UserError } from '../errors.ts';
import { printableLines } from '../reports/write/words.ts';
import { ignoreMutants, unignoreMutants } from '../review/ignore.ts';
import { type Review, REVIEWS_FILE } from '../review/review.ts';
import { ExitStatus } from './exit-status.ts';

export interface IgnoreFlags {
  reason?: string;
  equivalent?: boolean;
  undo?: boolean;
}

export async function ignoreCommand(ids: string[], { reason, equivalent, undo }: IgnoreFlags): Promise<number> {
  if (!undo && !reason?.trim())
    throw new UserError(
      `Say why it needs no test, for the next reader: allele ignore ${ids.map(quoted).join(' ')} --reason "..."`,
    );
  const settings = await loadSettings({});
  const reviews = undo
    ? await unignoreMutants(settings.root, ids)
    : await ignoreMutants(settings, ids, { reason: reason!, equivalent });
  const lineOf = ({ id, file, from, to }: Review): string =>
    `${undo ? 'Removed the review of' : 'Ignored'} ${id} in ${file}: ${from || '(nothing)'} -> ${to || '(nothing)'}`;
  const last = `Saved in ${REVIEWS_FILE}, which is meant to be committed. It counts from the next run.`;
  process.stdout.write(`${printableLines([...reviews.map(lineOf), last].join('\n'))}\n`);
  return ExitStatus.success;
}
