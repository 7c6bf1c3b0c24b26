// Has TypeScript check the mutants while the tests try them, and joins the two sets of verdicts.
import fs from 'node:fs';
import path from 'node:path';
import { isInScope, type Job, type Judgement } from './engine/job.ts';
import { start } from './engine/processes.ts';
import { UserError } from './errors.ts';
import { javascript } from './languages/js/language.ts';
import type { Reply, Request } from './languages/js/typecheck/protocol.ts';
import type { Mutant } from './mutants/mutant.ts';
import type { Verdict } from './mutants/verdict.ts';
import { packageFile } from './package-files.ts';

export async function judgeWithTypes(
  job: Job,
  tsconfig: string,
  judge: (job: Job) => Promise<Judgement>,
): Promise<Judgement> {
  if (!fs.statSync(path.resolve(job.root, tsconfig), { throwIfNoEntry: false })?.isFile()) {
    throw new UserError(
      `--typecheck needs ${tsconfig}, and there is no such file. Name the right one with --tsconfig.`,
    );
  }
  const sources = job.sources
    .filter(({ file }) => javascript.extensions.includes(path.extname(file)))
    .map((source) => ({ ...source, mutants: source.mutants.filter((mutant) => isInScope(job, mutant)) }));
  const unchecked = new Map(sources.flatMap(({ mutants }) => mutants.map((mutant) => [mutant.id, mutant] as const)));
  const total = unchecked.size;
  const rejected = new Map<Mutant, Verdict>();

  const rule = (id: string, objection: string | null): void => {
    const mutant = unchecked.get(id)!;
    unchecked.delete(id);
    if (objection !== null) {
      const verdict: Verdict = { status: 'CompileError', reason: `unviable: ${objection}` };
      rejected.set(mutant, verdict);
      job.onProgress?.({ kind: 'verdict', mutant, verdict });
    }
    job.onProgress?.({ kind: 'typecheck', done: total - unchecked.size, total });
  };

  // Whichever of the two fails first ends the other.
  const failure = new AbortController();
  const signal = AbortSignal.any([failure.signal, ...(job.signal ? [job.signal] : [])]);
  const checking = runChecker({ root: job.root, tsconfig, sources }, signal, (reply) => {
    if ('notice' in reply) job.onProgress?.({ kind: 'notice', text: reply.notice });
    else for (const [id, objection] of reply.rulings) rule(id, objection);
  });
  // In place, the checker would read switched files.
  const judging = (job.inPlace ? checking : Promise.resolve()).then(() =>
    judge({
      ...job,
      signal,
      isMoot: (mutant) => rejected.has(mutant),
      onProgress(progress) {
        if (progress.kind !== 'verdict' || !rejected.has(progress.mutant)) job.onProgress?.(progress);
      },
    }),
  );
  await Promise.all([judging, checking].map((task) => task.catch((error: unknown) => failure.abort(error))));
  failure.signal.throwIfAborted();

  // After an interruption, a mutant that TypeScript has yet to see could still turn out unviable.
  const judgement = await judging;
  const tested = [...judgement.verdicts].filter(([{ id }]) => !unchecked.has(id));
  return { ...judgement, verdicts: new Map([...tested, ...rejected]) };
}

async function runChecker(
  request: Request,
  signal: AbortSignal,
  hear: (reply: Exclude<Reply, { mistake: string }>) => void,
): Promise<void> {
  if (signal.aborted) return;
  const command = { program: process.execPath, args: [packageFile('dist/typecheck.js')], cwd: request.root };
  const { child, ended, output } = start(command, { signal, ipc: true });
  let mistake: string | undefined;
  child.on('message', (reply: Reply) => {
    if ('mistake' in reply) mistake = reply.mistake;
    else hear(reply);
  });
  // A process that cannot be reached has ended, and its status says so.
  child.send(request, () => {});
  const status = await ended;
  if (mistake !== undefined) throw new UserError(mistake);
  if (status !== 0 && !signal.aborted) throw new Error(`The type check ended early.\n${output()}`);
}
