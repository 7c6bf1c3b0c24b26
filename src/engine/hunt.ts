// Runs the tests that reach a mutant without the rest of their unit, the most promising one first.
//
// A test that runs alone, or on modules that have run before, may meet another state than in a plain run. So a kill
// counts here only between two controls in which that test passes by exactly the path that it took in the baseline,
// and a pass has still to be confirmed against the whole unit.
import type { Case, Reach } from './cases.ts';
import { mayBeDiverted, repeatsAlone } from './controls.ts';
import { detectedIn, type Finding } from './findings.ts';
import type { Lane, Start } from './lane.ts';
import { limitsFor, OUTSIDE, scoutingLimitsFor, type WorkerSubject } from './subject.ts';

/** A unit that runs whole in less time than this is not worth a shortcut. */
const CHEAP_MS = 8;
/** Nor is one with so few tests, unless it is slow. */
const FEW_TESTS = 5;
const SLOW_MS = 60;
/** Nor is one that must load again, where that takes this share of its time. */
const MOSTLY = 0.6;

function isCheap({ warm, spans }: WorkerSubject): boolean {
  return warm.ms < (spans.size <= FEW_TESTS ? SLOW_MS : CHEAP_MS);
}

/** Gives nothing where only the whole unit can tell. `ranked` are the tests that are worth a trial of their own. */
export async function hunt(
  lane: Lane,
  each: Case,
  reach: Reach,
  ranked: () => readonly number[],
): Promise<Finding | undefined> {
  const { subject } = reach;
  if (subject.floor === 'worker' || isCheap(subject)) return undefined;
  const isMostlyLoading = startFor(reach) !== 'tests' && subject.warm.loadMs > MOSTLY * subject.warm.ms;
  if (isMostlyLoading) return undefined;
  const best = ranked().find((test) => subject.alone.get(test) !== 'never' && !subject.flaky.has(test));
  const found = best === undefined ? undefined : await tryAlone(lane, each, reach, best);
  if (found || reach.isForced || reach.outside !== 'never') return found;

  const tests = each.quiet ? reach.differing : reach.tests;
  const heavy = tests.filter((test) => subject.heavy.has(test));
  const light = tests.filter((test) => !subject.heavy.has(test));
  const finding = await tryTogether(lane, each, reach, light.length > 0 ? light : heavy);
  if (finding?.kind !== 'passed' || light.length === 0 || heavy.length === 0) return finding;
  return finding.diverts || light.length < heavy.length ? undefined : { ...finding, lacks: 'heavy tests' };
}

async function tryTogether(lane: Lane, each: Case, reach: Reach, tests: number[]): Promise<Finding | undefined> {
  const { subject } = reach;
  const start = tests.some((test) => subject.alone.has(test)) ? subject.floor : startFor(reach);
  const ms = tests.reduce((sum, test) => sum + (subject.warm.testMs.get(test) ?? 0), 0);
  if (start !== 'tests' && ms + subject.warm.loadMs > 0.7 * subject.warm.ms) return undefined;

  const limits = scoutingLimitsFor(subject, tests);
  const answer = await lane.run(subject, { start, on: [each.slot!], tests, limits, traced: true });
  if (!('failures' in answer)) return undefined;
  const failed = answer.failures[0]?.test ?? OUTSIDE;
  if (answer.outcome !== 'passed') return tests.includes(failed) ? tryAlone(lane, each, reach, failed) : undefined;
  const wasTried = answer.testsRun === tests.length && answer.firstHits[each.slot!] === tests[0];
  return wasTried ? { kind: 'passed', lacks: 'other tests', diverts: mayBeDiverted(subject, answer) } : undefined;
}

/** What runs outside the tests may be the loading of a module, which must then happen again. */
function startFor({ subject, outside }: Reach): Start {
  return outside === 'never' && subject.floor === 'project' ? 'tests' : subject.floor;
}

export async function tryAlone(lane: Lane, each: Case, reach: Reach, test: number): Promise<Finding | undefined> {
  const { subject } = reach;
  const known = subject.alone.get(test);
  if (known === 'never') return undefined;
  const start = known ?? startFor(reach);
  const trial = { start, on: [each.slot!], tests: [test], limits: limitsFor(subject, [test]) };

  if (start === 'tests' && !(await repeatsOnKeptModules(lane, subject, test))) return tryAlone(lane, each, reach, test);
  const answer = await lane.run(subject, trial);
  if (answer.outcome !== 'failed' && answer.outcome !== 'hung') return undefined;
  const isSameUnit = answer.shape === subject.baseline.shape || answer.testsRun === 0;
  if (!isSameUnit || answer.firstHits[each.slot!] === undefined) return undefined;

  if (!(await repeatsAlone(lane, subject, test, start))) {
    if (start === 'tests') return tryAfterReload(lane, each, reach, test);
    subject.alone.set(test, 'never');
    return undefined;
  }
  if (answer.racy && answer.outcome === 'failed' && (await lane.run(subject, trial)).outcome !== 'failed')
    return undefined;
  return detectedIn(subject, answer, true);
}

/** The mutant left the kept modules in a state in which its test fails. */
function tryAfterReload(lane: Lane, each: Case, reach: Reach, test: number): Promise<Finding | undefined> {
  return tryAlone(lane, each, { ...reach, outside: 'differing' }, test);
}

/** If not, notes the start that the test needs instead. */
async function repeatsOnKeptModules(lane: Lane, subject: WorkerSubject, test: number): Promise<boolean> {
  if (await repeatsAlone(lane, subject, test, 'tests')) return true;
  // An earlier mutant may have spoilt the modules, so the test gets one more chance on new ones.
  const repeatsAtAll = await repeatsAlone(lane, subject, test, 'project');
  lane.lastControl = undefined;
  if (repeatsAtAll && (await repeatsAlone(lane, subject, test, 'tests'))) return true;
  subject.alone.set(test, repeatsAtAll ? 'project' : 'never');
  return false;
}
