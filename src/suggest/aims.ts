// The mutants that a search is after, each with what helps to get near it.
import type { Mutant, Source } from '../mutants/mutant.ts';
import type { Slot } from '../mutants/switching.ts';
import type { Author, Pattern } from './author.ts';
import { type Vocabulary, vocabularyOf } from './stock.ts';

/** How much of the code on either side of a mutant lends it words. */
const NEARBY = 400;
const MOST_NEIGHBOURS = 60;

export interface Aim {
  mutant: Mutant;
  slot: Slot;
  /** Its own slot, and then those of its file, the nearest first. */
  neighbours: Slot[];
  vocabulary: Vocabulary;
  pattern: Pattern | undefined;
}

/** A mutant that cannot be switched on has no aim. */
export function aimsAt(
  mutants: readonly Mutant[],
  sources: readonly Source[],
  slots: ReadonlyMap<Mutant, Slot>,
  author: Author,
): Aim[] {
  return mutants.flatMap((mutant) => {
    const slot = slots.get(mutant);
    if (slot === undefined) return [];
    const { text, mutants: all } = sources.find(({ file }) => file === mutant.file)!;
    const distance = (other: Mutant): number =>
      other === mutant
        ? -1
        : Math.abs(other.start - mutant.start) + (other.definition === mutant.definition ? 0 : text.length);
    const neighbours = all
      .toSorted((one, other) => distance(one) - distance(other))
      .slice(0, MOST_NEIGHBOURS)
      .flatMap((each) => slots.get(each) ?? []);
    const vocabulary = vocabularyOf(text.slice(text.lastIndexOf('\n', mutant.start - NEARBY) + 1, mutant.end + NEARBY));
    return [
      {
        mutant,
        slot,
        neighbours,
        vocabulary,
        pattern: author.patternOf?.(mutant, text.slice(mutant.start, mutant.end)),
      },
    ];
  });
}
