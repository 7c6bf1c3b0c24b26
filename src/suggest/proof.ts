// Proves tests. Each must pass alone on the original, twice, and fail on its mutant; and then the plain test command
// must pass on the project's own sources with all of them added.
import path from 'node:path';
import { halves } from '../engine/grouping.ts';
import { tailOf } from '../engine/fresh-process.ts';
import { type Lane, onLanes, type Target } from '../engine/lane.ts';
import type { Mutant } from '../mutants/mutant.ts';
import type { Draft } from './author.ts';
import type { Amended } from './homes.ts';
import { type Ground, inWorkshop } from './workshop.ts';

/** Where no test can be blamed for a failure, the tests are halved, but not for ever. */
const MOST_ATTEMPTS = 12;
const LIMITS = { ms: 5000, outsideMs: 10_000, slowTests: {}, steps: 1e6 };
const PLAIN_LIMIT_MS = 15 * 60_000;

/** The test files with these drafts in them, in order. */
export type Amend = (drafts: readonly Draft[]) => Map<string, Amended>;

/** The drafts that stand, or what was printed when they failed as a whole. */
type Attempt = (drafts: readonly Draft[], files: ReadonlyMap<string, Amended>) => Promise<Draft[] | string>;

/** Gives the proven drafts, each with only the mutants that it was seen to kill. */
export async function prove(drafts: readonly Draft[], amend: Amend, ground: Ground): Promise<Draft[]> {
  const homes = new Map<string, Target>();
  const killers = await sift(drafts, amend, (some, files) => killsInWorkers(some, files, ground, homes));
  return sift(killers, amend, async (some, files) => (await plainFailure(files, ground, homes)) ?? [...some]);
}

const textsOf = (files: ReadonlyMap<string, Amended>): Map<string, string> =>
  new Map([...files].map(([file, { text }]) => [file, text]));

function testOf(draft: Draft, drafts: readonly Draft[], files: ReadonlyMap<string, Amended>): Amended['tests'][number] {
  return files.get(draft.home)!.tests[drafts.filter(({ home }) => home === draft.home).indexOf(draft)]!;
}

/** Notes in `homes` the unit that runs each file. */
function killsInWorkers(
  drafts: readonly Draft[],
  files: ReadonlyMap<string, Amended>,
  ground: Ground,
  homes: Map<string, Target>,
): Promise<Draft[] | string> {
  return inWorkshop(ground, textsOf(files), async ({ lanes, open, obstacles }) => {
    const targets = await open();
    if (targets.length === 0) return obstacles.join('\n');
    const positions = new Map<Draft, number>();
    for (const file of files.keys()) {
      const target = targets.find(({ unit }) => unit.files.includes(file));
      if (target) homes.set(file, target);
    }
    for (const target of new Set([...files.keys()].map((file) => homes.get(file)))) {
      if (!target || !targets.includes(target)) continue;
      const listing = await lanes[0]!.run(target, { start: 'all', on: [], tests: [], record: true });
      if (!('failures' in listing)) return 'reason' in listing ? listing.reason : '';
      if (listing.tests.length === 0) return listing.failures.map(({ message }) => message).join('\n');
      for (const draft of drafts.filter(({ home }) => homes.get(home) === target)) {
        const { name } = testOf(draft, drafts, files);
        positions.set(
          draft,
          listing.tests.findLastIndex((test) => test.file === draft.home && isNamed(test.name, name)),
        );
      }
    }

    const kills = new Map<Draft, Mutant[]>();
    await onLanes(
      lanes,
      [...positions].filter(([, position]) => position >= 0),
      async (lane, [draft, position]) => {
        kills.set(draft, await killedBy(lane, homes.get(draft.home)!, position, draft.mutants));
      },
    );
    return drafts.flatMap((draft) => (kills.get(draft)?.length ? [{ ...draft, mutants: kills.get(draft)! }] : []));
  });
}

/** A runner may put more around a name, such as its class and parentheses. */
function isNamed(full: string, name: string): boolean {
  return [name, `${name}()`].some((ending) => ` ${full}`.endsWith(` ${ending}`));
}

/** The runs on the original come before and after, so that nothing but the mutant can explain a failure between them. */
async function killedBy(lane: Lane, target: Target, position: number, mutants: readonly Mutant[]): Promise<Mutant[]> {
  const run = (on: number[]) => lane.run(target, { start: 'project', on, tests: [position], limits: LIMITS });
  const passes = async (): Promise<boolean> => {
    const answer = await run([]);
    return answer.outcome === 'passed' && answer.testsRun === 1;
  };
  if (!(await passes())) return [];
  const killed: Mutant[] = [];
  for (const mutant of mutants) {
    const answer = await run([lane.lab.switched.slots.get(mutant)!]);
    if (!(await passes())) return [];
    if (answer.outcome === 'failed' && answer.failures[0]!.test === position) killed.push(mutant);
  }
  return killed;
}

function plainFailure(
  files: ReadonlyMap<string, Amended>,
  ground: Ground,
  homes: ReadonlyMap<string, Target>,
): Promise<string | undefined> {
  return inWorkshop(ground, new Map(), async ({ lanes: [lane] }) => {
    const targets = [...new Set([...files.keys()].map((file) => homes.get(file)!))];
    for (const runner of new Set(targets.map((target) => target.runner))) {
      const units = targets.filter((target) => target.runner === runner).map(({ unit }) => unit);
      const run = await lane!.runFresh({
        runner,
        units,
        texts: textsOf(files),
        network: true,
        limitMs: PLAIN_LIMIT_MS,
      });
      if (run.outcome !== 'passed') return tailOf(run, Infinity);
    }
    return undefined;
  });
}

/** Drops the drafts that make an attempt fail. What it gives has stood an attempt together. */
async function sift(all: readonly Draft[], amend: Amend, attempt: Attempt): Promise<Draft[]> {
  let left = MOST_ATTEMPTS;
  async function keep(drafts: readonly Draft[]): Promise<Draft[]> {
    if (drafts.length === 0 || left-- <= 0) return [];
    const files = amend(drafts);
    const outcome = await attempt(drafts, files);
    if (typeof outcome !== 'string') return outcome;
    const blameless = drafts.filter((draft) => !isBlamed(draft.home, testOf(draft, drafts, files).lines, outcome));
    if (blameless.length < drafts.length || drafts.length === 1) return keep(drafts.length === 1 ? [] : blameless);
    const parts: Draft[][] = [];
    for (const half of halves([...drafts])) parts.push(await keep(half));
    const [larger] = parts.toSorted((one, other) => other.length - one.length);
    const isWorthJoining = parts.flat().length < drafts.length && parts.every((part) => part.length > 0);
    const joined = isWorthJoining ? await keep(parts.flat()) : [];
    return joined.length > larger!.length ? joined : larger!;
  }
  return keep(all);
}

/** Compilers and runners all name a failure's place as a file's name and then its line. */
function isBlamed(file: string, [first, last]: [number, number], output: string): boolean {
  const lines = output
    .split(path.posix.basename(file))
    .slice(1)
    .map((rest) => Number(/^[:([]+(\d+)/.exec(rest)?.[1]));
  return lines.some((line) => first <= line && line <= last);
}
