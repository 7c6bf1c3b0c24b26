// Takes every mutant from its coverage to its verdict.
import type { Test, Verdict } from '../mutants/verdict.ts';
import type { Baseline } from './baseline.ts';
import { type Case, neverDiffers, type Reach, withCoverage } from './cases.ts';
import { areUnrelated, confirm, confirmFresh, group, groupSurvivors, type Survivor } from './confirm.ts';
import { rehearse } from './controls.ts';
import type { Finding } from './findings.ts';
import { hunt, isCheap } from './hunt.ts';
import { Killers } from './killers.ts';
import { type Lane, onLanes } from './lane.ts';
import { Queue } from './queue.ts';
import { settle } from './settle.ts';
import type { WorkerSubject } from './subject.ts';
import { tryFresh } from './try-fresh.ts';

/** A unit that takes longer than this runs whole only for groups of survivors. */
const HEAVY_MS = 300;

type Record = (each: Case, verdict: Verdict) => void;

/** The mutants that have no verdict yet, and what each still has to pass. */
class Docket {
  readonly open: Set<Case>;
  readonly killers = new Killers();
  readonly killedBy = new Map<Case, Test>();
  readonly #unconfirmed: Survivor[] = [];
  readonly #record: Record;

  constructor(cases: readonly Case[], record: Record) {
    this.open = new Set(cases);
    this.#record = record;
  }

  close(each: Case, verdict: Verdict): void {
    if (this.open.delete(each)) this.#record(each, withCoverage(each, verdict));
  }

  note(each: Case, finding: Finding, reach?: Reach): void {
    if (finding.kind === 'untrusted') this.close(each, { status: 'RuntimeError', reason: finding.reason });
    else if (finding.kind === 'detected') this.close(each, finding.verdict);
    else if (reach && !finding.sure) this.#unconfirmed.push({ case: each, reach });

    const killer = finding.kind === 'detected' ? finding.verdict.killedBy : undefined;
    if (killer) this.killers.add(each, killer);
    if (killer) this.killedBy.set(each, killer);
  }

  awaitsConfirmation(): Survivor[] {
    return this.#unconfirmed.filter((survivor) => this.open.has(survivor.case));
  }
}

export async function decide(cases: readonly Case[], baseline: Baseline, record: Record): Promise<void> {
  const docket = new Docket(cases, record);
  for (const each of cases)
    if (each.reaches.length + each.fresh.length === 0) docket.close(each, { status: 'NoCoverage' });

  await tryInWorkers(docket, baseline.lanes);
  await confirmInWorkers(docket, baseline.lanes);
  await tryInFreshProcesses(docket, baseline);
  for (const each of docket.open) docket.close(each, undetected(each));

  // A test may have been found flaky after it had killed.
  const flaky = new Set(cases.flatMap(flakyTestsOf));
  const revoked = cases.filter((each) => flaky.has(docket.killedBy.get(each)!));
  if (revoked.length > 0) await decide(revoked, baseline, record);
}

/** Each mutant goes through its units one at a time, the most promising first, until one detects it. */
async function tryInWorkers(docket: Docket, lanes: readonly Lane[]): Promise<void> {
  const queue = new Queue<WorkerSubject, Survivor & { rest: Reach[] }>(({ warm }) => warm.ms);
  const enqueue = (each: Case, reaches: readonly Reach[]): void => {
    if (reaches.length === 0 || !docket.open.has(each)) return;
    const reach = docket.killers.best(each, reaches);
    queue.add(reach.subject, { case: each, reach, rest: reaches.filter((other) => other !== reach) });
  };

  for (const each of docket.open) {
    const same = each.reaches.filter((reach) => neverDiffers(each, reach));
    for (const reach of same) docket.note(each, { kind: 'passed', sure: false }, reach);
    enqueue(
      each,
      each.reaches.filter((reach) => !same.includes(reach)),
    );
  }
  await queue.drain(lanes, async (lane, { case: each, reach, rest }) => {
    const { subject } = reach;
    await rehearse(lane, subject);
    const found = await hunt(lane, each, reach, docket.killers.rank(each, reach));
    const tests = subject.warm.ms > HEAVY_MS && reach.outside === 'never' ? reach.tests : undefined;
    docket.note(each, found ?? (await settle(lane, each, reach, { from: subject.floor, tests })), reach);
    enqueue(each, rest);
  });
}

async function confirmInWorkers(docket: Docket, lanes: readonly Lane[]): Promise<void> {
  const bySubject = new Map<WorkerSubject, Survivor[]>();
  for (const survivor of docket.awaitsConfirmation()) {
    const { subject } = survivor.reach;
    if (!bySubject.get(subject)?.push(survivor)) bySubject.set(subject, [survivor]);
  }
  const queue = new Queue<WorkerSubject, Survivor[]>(({ baseline }) => baseline.ms);
  for (const [subject, survivors] of bySubject) {
    for (const members of groupSurvivors(survivors, isCheap(subject))) queue.add(subject, members);
  }
  await queue.drain(lanes, async (lane, members) => {
    const open = members.filter((member) => docket.open.has(member.case));
    await confirm(lane, members[0]!.reach.subject, open, (each, finding) => docket.note(each, finding));
  });
}

async function tryInFreshProcesses(docket: Docket, { lanes, wholes }: Baseline): Promise<void> {
  await onLanes(lanes, [...docket.open], async (lane, each) => {
    for (const subject of each.fresh) if (docket.open.has(each)) docket.note(each, await tryFresh(lane, each, subject));
  });
  for (const { subject } of wholes.filter(({ isolated }) => !isolated)) {
    const survivors = [...docket.open].filter(({ fresh, slot }) => slot !== undefined && !fresh.includes(subject));
    const groups = group(survivors, (one, other) => areUnrelated(one.mutant, other.mutant));
    await onLanes(lanes, groups, (lane, members) =>
      confirmFresh(lane, subject, members, (each, finding) => docket.note(each, finding)),
    );
  }
}

function flakyTestsOf({ reaches }: Case): Test[] {
  return reaches.flatMap(({ subject, tests, outside }) =>
    [...subject.flaky]
      .filter((test) => outside !== 'never' || tests.includes(test))
      .map((test) => subject.tests[test]!),
  );
}

function undetected(each: Case): Verdict {
  const [flaky] = flakyTestsOf(each);
  if (!flaky) return { status: 'Survived' };
  return { status: 'RuntimeError', reason: `only the flaky test "${flaky.name}" in ${flaky.file} could detect it` };
}
