// Finds the units that load a constant but seem never to read it: they run none of the code in which its name stands.
// That goes by words, and proves nothing. It only lets such mutants share the unit's last check.
import { type Case, isOnlyStatic, type Reach } from './cases.ts';
import { nameOf, WORD } from './mentions.ts';

/** A name that stands in more places than this is as good as used everywhere. */
const MOST_MENTIONS = 40;

/** A place in which a name stands. */
interface Mention {
  file: string;
  /** The mutants whose code contains it. */
  around: Case[];
}

export function findUnused(cases: readonly Case[]): (each: Case, reach: Reach) => boolean {
  const statics = new Set(cases.filter(isOnlyStatic));
  const mentions = mentionsOf(new Set([...statics].map(nameOf)), cases);
  const declared = new Set([...statics].map((each) => `${each.mutant.file}\n${nameOf(each)}`));
  return (each, { subject, isForced }) => {
    if (isForced || !statics.has(each)) return false;
    const [name, all] = [nameOf(each), mentions.get(nameOf(each))!];
    const places = all.filter(({ file }) => file === each.mutant.file || !declared.has(`${file}\n${name}`));
    const uses = places.filter(({ around }) => around.length > 0);
    // One place with no mutant around it is the declaration. Of any other, nothing is known.
    if (uses.length === 0 || places.length > uses.length + 1 || all.length > MOST_MENTIONS) return false;
    const isReached = ({ reaches }: Case): boolean => reaches.some((reach) => reach.subject === subject);
    return !uses.some(({ around }) => around.every(isReached));
  };
}

function mentionsOf(names: ReadonlySet<string>, cases: readonly Case[]): Map<string, Mention[]> {
  const mentions = new Map([...names].map((name): [string, Mention[]] => [name, []]));
  if (names.size === 0) return mentions;
  const switched = cases.filter(({ slot }) => slot !== undefined);
  const bySource = Map.groupBy(switched, ({ source }) => source);
  for (const [{ file, text }, inFile] of bySource) {
    for (const { 0: word, index } of text.matchAll(WORD)) {
      const places = mentions.get(word);
      if (places && places.length <= MOST_MENTIONS)
        places.push({ file, around: inFile.filter(({ mutant }) => mutant.start <= index && index < mutant.end) });
    }
  }
  return mentions;
}
