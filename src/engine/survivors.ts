// Deals the mutants that have passed so far into the groups of their last check.
//
// One mutant can hide another. So a mutant that has not had the whole unit to itself goes through two groups that have
// no other member in common. The first leaves out heavy tests that have nothing to do with it. One that has had none of
// the unit goes only with its like, and their group must leave every test on its path.
import type { Case, Reach } from './cases.ts';
import type { Lack } from './findings.ts';
import { deal, overlap } from './grouping.ts';
import { lightShareOf } from './heavy.ts';
import type { WorkerSubject } from './subject.ts';

/** Where all of a unit's survivors can be confirmed one by one in this time, they are. */
const ONE_BY_ONE_MS = 300;

export interface Survivor {
  case: Case;
  reach: Reach;
  /** Nothing, once it is confirmed. */
  lacks: Lack | undefined;
  /** The group in which it has passed. */
  companions?: readonly Survivor[];
}

export type Round = 'first' | 'last';

export function groupsFor(round: Round, subject: WorkerSubject, survivors: readonly Survivor[]): Survivor[][] {
  const canJoin = (one: Survivor, other: Survivor): boolean =>
    !overlap(one.case.mutant, other.case.mutant) && !one.companions?.includes(other) && !mayCancel(one, other);
  const lacking = (...lacks: Lack[]): Survivor[] => survivors.filter((each) => lacks.includes(each.lacks!));
  const changing = survivors.filter(({ lacks }) => lacks !== 'a trial');
  // These keep to the baseline's path, so none can hide another. They could hide one that leaves it, though.
  const keeping = round === 'last' ? deal(lacking('a trial'), 1, canJoin) : [];
  if (changing.length <= 3 || changing.length * subject.baseline.ms <= ONE_BY_ONE_MS)
    return round === 'last' ? [...keeping, ...changing.map((survivor) => [survivor])] : [];

  const [untried, heavy, others] = [lacking('all tests'), lacking('heavy tests'), lacking('other tests')];
  const ofUntried = deal(untried, Math.ceil(Math.sqrt(untried.length)), canJoin);
  const tried = changing.filter(({ lacks }) => lacks !== 'all tests');
  // A group of the first round may have as many members as the last has groups. This many make both rounds cost alike.
  const count = Math.ceil(Math.sqrt(heavy.length + (tried.length - heavy.length) * lightShareOf(subject)));
  if (round === 'last') return [...keeping, ...ofUntried, ...deal(tried, count, canJoin)];
  return [...ofUntried, ...[heavy, others].flatMap((some) => deal(some, Math.ceil(some.length / count) || 0, canJoin))];
}

/** Two spellings of one key, say, would agree again if both were changed. */
function mayCancel(one: Survivor, other: Survivor): boolean {
  const codeOf = ({ case: { source, mutant } }: Survivor): string => source.text.slice(mutant.start, mutant.end);
  return (one.lacks === 'all tests' || one.lacks === 'heavy tests') && codeOf(one) === codeOf(other);
}
