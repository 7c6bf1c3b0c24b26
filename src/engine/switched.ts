// The project with all of its mutants in it at once.
import type { Mutant, Source } from '../mutants/mutant.ts';
import type { Slot, Switcher } from '../mutants/switching.ts';

export interface Switched {
  /** By file. */
  texts: ReadonlyMap<string, string>;
  /** A mutant with no slot is tried as a real edit. */
  slots: ReadonlyMap<Mutant, Slot>;
  slotCount: number;
  quiet: ReadonlySet<Mutant>;
  approximate: ReadonlySet<Mutant>;
}

export function switchSources(sources: readonly Source[], switcher: Switcher): Switched {
  const all = sources.flatMap(({ mutants }) => mutants.filter((mutant) => !mutant.setAside));
  const slots = new Map(all.map((mutant, slot) => [mutant, slot]));
  const texts = new Map<string, string>();
  const quiet = new Set<Mutant>();
  const approximate = new Set<Mutant>();
  for (const source of sources.filter(({ mutants }) => mutants.some((mutant) => slots.has(mutant)))) {
    const switched = switcher(source, slots);
    texts.set(source.file, switched.text);
    for (const mutant of switched.unswitched) slots.delete(mutant);
    for (const mutant of switched.quiet) quiet.add(mutant);
    for (const mutant of switched.approximate ?? []) approximate.add(mutant);
  }
  return { texts, slots, slotCount: all.length, quiet, approximate };
}

/** Puts some files back as they were written. */
export function unswitch(switched: Switched, files: readonly string[]): Switched {
  return {
    ...switched,
    texts: new Map([...switched.texts].filter(([file]) => !files.includes(file))),
    slots: new Map([...switched.slots].filter(([mutant]) => !files.includes(mutant.file))),
  };
}
