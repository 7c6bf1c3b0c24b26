// The last check on mutants that have passed so far. A test can depend on a mutant without reaching it, through
// state that an earlier test left, and a kept dependency can hide one. So the whole unit runs, from a clean start.
// Mutants take that check in groups, and a group that fails is halved.
import type { Case, Reach } from './cases.ts';
import { isLikeBaseline, rehearse, wasDiverted } from './controls.ts';
import type { Finding } from './findings.ts';
import { deal, halves, overlap } from './grouping.ts';
import { lightTestsOf } from './heavy.ts';
import { tryAlone } from './hunt.ts';
import type { Lane } from './lane.ts';
import { Queue } from './queue.ts';
import { settle, wasReachedAsUsual } from './settle.ts';
import { cleanStart, type FreshSubject, scoutingLimitsFor, type WorkerSubject } from './subject.ts';
import { groupsFor, type Round, type Survivor } from './survivors.ts';
import { runChanged, tryFresh } from './try-fresh.ts';

export interface Confirming {
  lanes: readonly Lane[];
  isOpen(each: Case): boolean;
  report(each: Case, finding: Finding): void;
}

export async function confirmInWorkers(survivors: readonly Survivor[], confirming: Confirming): Promise<void> {
  const inOrder = survivors.toSorted((one, other) => one.case.slot! - other.case.slot!);
  const bySubject = Map.groupBy(inOrder, ({ reach }) => reach.subject);

  for (const round of ['first', 'last'] as const) {
    const queue = new Queue<WorkerSubject, Survivor[]>(({ baseline }) => baseline.ms);
    for (const [subject, all] of bySubject) {
      const open = all.filter((survivor) => survivor.lacks && confirming.isOpen(survivor.case));
      for (const members of groupsFor(round, subject, open)) queue.add(subject, members);
    }
    await queue.drain(confirming.lanes, async (lane, members) => {
      if (round === 'first') await rehearse(lane, members[0]!.reach.subject);
      await confirm(lane, members, round, confirming);
    });
  }
}

async function confirm(lane: Lane, group: readonly Survivor[], round: Round, confirming: Confirming): Promise<void> {
  const members = group.filter((member) => confirming.isOpen(member.case));
  const [first] = members;
  if (!first) return;
  const { subject } = first.reach;
  const tests = round === 'first' && first.lacks === 'other tests' ? lightTestsOf(subject) : undefined;
  const { hidden, failed } =
    members.length > 1 || tests ? await tryGroup(lane, members, round, tests) : { hidden: members };
  for (const member of members.filter((each) => !hidden.includes(each))) {
    member.companions = members;
    if (round === 'last') confirming.report(member.case, { kind: 'passed' });
  }
  if (failed !== undefined && (await blame(lane, members, failed, confirming)))
    return confirm(lane, members, round, confirming);
  if (members.length === 1 && hidden.length === 1) {
    const finding = await settle(lane, first.case, first.reach, cleanStart(subject));
    first.lacks = finding.kind === 'passed' ? finding.lacks : undefined;
    return confirming.report(first.case, finding);
  }
  for (const rest of hidden.length === members.length ? halves(hidden) : [hidden])
    await confirm(lane, rest, round, confirming);
}

/** Gives the members of which the run has shown nothing, and the test that failed, if one did. */
async function tryGroup(
  lane: Lane,
  members: readonly Survivor[],
  round: Round,
  tests: readonly number[] | undefined,
): Promise<{ hidden: readonly Survivor[]; failed?: number }> {
  const { subject } = members[0]!.reach;
  const start = round === 'first' ? subject.floor : cleanStart(subject);
  const on = members.map((member) => member.case.slot!);
  const traced = members[0]!.lacks === 'all tests';
  const uncounted = !traced && !tests && subject.heavy.size > 0;
  const limits = scoutingLimitsFor(subject, tests);
  const answer = await lane.run(subject, { start, on, tests, traced, uncounted, limits, excused: [...subject.flaky] });
  const failed = 'failures' in answer && answer.shape === subject.baseline.shape ? answer.failures[0]?.test : undefined;
  if (!isLikeBaseline(subject, answer, tests)) return { hidden: members, failed };
  if (traced && (await wasDiverted(lane, subject, answer, start))) return { hidden: members };
  // One mutant may have kept the tests from reaching another.
  const isDue = ({ first }: Reach): boolean => !tests || !subject.heavy.has(first);
  const isHidden = ({ case: { slot }, reach }: Survivor): boolean =>
    isDue(reach) && !wasReachedAsUsual(answer, slot!, reach);
  return { hidden: members.filter(isHidden) };
}

/** Tries the members that reach the test which failed with that test alone. Says whether it detects one. */
async function blame(lane: Lane, members: readonly Survivor[], test: number, confirming: Confirming): Promise<boolean> {
  for (const { case: each, reach } of members.filter((member) => member.reach.tests.includes(test))) {
    const finding = reach.subject.floor === 'worker' ? undefined : await tryAlone(lane, each, reach, test);
    if (!finding) continue;
    confirming.report(each, finding);
    return true;
  }
  return false;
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
