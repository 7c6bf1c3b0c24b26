// The engine: from mutants to verdicts, for any language and any runner.
import { setMaxListeners } from 'node:events';
import type { Mutant } from '../mutants/mutant.ts';
import type { Test, Verdict } from '../mutants/verdict.ts';
import { decideExactly } from './approximate.ts';
import { takeBaseline } from './baseline.ts';
import { isOnlyStatic, openCases } from './cases.ts';
import type { RecordVerdict } from './docket.ts';
import { evidenceGatherer } from './evidence.ts';
import { runFresh } from './fresh-process.ts';
import { isInScope, type Job, type Judgement } from './job.ts';
import { Lab } from './lab.ts';
import { openScratch, type Scratch } from './scratch/scratch.ts';
import { type Switched, switchSources, unswitch } from './switched.ts';

interface Findings {
  verdicts: Map<Mutant, Verdict>;
  tests: Test[];
  testFiles: ReadonlySet<string>;
}

export async function judge(job: Job): Promise<Judgement> {
  const judgement: Findings = { verdicts: new Map(), tests: [], testFiles: new Set() };
  let switched: Switched | undefined = await switchSources(job.sources, job.switcher, job.warmth?.slots);
  const open = job.sources.flatMap(({ mutants }) =>
    mutants.filter((each) => isInScope(job, each) && !job.memory?.isSettled(each)),
  );
  job.onProgress?.({ kind: 'start', mutants: open.length, files: new Set(open.map(({ file }) => file)).size });

  const notify = (text: string): void => job.onProgress?.({ kind: 'notice', text });
  if (job.inPlace)
    notify("Changing the project's own files, and putting them back at the end. Edit nothing until then.");
  const scratch = await (job.warmth?.scratchOf(job.root) ??
    openScratch(job.root, job.inPlace ? { notify } : undefined));
  try {
    while (switched) switched = await judgeSwitched(job, scratch, switched, judgement);
  } catch (error) {
    if (!job.signal?.aborted) throw error;
  } finally {
    scratch.close();
    if (job.inPlace) await rebuild(job);
  }
  return judgement;
}

/** A build's output in the project itself still has the mutants in it. */
async function rebuild({ plan, root }: Job): Promise<void> {
  for (const command of plan.builds(root)) await runFresh(command, new AbortController().signal);
}

/** If the tests cannot bear some of the switching, gives what to try instead. */
async function judgeSwitched(
  job: Job,
  scratch: Scratch,
  switched: Switched,
  judgement: Findings,
): Promise<Switched | undefined> {
  // When one lane throws, this stops the others.
  const ending = new AbortController();
  const signal = AbortSignal.any([ending.signal, ...(job.signal ? [job.signal] : [])]);
  setMaxListeners(0, signal);
  const lab = new Lab(job, signal, scratch, switched);
  try {
    job.memory?.trail.begin(switched.slots, job.memory.entries);
    const baseline = await takeBaseline(lab);
    if ('files' in baseline) {
      if (baseline.files.length === 0) throw new Error('The tests fail by turns, with no file switched.');
      for (const file of baseline.files)
        lab.notice(
          `The tests notice how ${file} is instrumented, so each of its mutants is tried as a real edit, which is slower.`,
        );
      return unswitch(switched, baseline.files);
    }
    job.memory?.trail.noteSuite(baseline, job.plan.builds(job.root).length > 0);
    judgement.testFiles = baseline.testFiles;
    judgement.tests = baseline.subjects.flatMap((subject) => (subject.path === 'worker' ? subject.tests : []));

    const sources = job.sources.filter(({ file }) => !baseline.testFiles.has(file));
    const evidenceOf = evidenceGatherer(switched.slots);
    const record: RecordVerdict = (each, found) => {
      const { mutant } = each;
      const verdict = found.status === 'Survived' ? { ...found, evidence: evidenceOf(each) } : found;
      judgement.verdicts.set(mutant, verdict);
      job.onProgress?.({ kind: 'verdict', mutant, verdict });
    };
    const cases = new Set(await openCases(sources, lab, baseline));
    if (job.takeCases) return void job.takeCases([...cases]);
    for (const each of job.ignoreStatic ? [...cases].filter(isOnlyStatic) : []) {
      cases.delete(each);
      record(each, { status: 'Ignored', reason: 'static: it is reached only outside tests', static: true });
    }
    await decideExactly([...cases], baseline, record);
    return undefined;
  } finally {
    ending.abort();
    await lab.close();
  }
}
