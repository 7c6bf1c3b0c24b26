// Finds the units that load a constant and never use it. No mutant of that constant need run there.
//
// The mutants of one value cannot go in groups, and a long regular expression has a hundred. A decoy takes the value's
// place and reports every use, so one run of a unit answers for all such values.
import type { Mutant } from '../mutants/mutant.ts';
import type { Case, Reach } from './cases.ts';
import { isLikeBaseline, wasDiverted } from './controls.ts';
import { type Lane, onLanes } from './lane.ts';
import { wasReachedAsUsual } from './settle.ts';
import { cleanStart, type WorkerSubject } from './subject.ts';

/** For fewer mutants, the decoys' own run saves little. */
const FEW = 3;

/** By the kin that share a decoy: how a unit reaches each of them that is still open. */
type Loaded = Map<readonly Mutant[], { each: Case; reach: Reach }[]>;

export async function idleReaches(cases: Iterable<Case>, lanes: readonly Lane[]): Promise<Set<Reach>> {
  const { switched, job } = lanes[0]!.lab;
  const bySubject = new Map<WorkerSubject, Loaded>();
  for (const each of cases) {
    const kin = switched.kin.get(each.mutant);
    for (const reach of kin ? each.reaches : []) {
      if (reach.tests.length > 0 || reach.isForced || job.memory?.isCleared(each.mutant, reach.subject.key)) continue;
      const loaded: Loaded = bySubject.get(reach.subject) ?? new Map();
      bySubject.set(reach.subject, loaded.set(kin!, [...(loaded.get(kin!) ?? []), { each, reach }]));
    }
  }

  const idle = new Set<Reach>();
  const worthwhile = [...bySubject].filter(([, loaded]) => [...loaded.values()].flat().length >= FEW);
  await onLanes(lanes, worthwhile, async (lane, [subject, loaded]) => {
    for (const kin of await unusedIn(lane, subject, loaded)) for (const { reach } of loaded.get(kin)!) idle.add(reach);
  });
  return idle;
}

async function unusedIn(lane: Lane, subject: WorkerSubject, loaded: Loaded): Promise<(readonly Mutant[])[]> {
  const slotOf = (mutant: Mutant | undefined): number => lane.lab.switched.slots.get(mutant!)!;
  const on = [...loaded.keys()].flatMap(([first, second]) => [slotOf(first), slotOf(second)]);
  const start = cleanStart(subject);
  const run = await lane.run(subject, { start, on, traced: true, limits: subject.limits });
  // What a child process uses cannot be seen.
  if (!('failures' in run) || run.spawned) return [];

  const reached = new Set(run.reached);
  const unused = [...loaded].filter(
    ([kin, [member]]) => !reached.has(slotOf(kin[2])) && wasReachedAsUsual(run, slotOf(kin[0]), member!.reach),
  );
  if (isLikeBaseline(subject, run) && !(await wasDiverted(lane, subject, run, start)))
    return unused.map(([kin]) => kin);
  // A decoy that was used may have been found out.
  return unused.length > 0 && unused.length < loaded.size ? unusedIn(lane, subject, new Map(unused)) : [];
}
