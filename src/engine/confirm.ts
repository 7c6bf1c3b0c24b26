// The last check on mutants that have passed so far: their whole unit, from a start as clean as a new process's.
// Unrelated mutants take it together, and a group that fails is halved.
import type { Mutant } from '../mutants/mutant.ts';
import { type Case, neverDiffers, type Reach } from './cases.ts';
import type { Finding } from './findings.ts';
import type { Lane } from './lane.ts';
import { settle, wasReachedAsUsual } from './settle.ts';
import type { FreshSubject, WorkerSubject } from './subject.ts';
import { runChanged, tryFresh } from './try-fresh.ts';

export interface Survivor {
  case: Case;
  reach: Reach;
}

export type OnFinding = (each: Case, finding: Finding) => void;

/** Two mutants in one definition can make up for each other. */
export function areUnrelated(one: Mutant, other: Mutant): boolean {
  return one.file !== other.file || (one.definition !== other.definition && !overlap(one, other));
}

function overlap(one: Mutant, other: Mutant): boolean {
  return one.file === other.file && one.start < other.end && other.start < one.end;
}

export function group<Item>(items: readonly Item[], canJoin: (one: Item, other: Item) => boolean): Item[][] {
  const groups: Item[][] = [];
  for (const item of items) {
    const home = groups.find((members) => members.every((member) => canJoin(member, item)));
    if (home) home.push(item);
    else groups.push([item]);
  }
  return groups;
}

/**
 * Mutants that never differed all keep to the baseline's path, so none can hide another. They could hide one that
 * leaves that path, though, by holding a condition at its usual value.
 */
export function groupSurvivors(survivors: readonly Survivor[], alone: boolean): Survivor[][] {
  if (alone) return survivors.map((survivor) => [survivor]);
  const same = survivors.filter((survivor) => neverDiffers(survivor.case, survivor.reach));
  const different = survivors.filter((survivor) => !neverDiffers(survivor.case, survivor.reach));
  return [
    ...group(same, (one, other) => !overlap(one.case.mutant, other.case.mutant)),
    ...group(different, (one, other) => areUnrelated(one.case.mutant, other.case.mutant)),
  ];
}

function halves<Item>(items: readonly Item[]): Item[][] {
  return [items.slice(0, items.length >> 1), items.slice(items.length >> 1)];
}

export async function confirm(
  lane: Lane,
  subject: WorkerSubject,
  members: readonly Survivor[],
  report: OnFinding,
): Promise<void> {
  const start = subject.floor === 'worker' ? 'worker' : 'all';
  const [first] = members;
  if (!first) return;
  if (members.length === 1) return report(first.case, await settle(lane, first.case, first.reach, { from: start }));

  const on = members.map((member) => member.case.slot!);
  const answer = await lane.run(subject, { start, on, limits: subject.limits, excused: [...subject.flaky] });
  const isClean =
    answer.outcome === 'passed' &&
    answer.shape === subject.baseline.shape &&
    answer.leftovers <= subject.baseline.leftovers;
  // One mutant may have kept the tests from reaching another.
  const hidden = members.filter((member) => !isClean || !wasReachedAsUsual(answer, member.case, member.reach));
  for (const member of members) if (!hidden.includes(member)) report(member.case, { kind: 'passed', sure: true });
  for (const rest of hidden.length === members.length ? halves(hidden) : [hidden])
    await confirm(lane, subject, rest, report);
}

/** The same for a runner whose units share processes, against its whole command. */
export async function confirmFresh(
  lane: Lane,
  subject: FreshSubject,
  members: readonly Case[],
  report: OnFinding,
): Promise<void> {
  const [first] = members;
  if (!first) return;
  if (members.length === 1) return report(first, await tryFresh(lane, first, subject));

  const run = await runChanged(lane, subject, { texts: lane.lab.switched.texts, on: members.map(({ slot }) => slot!) });
  const hidden = members.filter(({ slot }) => run?.outcome !== 'passed' || !run.reached.has(slot!));
  for (const member of members) if (!hidden.includes(member)) report(member, { kind: 'passed', sure: true });
  for (const rest of hidden.length === members.length ? halves(hidden) : [hidden])
    await confirmFresh(lane, subject, rest, report);
}
