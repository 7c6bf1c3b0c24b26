// From mutants of one language to proven tests: listen to the tests, search, write, and prove.
import { currentText } from '../config/sources.ts';
import type { Entry } from '../engine/calls.ts';
import type { Target } from '../engine/lane.ts';
import { UserError } from '../errors.ts';
import type { Mutant, SourceText } from '../mutants/mutant.ts';
import { type Aim, aimsAt } from './aims.ts';
import type { Author, Draft } from './author.ts';
import { Caller } from './caller.ts';
import { Contrast } from './contrast.ts';
import { Dice } from './dice.ts';
import { type Amended, Homes } from './homes.ts';
import { Pool, type Tried } from './pool.ts';
import { prove } from './proof.ts';
import { Proposer } from './propose.ts';
import { search } from './search.ts';
import { Stock, vocabularyOf } from './stock.ts';
import { everyValue, isKind } from './values.ts';
import { type Ground, inWorkshop } from './workshop.ts';

export interface Quest {
  ground: Ground;
  author: Author;
  /** The most telling first. */
  mutants: readonly Mutant[];
  testFiles: readonly string[];
  /** The test files that are known to reach any of the mutants. */
  reaching: ReadonlySet<string>;
  /** The sources in which no test is known to reach anything. */
  untested: ReadonlySet<string>;
  limitMs: number;
  onStep(activity: string, done?: number): void;
}

export interface Proven {
  drafts: Draft[];
  /** The test files with those drafts in them, in order. */
  files: Map<string, Amended>;
}

export async function findTests(given: Quest): Promise<Proven> {
  const { ground, author } = given;
  // A report that was made from snapshots alone names no tests.
  const testFiles = given.testFiles.length > 0 ? given.testFiles : await listTestFiles(ground);
  const quest = { ...given, testFiles };
  const { root, sources, plan } = ground.job;
  const homes = new Homes(root, author, testFiles);
  if (author.homeOf(sources[0]!, testFiles) === undefined)
    throw new UserError('allele suggest adds to the test files that there are, and there is none. Write a first test.');
  const dice = new Dice();
  const stock = new Stock(dice);
  let targets: Target[] = [];
  const runnerOf = (file: string): string =>
    (targets.find(({ unit }) => unit.files.includes(file))?.runner ?? plan.runners[0]!).name;

  const texts = new Map<string, string>();
  for (const { file, text } of author.expose ? sources : [])
    texts.set(file, author.expose!({ file, text: ground.switched.texts.get(file) ?? text }));
  const unloaded = sources.filter(({ file }) => author.opener && quest.untested.has(file));
  const openers = new Set(unloaded.map((source) => homes.of(source)));
  for (const file of openers) {
    const own = unloaded.filter((source) => homes.of(source) === file);
    texts.set(file, homes.amend(file, runnerOf(file), (home) => author.opener!(home, own)).text);
  }

  quest.onStep('Listening to the tests');
  const found = await inWorkshop(ground, texts, async ({ lanes, open, obstacles }) => {
    targets = await open();
    if (targets.length === 0)
      throw new UserError(
        `allele suggest needs a runner whose tests Allele can run in its own workers: ${obstacles[0] ?? 'no test file was found'}`,
      );
    const caller = new Caller(lanes, stock);
    const isNeeded = ({ unit }: Target): boolean => unit.files.some((file) => openers.has(file));
    const rankOf = (target: Target): number =>
      isNeeded(target) ? 0 : target.unit.files.some((file) => quest.reaching.has(file)) ? 1 : 2;
    const ordered = targets.toSorted((one, other) => rankOf(one) - rankOf(other));
    const enough = performance.now() + quest.limitMs / 4;
    await caller.listen(
      ordered,
      sources.map(({ file }) => file),
      (target) => isNeeded(target) || performance.now() < enough,
    );
    return searchWith(caller, stock, dice, quest);
  });

  const drafts = [...found].map(([tried, aims]): Draft => {
    const home =
      tried.home ??
      homes.of(sourceOf(tried, stock.entries, sources) ?? sources.find(({ file }) => file === aims[0]!.mutant.file)!);
    return { call: tried.call, reply: tried.reply, mutants: aims.map(({ mutant }) => mutant), home };
  });
  const amend = (some: readonly Draft[]): Map<string, Amended> =>
    new Map(
      [...new Set(some.map(({ home }) => home))].map((file) => {
        const own = some.filter(({ home }) => home === file);
        return [file, homes.amend(file, runnerOf(file), (home) => author.append(home, own, stock.entries))];
      }),
    );
  quest.onStep('Proving the tests');
  const proven = await prove(drafts, amend, ground);
  return { drafts: proven, files: amend(proven) };
}

function listTestFiles(ground: Ground): Promise<string[]> {
  return inWorkshop(ground, new Map(), async ({ open }) => (await open()).flatMap(({ unit }) => unit.files).toSorted());
}

function searchWith(caller: Caller, stock: Stock, dice: Dice, quest: Quest): Promise<Map<Tried, Aim[]>> {
  const { ground, author, testFiles, onStep } = quest;
  const { root, sources } = ground.job;
  const code = [...sources.map(({ text }) => text), ...testFiles.map((file) => currentText(root, file))].join('\n');
  const pool = new Pool(dice);
  const until = performance.now() + quest.limitMs;
  onStep('Looking for inputs', 0);
  return search(aimsAt(quest.mutants, sources, ground.switched.slots, author), {
    caller,
    stock,
    pool,
    proposer: new Proposer(pool, { dice, stock, author }, vocabularyOf(code)),
    contrast: new Contrast(caller, stock, author, [root, ground.scratch.folder]),
    isOver: () => performance.now() > until,
    onRound: (found) => onStep('Looking for inputs', found),
  });
}

/** The source of the function or the class that a call starts from. */
function sourceOf(
  { call }: Tried,
  entries: ReadonlyMap<string, Entry>,
  sources: readonly SourceText[],
): SourceText | undefined {
  const files = everyValue(call).map((part) => (isKind(part, 'call') ? entries.get(part.entry)?.file : undefined));
  const first = files.find((file) => file !== undefined);
  return sources.find(({ file }) => file === first);
}
