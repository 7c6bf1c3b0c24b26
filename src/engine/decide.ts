// Takes every mutant from its coverage to its verdict.
import type { Baseline } from './baseline.ts';
import { type Case, neverDiffers, type Reach } from './cases.ts';
import { confirmFresh, confirmInWorkers, groupsForFresh } from './confirm.ts';
import { idleReaches } from './decoys.ts';
import { Docket, type RecordVerdict } from './docket.ts';
import { type Lane, onLanes } from './lane.ts';
import { Queue } from './queue.ts';
import { reportRefused } from './refusals.ts';
import type { WorkerSubject } from './subject.ts';
import type { Survivor } from './survivors.ts';
import { tryFresh } from './try-fresh.ts';
import { findUnused } from './unused.ts';
import { Visits } from './visits.ts';

export async function decide(cases: readonly Case[], baseline: Baseline, record: RecordVerdict): Promise<void> {
  const { lanes, wholes } = baseline;
  const docket = new Docket(cases, record, lanes[0]!.lab.job);
  const report = docket.report.bind(docket);
  const unreached = cases.filter((each) => each.reaches.length + each.fresh.length === 0);
  if (baseline.compilers.length === 0) for (const each of unreached) docket.closeUndetected(each);

  const survivors = await tryInWorkers(docket, lanes);
  await reportRefused(docket, baseline);
  for (const each of unreached) docket.closeUndetected(each);
  await confirmInWorkers(survivors, { lanes, report, isOpen: (each) => docket.isOpen(each) });

  const unisolated = wholes.filter(({ isolated }) => !isolated).map(({ subject }) => subject);
  await onLanes(lanes, [...docket.open], async (lane, each) => {
    for (const subject of each.fresh) if (docket.isOpen(each)) report(each, await tryFresh(lane, each, subject));
    if (unisolated.length === 0) docket.closeUndetected(each);
  });
  for (const subject of unisolated) {
    const unchecked = [...docket.open].filter(({ fresh }) => !fresh.includes(subject));
    await onLanes(lanes, groupsForFresh(unchecked), (lane, members) => confirmFresh(lane, subject, members, report));
  }
  for (const each of docket.open) docket.closeUndetected(each);

  const revoked = docket.revoked();
  if (revoked.length > 0) await decide(revoked, baseline, record);
}

/**
 * Each mutant goes through its units one at a time, the most promising first, until one detects it.
 * Gives the passes that have yet to be confirmed.
 */
async function tryInWorkers(docket: Docket, lanes: readonly Lane[]): Promise<Survivor[]> {
  const isUnused = findUnused([...docket.open]);
  const idle = await idleReaches(docket.open, lanes);
  const visits = new Visits(docket.killers);
  const { memory } = lanes[0]!.lab.job;
  const survivors: Survivor[] = [];
  const queue = new Queue<WorkerSubject, { each: Case; reach: Reach; rest: Reach[] }>(({ warm }) => warm.ms);
  const enqueue = (each: Case, reaches: readonly Reach[]): void => {
    if (!docket.isOpen(each)) return;
    const due: Reach[] = [];
    for (const reach of reaches) {
      if (visits.mayPostpone(each, reach)) survivors.push({ case: each, reach, lacks: 'all tests' });
      else due.push(reach);
    }
    if (due.length === 0) return;
    const reach = docket.killers.best(each, due);
    queue.add(reach.subject, { each, reach, rest: due.filter((other) => other !== reach) });
  };

  for (const each of docket.open) {
    const untried = each.reaches.filter(
      (reach) => !idle.has(reach) && !memory?.isCleared(each.mutant, reach.subject.key),
    );
    const same = untried.filter((reach) => neverDiffers(each, reach) || isUnused(each, reach));
    survivors.push(...same.map((reach): Survivor => ({ case: each, reach, lacks: 'a trial' })));
    enqueue(
      each,
      untried.filter((reach) => !same.includes(reach)),
    );
  }
  await queue.drain(lanes, async (lane, { each, reach, rest }) => {
    if (!docket.isOpen(each)) return;
    const finding = await visits.pay(lane, each, reach, queue.countFor(reach.subject));
    docket.report(each, finding);
    if (finding.kind === 'passed' && finding.lacks) survivors.push({ case: each, reach, lacks: finding.lacks });
    enqueue(each, rest);
  });
  return survivors;
}
