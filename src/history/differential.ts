// A run that keeps each verdict whose grounds are unchanged, and has the engine try the rest.
import type { Settings } from '../config/settings.ts';
import { digest } from '../digest.ts';
import { isInScope, type Job, type Judgement } from '../engine/job.ts';
import { NOTHING_CHANGED } from '../engine/progress.ts';
import { Trail } from '../engine/trail.ts';
import type { Mutant, Source } from '../mutants/mutant.ts';
import type { Status, Verdict } from '../mutants/verdict.ts';
import { hashDefinitions, honourReviews } from '../review/honour.ts';
import { setAcceptedAside } from './accept.ts';
import { lastResults, withReused } from './details.ts';
import { refine } from './fine-grounds.ts';
import type { PartNames } from './input-lists.ts';
import { keeper } from './keeper.ts';
import { isChanged, openPast, outcomeOf, type Past } from './past.ts';
import { layoutOf, recall, recallNothing } from './recall.ts';
import { record } from './record.ts';
import { retrying } from './retry.ts';
import { save, sweep } from './save.ts';

/** A run that is killed loses no more than this much work. */
const SAVE_EVERY_MS = 5000;

type Judge = (job: Omit<Job, 'switcher'>) => Promise<Judgement>;

export async function judgeChanges(settings: Settings, job: Omit<Job, 'switcher'>, engine: Judge): Promise<Judgement> {
  const notify = (text: string): void => job.onProgress?.({ kind: 'notice', text });
  const past = await openPast(settings, job.sources, notify);
  const keep = keeper(notify);
  hashDefinitions(past.state, job.sources);
  await honourReviews(past.state, job.sources, notify);
  if (!settings.mutateAll) setAcceptedAside(past, job.sources);
  const knownTests = new Set(past.suite?.testFiles);
  const mutants = job.sources.flatMap((source) => source.mutants).filter((mutant) => isInScope(job, mutant));

  refine(past);
  const layout = layoutOf(past, job.plan);
  const isPerTest = settings.coverage === 'per-test' && !settings.ignoreStatic;
  const known = settings.mutateAll ? recallNothing() : recall(past, mutants, layout, isPerTest);
  // Asking for a mutant by its id is asking to try it again.
  const { recalled, judge } =
    settings.mutation.length > 0 ? retrying(job.root, past, known, engine) : { recalled: known, judge: engine };
  const { settled, likely, cleared, reachedByCleared, needs } = recalled;
  const open = mutants.filter(
    (mutant) => !settled.has(mutant) && !(recalled.isSuiteKnown && knownTests.has(mutant.file)),
  );
  const typed = settings.typecheck
    ? digest(past.state.hashOfEverything() + mutants.map(({ id }) => id).join())
    : undefined;
  const spared = settings.mutation.length > 0 ? 0 : likely.size;
  const changed = open.filter((mutant) => isChanged(past, mutant)).length;
  job.onProgress?.({
    kind: 'plan',
    mutants: mutants.length,
    changed,
    reused: settled.size + spared,
    toRun: open.length - spared,
  });

  // The units that reach such a mutant may not run.
  const wasReached = (mutant: Mutant): boolean =>
    likely.get(mutant)?.status === 'Survived' || reachedByCleared.has(mutant);
  const reused = new Map<Mutant, Status>([...settled].map(([mutant, { status }]) => [mutant, status]));
  const finish = (judgement: Judgement): Judgement => {
    for (const mutant of judgement.verdicts.keys()) if (settled.has(mutant)) reused.delete(mutant);
    const partly = mutants.filter((mutant) => !settled.has(mutant) && wasReached(mutant));
    const whole = withReused(judgement, { root: job.root, reused, partly, isCurrent: (file) => past.state.has(file) });
    for (const mutant of reused.keys())
      job.onProgress?.({ kind: 'verdict', mutant, verdict: whole.verdicts.get(mutant)!, reused: true });
    keep(() => past.state.outlines.save());
    return whole;
  };
  if (open.length === 0 && recalled.isSuiteKnown && past.suite?.typed === typed) {
    notify(NOTHING_CHANGED);
    // Code that no test runs may have changed, and other machines cannot know that it does not matter.
    if ([...settled.keys()].some((mutant) => !past.grounds.allHold(outcomeOf(past, mutant)!.grounds))) {
      keep(() => save(past, past.suite!, settled.keys()));
      keep(() => sweep(past));
    }
    return finish({ verdicts: new Map(), tests: [], testFiles: knownTests });
  }

  const trail = new Trail();
  const partNames = entriesOf(job.sources, past);
  const verdicts = new Map<Mutant, Verdict>();
  let savedAt = performance.now();
  const judgement = await judge({
    ...job,
    memory: {
      trail,
      needs,
      lastResult: lastResults(job.root),
      entries: new Set(partNames.keys()),
      isSettled: (mutant) => settled.has(mutant),
      isCleared: (mutant, unit) => cleared.get(mutant)?.some((ground) => ground.unit === unit) === true,
      wasReached,
    },
    onProgress(progress) {
      job.onProgress?.(progress);
      if (progress.kind === 'verdict') verdicts.set(progress.mutant, progress.verdict);
      if (performance.now() - savedAt < SAVE_EVERY_MS) return;
      const began = performance.now();
      keep(() => record(past, recalled, { trail, verdicts, partNames, layout, typed: undefined }));
      // In a large project, saving takes no more than a fiftieth of the time.
      savedAt = performance.now() + (performance.now() - began) * 50;
    },
  });
  const results = { trail, verdicts: judgement.verdicts, partNames, layout };
  keep(() => record(past, recalled, { ...results, typed: job.signal?.aborted ? undefined : typed }));
  keep(() => sweep(past));

  for (const [mutant, { status }] of likely) {
    const verdict = judgement.verdicts.get(mutant);
    if (verdict?.status === status && verdict.coveredBy?.length === 0) reused.set(mutant, status);
  }
  return finish(judgement);
}

function entriesOf(sources: readonly Source[], { state }: Past): PartNames {
  const names = new Map<Mutant, string>();
  for (const { file, mutants, markers } of sources) {
    const parts = new Map(state.outlineOf(file)?.parts.map((part) => [part.start, part]));
    for (const mutant of markers ?? mutants) {
      const part = parts.get(mutant.start);
      if (part?.end === mutant.end) names.set(mutant, part.name);
    }
  }
  return names;
}
