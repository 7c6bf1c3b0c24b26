// The project with all of its mutants in it at once.
import type { Mutant, Source } from '../mutants/mutant.ts';
import type { Slot, Switcher } from '../mutants/switching.ts';
import { SlotLedger } from './warm/slot-ledger.ts';

export interface Switched {
  /** By file. */
  texts: ReadonlyMap<string, string>;
  /** A mutant with no slot is tried as a real edit. */
  slots: ReadonlyMap<Mutant, Slot>;
  /** Every slot is below this. Some may be unused. */
  slotCount: number;
  quiet: ReadonlySet<Mutant>;
  approximate: ReadonlySet<Mutant>;
  kin: ReadonlyMap<Mutant, readonly Mutant[]>;
  /** The files that only a worker can switch. */
  workersOnly: ReadonlySet<string>;
}

export async function switchSources(
  sources: readonly Source[],
  switcher: Switcher,
  ledger = new SlotLedger(),
): Promise<Switched> {
  const byFile = sources.map(({ file, mutants, markers = [] }) => {
    const open = mutants.filter((mutant) => !mutant.setAside);
    return [file, open.length > 0 ? [...open, ...markers] : []] as const;
  });
  const firsts = ledger.assign(new Map(byFile.map(([file, { length }]) => [file, length])));
  const all = byFile.flatMap(([file, mutants]) =>
    mutants.map((mutant, at) => [mutant, firsts.get(file)! + at] as const),
  );
  const slots = new Map(all);
  const slotCount = all.reduce((count, [, slot]) => Math.max(count, slot + 1), 0);
  const texts = new Map<string, string>();
  const quiet = new Set<Mutant>();
  const approximate = new Set<Mutant>();
  const kin = new Map<Mutant, readonly Mutant[]>();
  const workersOnly = new Set<string>();
  const mutated = sources.filter(({ mutants }) => mutants.some((mutant) => slots.has(mutant)));
  await switcher.prepare?.(mutated, slots);
  for (const source of mutated) {
    const switched = switcher(source, slots);
    texts.set(source.file, switched.text);
    if (switched.workersOnly) workersOnly.add(source.file);
    for (const mutant of switched.unswitched) slots.delete(mutant);
    for (const mutant of switched.quiet) quiet.add(mutant);
    for (const mutant of switched.approximate ?? []) approximate.add(mutant);
    for (const members of switched.kin ?? []) for (const mutant of members) kin.set(mutant, members);
  }
  return { texts, slots, slotCount, quiet, approximate, kin, workersOnly };
}

/** Puts some files back as they were written. */
export function unswitch(switched: Switched, files: readonly string[]): Switched {
  return {
    ...switched,
    texts: new Map([...switched.texts].filter(([file]) => !files.includes(file))),
    slots: new Map([...switched.slots].filter(([mutant]) => !files.includes(mutant.file))),
  };
}
