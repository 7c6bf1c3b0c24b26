// For each mutant, the tests that could tell it from the original.
import type { Mutant, Source } from '../mutants/mutant.ts';
import type { Slot } from '../mutants/switching.ts';
import type { Verdict } from '../mutants/verdict.ts';
import type { Baseline } from './baseline.ts';
import { isInScope } from './job.ts';
import type { Lab } from './lab.ts';
import { type FreshSubject, OUTSIDE, type WorkerSubject } from './subject.ts';

/** How one unit reaches one mutant in the baseline. */
export interface Reach {
  subject: WorkerSubject;
  tests: number[];
  /** Those tests in which the mutant may have given another value than the original. */
  differing: number[];
  outside: 'never' | 'unchanged' | 'differing';
  /** The tests that came straight after a hit outside the tests. It was likely made for them. */
  following?: number[];
  /** Where the first hit was. Up to there, a run with the mutant is the same as the baseline. */
  first: number;
  /** Whether the whole unit must run with this mutant alone, however little of it reaches the mutant. */
  isForced?: boolean;
}

export interface Case {
  mutant: Mutant;
  source: Source;
  /** Missing where the mutant is tried as a real edit. */
  slot: Slot | undefined;
  quiet: boolean;
  reaches: Reach[];
  fresh: FreshSubject[];
}

export async function openCases(sources: readonly Source[], lab: Lab, baseline: Baseline): Promise<Case[]> {
  const { switched, reachedByBuild, job } = lab;
  const cases: Case[] = sources.flatMap((source) =>
    source.mutants
      .filter((mutant) => isInScope(job, mutant) && !job.memory?.isSettled(mutant))
      .map((mutant) => {
        const switchedAt = switched.slots.get(mutant);
        const slot = reachedByBuild.has(switchedAt!) ? undefined : switchedAt;
        const fresh = slot === undefined ? baseline.wholes.map(({ subject }) => subject) : [];
        return { mutant, source, slot, quiet: switched.quiet.has(mutant), reaches: [], fresh };
      }),
  );
  const bySlot = new Map(cases.map((each) => [each.slot, each]));

  for (const subject of baseline.subjects) {
    if (subject.path === 'worker') addReaches(subject, bySlot);
    else for (const slot of (await subject.usual!).notes.reached) bySlot.get(slot)?.fresh.push(subject);
  }
  // A global set-up runs once for a whole session, so only a new run of the whole command sees its mutants.
  for (const { subject, reached } of baseline.wholes) for (const slot of reached) bySlot.get(slot)?.fresh.push(subject);
  // Other processes, whether they run the tests or the tests start them, cannot say which of these they reach.
  const unseen = baseline.subjects.flatMap((subject) =>
    subject.path === 'fresh' ? [subject] : subject.baseline.ranUnswitched ? [subject.fallback] : [],
  );
  for (const each of cases)
    if (each.slot !== undefined && switched.workersOnly.has(each.mutant.file)) each.fresh.push(...unseen);
  const isReached = ({ reaches, fresh }: Case): boolean => reaches.length + fresh.length > 0;
  const widened = job.coverage === 'per-test' ? [] : cases.filter((each) => job.coverage === 'off' || isReached(each));
  for (const each of widened) if (each.slot !== undefined) reachEverywhere(each, baseline);
  return cases;
}

/** Has the mutant go through every test, whatever the baseline saw. */
function reachEverywhere(each: Case, { subjects }: Baseline): void {
  const seen = new Map(each.reaches.map((reach) => [reach.subject, reach]));
  each.fresh = [...new Set([...each.fresh, ...subjects.filter((subject) => subject.path === 'fresh')])];
  each.reaches = subjects
    .filter((subject) => subject.path === 'worker')
    .map((subject) => ({
      subject,
      tests: [],
      differing: [],
      outside: 'never',
      first: Infinity,
      ...seen.get(subject),
      isForced: true,
    }));
}

function addReaches(subject: WorkerSubject, bySlot: ReadonlyMap<Slot | undefined, Case>): void {
  const awaitingTest = new Set<Reach>();
  for (const { test, recorded } of subject.baseline.spans) {
    if (test !== OUTSIDE) {
      for (const reach of awaitingTest) (reach.following ??= []).push(test);
      awaitingTest.clear();
    }
    const unchanged = new Set(recorded!.unchanged);
    for (const slot of recorded!.reached) {
      const reaches = bySlot.get(slot)?.reaches;
      if (!reaches) continue;
      if (reaches.at(-1)?.subject !== subject)
        reaches.push({ subject, tests: [], differing: [], outside: 'never', first: test });
      const reach = reaches.at(-1)!;
      if (test === OUTSIDE) awaitingTest.add(reach);
      if (test === OUTSIDE)
        reach.outside = unchanged.has(slot) && reach.outside !== 'differing' ? 'unchanged' : 'differing';
      else if (reach.tests.at(-1) !== test) reach.tests.push(test);
      if (test !== OUTSIDE && !unchanged.has(slot) && reach.differing.at(-1) !== test) reach.differing.push(test);
    }
    recorded!.reached = recorded!.unchanged = [];
  }
}

/** Whether the baseline was already a run of this mutant, but for getters that it would not have called. */
export function neverDiffers({ quiet }: Case, { differing, outside, isForced }: Reach): boolean {
  return quiet && !isForced && differing.length === 0 && outside !== 'differing';
}

/** A fresh process does not tell its tests from what runs around them, so what it reaches is never known to be static. */
export function isOnlyStatic({ reaches, fresh }: Case): boolean {
  const isReachedOutside = reaches.some(({ outside }) => outside !== 'never');
  return isReachedOutside && fresh.length === 0 && reaches.every(({ tests }) => tests.length === 0);
}

export function withCoverage({ reaches }: Case, verdict: Verdict): Verdict {
  return {
    ...verdict,
    coveredBy: reaches.flatMap(({ subject, tests }) => tests.map((test) => subject.tests[test]!)),
    units: reaches.map(({ subject }) => subject.key),
    static: reaches.some(({ outside }) => outside !== 'never'),
  };
}
