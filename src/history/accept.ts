// Accepts code as it now is, so that only what is new or rewritten can fail later runs.
import type { Source } from '../mutants/mutant.ts';
import { definitionOf, isAccepted, type Past } from './past.ts';

const REASON = 'accepted: unchanged since --update-manifest';

export function accept(past: Past, sources: readonly Source[]): void {
  for (const { file, mutants } of sources.filter((source) => source.mutants.length > 0)) {
    for (const mutant of mutants) definitionOf(past, mutant).accepted = true;
    past.store.writeSnapshot(file, past.snapshots.get(file)!);
  }
}

export function setAcceptedAside(past: Past, sources: readonly Source[]): void {
  for (const mutant of sources.flatMap(({ mutants }) => mutants)) {
    if (isAccepted(past, mutant)) mutant.setAside ??= { status: 'Ignored', reason: REASON };
    if (mutant.inherited) mutant.setAside ??= { status: 'Ignored', reason: mutant.inherited };
  }
}
