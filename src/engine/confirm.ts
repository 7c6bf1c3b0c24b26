// The last check on mutants that have passed so far. A test can depend on a mutant without reaching it, through
// state that an earlier test left, and a kept dependency can hide one. So the whole unit runs, from a clean start.
//
// Mutants take that check in groups, and a group that fails is halved. One mutant can hide another. So a mutant that
// has not had the whole unit to itself goes through two groups that have no other member in common. One
// that has had none of it goes only with its like, and their group is halved too if any test takes another path.
import { groupBy } from '../group-by.ts';
import type { Case, Reach } from './cases.ts';
import { isLikeBaseline, rehearse, wasDiverted } from './controls.ts';
import type { Finding, Lack } from './findings.ts';
import { deal, halves, overlap } from './grouping.ts';
import type { Lane, Start } from './lane.ts';
import { Queue } from './queue.ts';
import { settle, wasReachedAsUsual } from './settle.ts';
import { cleanStart, type FreshSubject, survivorsStart, type WorkerSubject } from './subject.ts';
import { runChanged, tryFresh } from './try-fresh.ts';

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

export interface Confirming {
  lanes: readonly Lane[];
  isOpen(each: Case): boolean;
  report(each: Case, finding: Finding): void;
}

export async function confirmInWorkers(survivors: readonly Survivor[], confirming: Confirming): Promise<void> {
  const inOrder = survivors.toSorted((one, other) => one.case.slot! - other.case.slot!);
  const bySubject = groupBy(inOrder, ({ reach }) => reach.subject);

  for (const round of ['first', 'last'] as const) {
    const queue = new Queue<WorkerSubject, Survivor[]>(({ baseline }) => baseline.ms);
    for (const [subject, all] of bySubject) {
      const open = all.filter((survivor) => survivor.lacks && confirming.isOpen(survivor.case));
      for (const members of groupsFor(round, subject, open)) queue.add(subject, members);
    }
    await queue.drain(confirming.lanes, async (lane, members) => {
      const { subject } = members[0]!.reach;
      if (round === 'first') await rehearse(lane, subject);
      const early = members.length === 1 ? survivorsStart(subject) : subject.floor;
      const start = round === 'first' ? early : cleanStart(subject);
      await confirm(lane, members, start, confirming, round === 'last');
    });
  }
}

function groupsFor(round: 'first' | 'last', subject: WorkerSubject, survivors: readonly Survivor[]): Survivor[][] {
  const canJoin = (one: Survivor, other: Survivor): boolean =>
    !overlap(one.case.mutant, other.case.mutant) && !one.companions?.includes(other) && !mayCancel(one, other);
  const inGrid = (some: Survivor[]): Survivor[][] => deal(some, Math.ceil(Math.sqrt(some.length)), canJoin);
  const changing = survivors.filter(({ lacks }) => lacks !== 'a trial');
  const isCheap = changing.length <= 3 || changing.length * subject.baseline.ms <= ONE_BY_ONE_MS;

  const untried = changing.filter(({ lacks }) => lacks === 'all tests');
  if (round === 'first')
    return isCheap ? [] : [...inGrid(untried), ...inGrid(changing.filter(({ lacks }) => lacks === 'other tests'))];
  // These keep to the baseline's path, so none can hide another. They could hide one that leaves it, though.
  const keeping = deal(
    survivors.filter(({ lacks }) => lacks === 'a trial'),
    1,
    canJoin,
  );
  if (isCheap) return [...keeping, ...changing.map((survivor) => [survivor])];
  return [...keeping, ...inGrid(untried), ...inGrid(changing.filter(({ lacks }) => lacks !== 'all tests'))];
}

/** Two spellings of one key, say, would agree again if both were changed. */
function mayCancel(one: Survivor, other: Survivor): boolean {
  const codeOf = ({ case: { source, mutant } }: Survivor): string => source.text.slice(mutant.start, mutant.end);
  return one.lacks === 'all tests' && codeOf(one) === codeOf(other);
}

async function confirm(
  lane: Lane,
  group: readonly Survivor[],
  start: Start,
  confirming: Confirming,
  isLast: boolean,
): Promise<void> {
  const members = group.filter((member) => confirming.isOpen(member.case));
  const [first] = members;
  if (!first) return;
  if (members.length === 1) {
    const finding = await settle(lane, first.case, first.reach, start);
    first.lacks = finding.kind === 'passed' ? finding.lacks : undefined;
    return confirming.report(first.case, finding);
  }

  const { subject } = first.reach;
  const on = members.map((member) => member.case.slot!);
  const traced = first.lacks === 'all tests';
  const answer = await lane.run(subject, { start, on, traced, limits: subject.limits, excused: [...subject.flaky] });
  const isClean = isLikeBaseline(subject, answer) && !(traced && (await wasDiverted(lane, subject, answer, start)));
  // One mutant may have kept the tests from reaching another.
  const hidden = members.filter((member) => !isClean || !wasReachedAsUsual(answer, member.case.slot!, member.reach));
  for (const member of members.filter((each) => !hidden.includes(each))) {
    member.companions = members;
    if (isLast) confirming.report(member.case, { kind: 'passed' });
  }
  for (const rest of hidden.length === members.length ? halves(hidden) : [hidden]) {
    await confirm(lane, rest, start, confirming, isLast);
  }
}

/** For a runner whose units share processes: the same check against its whole command. */
export function groupsForFresh(survivors: readonly Case[]): Case[][] {
  return deal(survivors, Math.ceil(Math.sqrt(survivors.length)), (one, other) => !overlap(one.mutant, other.mutant));
}

export async function confirmFresh(
  lane: Lane,
  subject: FreshSubject,
  members: readonly Case[],
  report: Confirming['report'],
): Promise<void> {
  const [first] = members;
  if (!first) return;
  if (members.length === 1) return report(first, await tryFresh(lane, first, subject));

  const run = await runChanged(lane, subject, { texts: lane.lab.switched.texts, on: members.map(({ slot }) => slot!) });
  const wasReached = ({ slot, reaches }: Case): boolean => reaches.length === 0 || run!.notes.reached.has(slot!);
  const hidden = members.filter((member) => run?.outcome !== 'passed' || !wasReached(member));
  for (const rest of hidden.length === members.length ? halves(hidden) : [hidden])
    await confirmFresh(lane, subject, rest, report);
}
